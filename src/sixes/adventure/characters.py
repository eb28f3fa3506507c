"""The characters in a text: a section that holds a stat line, or a stat line with its own name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.grammar import Described, StatLines
from sixes.adventure.lists import parts_of
from sixes.adventure.outline import Line, Paragraph, Section, outline
from sixes.adventure.parts import Problem
from sixes.adventure.pasted import as_markdown
from sixes.engine.character import Character, Possession
from sixes.engine.naming import check_name
from sixes.refusal import Refusal, Unreadable
from sixes.text import clean_name, fold

_NO_NAME = r"(?i)stat(s|istics| ?line| ?block)?|traits|attributes|skills|passives?( attributes)?"
_KIND = r"(?i)(?:(non-?player character|npc)|player character|pc)\b[ ,.:;–—-]*"
_PARTY_HEADING = r"(?i)(the )?(pcs|player characters|party|heroes|crew|pre-?gen\w*( characters)?)"
_NPC_HEADING = r"(?i)(the )?(npcs|non-?player characters|foes|enemies|monsters|bestiary)"
_POSSESSIONS = r"(?i)(?:possessions|gear|equipment)(?: ?: ?(.*))?"
# The publisher's link, which is copied with the text.
_SHEET_LINK = r"(?i),? ?digital character sheet[.,]?"


class StatLine(NamedTuple):
    name: str
    """Its own, if it begins with one."""
    lines: list[Line]
    figures: list[str]


def stat_lines_in(section: Section, game: StatLines) -> list[StatLine]:
    """One may run over several lines, as a stat block does."""
    found: list[StatLine] = []
    runs_on = False
    for paragraph in section.paragraphs:
        for line in paragraph.lines if paragraph.kind not in ("picture", "row") else ():
            name, figures = _figures(line.text, game)
            if figures and (name or not runs_on):
                found.append(StatLine(name, [], []))
            if runs_on := bool(figures):
                found[-1].lines.append(line)
                found[-1].figures.append(figures)
    return [one for one in found if game.is_stat_line(one.figures)]


def _figures(text: str, game: StatLines) -> tuple[str, str]:
    if len(text) > limits.TEXT:
        return "", ""
    name, colon, rest = text.partition(": ")
    if colon and len(name) <= limits.NAME and game.is_figures(rest) and not game.is_figures(name):
        return "" if re.fullmatch(_NO_NAME, name) else name, rest
    return "", text if game.is_figures(text) else ""


def is_a_character(section: Section, stat_lines: list[StatLine]) -> bool:
    """Otherwise its stat lines name characters of their own."""
    heading = fold(section.heading)
    if any(not one.name for one in stat_lines):
        return True
    return len(stat_lines) == 1 and bool(heading) and fold(stat_lines[0].name) in heading.split("(")


def under(chapter: str) -> bool | None:
    """Whether a heading says that the characters under it are NPCs."""
    if re.fullmatch(_NPC_HEADING, chapter):
        return True
    return False if re.fullmatch(_PARTY_HEADING, chapter) else None


def without(section: Section, stat_lines: list[StatLine]) -> list[Paragraph]:
    taken = {id(line) for one in stat_lines for line in one.lines}
    left = (
        paragraph._replace(lines=[line for line in paragraph.lines if id(line) not in taken])
        for paragraph in section.paragraphs
    )
    return [paragraph for paragraph in left if paragraph.lines]


class CharacterReader:
    """What cannot be read is added to `problems`."""

    def __init__(self, game: StatLines, problems: list[Problem]) -> None:
        self._game, self._problems = game, problems
        self._prose: dict[str, str] = {}
        """How each PC's description begins, before any block quote."""

    def alone(self, stat_line: StatLine, npc: bool | None) -> Character | None:
        return self._figured(stat_line, Described(stat_line.name, npc, stat_line.figures, []))

    def section(
        self, section: Section, stat_lines: list[StatLine], npc: bool | None
    ) -> Character | None:
        first, *others = stat_lines
        for other in others:
            text = "This is a second stat line under one heading. Give each character its own."
            self._problems.append(Problem(other.lines[0].number, text))
        name = section.heading
        if marked := re.fullmatch(r"(?i)(.+?) ?\((n?pc)\)", name[: 2 * limits.NAME]):
            name, npc = marked[1], marked[2].lower() == "npc"
        sorted_lines = _Sorted([], [], [], [])
        for paragraph in without(section, stat_lines):
            sorted_lines.take(paragraph, self._game)
        details, items, aloud, prose = sorted_lines
        if kind := prose and re.match(_KIND, prose[0]):
            rest = re.sub(_SHEET_LINK, ".", prose[0][kind.end() :], count=1).lstrip(". ")
            npc, prose[0] = bool(kind[1]), rest[:1].upper() + rest[1:]
        character = self._figured(first, Described(name, npc, first.figures, details))
        if character is None:
            return None
        self._prose.setdefault(character.name, " ".join(filter(None, prose)))
        described, noted = (aloud, prose) if character.npc else ([*prose, *aloud], [])
        return replace(
            character,
            description=self._joined(described, section),
            notes=self._joined(noted, section),
            possessions=self._possessions(items),
        )

    def as_npc(self, pc: Character) -> Character:
        """Only its block quote still describes it. The rest becomes the GM's notes."""
        at = len(self._prose.get(pc.name, ""))
        return replace(
            pc, npc=True, notes=pc.description[:at], description=pc.description[at:].strip()
        )

    def _figured(self, stat_line: StatLine, described: Described) -> Character | None:
        try:
            check_name(name := clean_name(described.name, "The character's name"))
            return self._game.character(described._replace(name=name))
        except Refusal as refusal:
            self._problems.append(Problem(stat_line.lines[0].number, str(refusal)))
            return None

    def _joined(self, texts: list[str], section: Section) -> str:
        text = " ".join(filter(None, texts))
        if len(text) > limits.TEXT:
            cut = f"A character keeps {limits.TEXT:,} characters of text, and this one has more."
            self._problems.append(Problem(section.number, cut))
        return text[: limits.TEXT].strip()

    def _possessions(self, items: list[tuple[int, str]]) -> tuple[Possession, ...]:
        held: dict[str, Possession] = {}
        for number, text in items:
            try:
                limits.at_most(len(held) + 1, limits.ITEMS, "possessions")
                possession = self._game.giving("", text).afresh()
                if held.setdefault(fold(possession.name), possession) is not possession:
                    raise Unreadable(f"{possession.name} is listed twice. Give it a count.")
            except Refusal as refusal:
                self._problems.append(Problem(number, str(refusal)))
        return tuple(held.values())


class _Sorted(NamedTuple):
    """A character's other lines, by what they are for."""

    details: list[str]
    items: list[tuple[int, str]]
    aloud: list[str]
    prose: list[str]

    def take(self, paragraph: Paragraph, game: StatLines) -> None:
        for line in paragraph.lines if paragraph.kind != "picture" else ():
            if len(line.text) > limits.TEXT:
                self.prose.append(line.text)
            elif game.is_detail(line.text):
                self.details.append(line.text)
            elif listed := re.fullmatch(_POSSESSIONS, line.text):
                self.items.extend((line.number, item) for item in parts_of(listed[1] or ""))
            elif paragraph.kind == "item" and paragraph.bullet and line is paragraph.lines[0]:
                self.items.append((line.number, line.text))
            elif paragraph.kind == "item" and self.items and self._continues(line):
                self.items[-1] = (self.items[-1][0], f"{self.items[-1][1]} {line.text}")
            elif paragraph.kind == "quote":
                self.aloud.append(line.text)
            else:
                self.prose.append(line.text)

    def _continues(self, line: Line) -> bool:
        so_far = self.items[-1][1]
        unclosed = so_far.count("(") > so_far.count(")")
        return len(so_far) < limits.TEXT and (unclosed or line.text.startswith("("))


def read_pasted(text: str, game: StatLines) -> list[Character]:
    """Every character in a paste. Any problem refuses it."""
    problems: list[Problem] = []
    markdown = as_markdown(text)
    characters = list(_each_pasted(outline(markdown.text), game, problems))
    if problems:
        raise Unreadable(f"Line {markdown.origin(problems[0].line)}: {problems[0].text}")
    return list(filter(None, characters))


def _each_pasted(
    sections: list[Section], game: StatLines, problems: list[Problem]
) -> Iterator[Character | None]:
    reader, npc = CharacterReader(game, problems), None
    for section in sections:
        stat_lines = stat_lines_in(section, game)
        if not stat_lines:
            npc = under(section.heading)
        elif section.heading and not is_a_character(section, stat_lines):
            yield from (reader.alone(one, under(section.heading)) for one in stat_lines)
        elif len(stat_lines) > 1 and all(one.name for one in stat_lines):
            yield from (reader.alone(one, npc) for one in stat_lines)
        else:
            yield reader.section(_headed(section, stat_lines[0]), stat_lines, npc)


def _headed(section: Section, stat_line: StatLine) -> Section:
    """With no heading, the name is the stat line's own, or else the first line."""
    if section.heading or stat_line.name:
        return section._replace(heading=section.heading or stat_line.name)
    first, *rest = section.paragraphs
    line, *others = first.lines
    if line is stat_line.lines[0]:
        return section
    name, _, described = line.text.partition(": ")
    kept = [line._replace(text=described)] if described else []
    paragraphs = [first._replace(lines=[*kept, *others]), *rest]
    return section._replace(heading=name.rstrip(":"), paragraphs=paragraphs)
