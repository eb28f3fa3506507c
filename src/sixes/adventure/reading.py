"""A whole adventure from its outline."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sixes import limits
from sixes.adventure import characters
from sixes.adventure.characters import CharacterReader, StatLine, stat_lines_in
from sixes.adventure.grammar import Grammar
from sixes.adventure.lists import KnownNames
from sixes.adventure.outline import Paragraph, Section
from sixes.adventure.parts import Adventure, AnyAdventure, Problem, Scene
from sixes.adventure.scenes import SceneReader, as_notes
from sixes.engine.character import Character
from sixes.engine.naming import bare
from sixes.refusal import Refusal
from sixes.text import fold


class _Placed(NamedTuple):
    """A section that is no character."""

    section: Section
    chapter: str
    end: int


def count_stat_lines(sections: Sequence[Section], grammar: Grammar) -> int:
    return sum(len(stat_lines_in(section, grammar.stat_lines)) for section in sections)


def read_adventure(
    sections: Sequence[Section],
    grammar: Grammar,
    others: Sequence[Grammar],
    picture: Callable[[str], str],
    untitled: str,
) -> AnyAdventure:
    """`picture` gives the file for a path, or refuses. `others` are the other games' grammars."""
    return _Reader(grammar, others, picture).read(sections, untitled)


def _chapters(sections: Sequence[Section]) -> Iterator[str]:
    """The heading that each stands under. The title is no chapter."""
    yield from ("" for _ in sections[:2])
    above: list[tuple[float, str]] = []
    for section, following in zip(sections[2:], [*sections[3:], sections[0]], strict=False):
        level: float = section.level
        # A pasted page has one level, so there a bare heading groups those that follow it.
        if not section.paragraphs and following.level == level:
            level -= 0.5
        above = [other for other in above if other[0] < level]
        yield above[-1][1] if above else ""
        above.append((level, section.heading))


class _Reader:
    def __init__(
        self, grammar: Grammar, others: Sequence[Grammar], picture: Callable[[str], str]
    ) -> None:
        self._grammar, self._others, self._file_of = grammar, others, picture
        self._problems: list[Problem] = []
        self._cast: dict[str, Character] = {}
        self._broken: set[str] = set()
        self._characters = CharacterReader(grammar.stat_lines, self._problems)

    def read(self, sections: Sequence[Section], untitled: str) -> AnyAdventure:
        placed = list(self._take_characters(sections))
        # The first heading is the title, unless it is a character's.
        first = sections[1].number if len(sections) > 1 else 0
        opening = [
            one.section for one in placed if not one.section.level or one.section.number == first
        ]
        rest = [one for one in placed[len(opening) :] if one.section.paragraphs]
        limits.at_most(len(rest), limits.SCENES, "scenes in an adventure")
        reader = SceneReader(self._grammar, self._cast.values(), self._picture, self._problems)
        introduction = [paragraph for section in opening for paragraph in section.paragraphs]
        for line in (line for p in introduction if p.kind != "code" for line in p.lines):
            if (found := reader.label.match(line.text)) and found[1].lower() in ("npcs", "loot"):
                text = "This stands outside any scene. Put a scene's heading above it."
                self._problems.append(Problem(line.number, text))
        scenes = tuple(self._scenes(rest, reader))
        return Adventure(
            title=opening[-1].heading[: limits.NAME].strip() or untitled,
            cover=self._first_picture(introduction),
            introduction=tuple(as_notes(introduction)),
            characters=self._as_listed(scenes),
            scenes=scenes,
            problems=tuple(sorted(self._problems, key=lambda problem: problem.line)),
        )

    def _take_characters(self, sections: Sequence[Section]) -> Iterator[_Placed]:
        ends = [*(section.number for section in sections[1:]), 0]
        for section, chapter, end in zip(sections, _chapters(sections), ends, strict=True):
            found = stat_lines_in(section, self._grammar.stat_lines)
            if section.heading and found and characters.is_a_character(section, found):
                npc = characters.under(chapter)
                character = self._characters.section(section, found, npc)
                portrait = self._first_picture(section.paragraphs)
                self._enroll(
                    character and replace(character, portrait=portrait), section.heading, found[0]
                )
            elif found or not self._of_another_game(section):
                for one in found:
                    npc = characters.under(section.heading)
                    self._enroll(self._characters.alone(one, npc), one.name, one)
                left = characters.without(section, found) if found else section.paragraphs
                yield _Placed(section._replace(paragraphs=left), chapter, end)

    def _enroll(self, character: Character | None, name: str, stat_line: StatLine) -> None:
        if character is None:
            self._broken.add(name)
        elif self._cast.setdefault(fold(character.name), character) is not character:
            text = f"There is another character called {character.name}. Rename one."
            self._problems.append(Problem(stat_line.lines[0].number, text))

    def _of_another_game(self, section: Section) -> bool:
        for other in self._others:
            if found := stat_lines_in(section, other.stat_lines):
                text = f"This is a {other.title} stat line, in a {self._grammar.title} adventure."
                self._problems.append(Problem(found[0].lines[0].number, text))
                self._broken.add(found[0].name or section.heading)
                return characters.is_a_character(section, found)
        return False

    def _scenes(self, placed: list[_Placed], reader: SceneReader) -> Iterator[Scene]:
        last_number: dict[str, int] = {}
        broken = KnownNames([name for name in self._broken if fold(name) not in self._cast])
        for section, chapter, end in placed:
            name = stem = section.heading[: limits.NAME].strip() or "Untitled"
            while (key := fold(bare(name))) in last_number:
                last_number[fold(bare(stem))] += 1
                name = f"{stem[: limits.NAME - 7]} ({last_number[fold(bare(stem))]})"
            last_number[key] = 1
            scene = reader.read(name, section.paragraphs)
            # A broken stat line is one problem, and not another wherever it is named.
            cues = (
                replace(cue, npcs=tuple(n for n in cue.npcs if not broken.get(n.name)))
                if cue.kind == "npcs"
                else cue
                for cue in scene.cues
            )
            yield replace(scene, chapter=chapter, lines=(section.number, end), cues=tuple(cues))

    def _as_listed(self, scenes: Sequence[Scene]) -> tuple[Character, ...]:
        """Whoever is listed after `NPCs:` is one, whatever its stat line."""
        listed = {npc.name for scene in scenes for npc in scene.npcs}
        return tuple(
            self._characters.as_npc(c) if c.name in listed and not c.npc else c
            for c in self._cast.values()
        )

    def _first_picture(self, paragraphs: Sequence[Paragraph]) -> str:
        files = [self._picture(one) for one in paragraphs if one.kind == "picture"]
        return files[0] if files else ""

    def _picture(self, paragraph: Paragraph) -> str:
        try:
            return self._file_of(paragraph.path)
        except Refusal as refusal:
            self._problems.append(Problem(paragraph.number, str(refusal)))
            return ""
