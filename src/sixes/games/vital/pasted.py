"""Characters as VitalRPG's site prints them: a stat line, with hearts or with dice, and a list."""

import re
from collections import Counter
from typing import cast

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.grammar import Described
from sixes.engine.sheet import Section, is_pasted, is_toml
from sixes.games.vital.rules.character import HEARTS, VITALS, Character, FullSheet
from sixes.games.vital.rules.links import likely_pairs
from sixes.games.vital.rules.possessions import Give
from sixes.games.vital.sheet import character_of, read_character
from sixes.games.vital.stat_line import HEART, PART, SEPARATORS, read_stat_line
from sixes.refusal import Unreadable
from sixes.text import quoted, unknown, visible

LINKS_EXAMPLE = "Attack: Vigor, Technique. Defense: Agility, Spirit"
HEARTS_EXAMPLE = "Vigor ♥♥, Intelligence, Technique ♥, Agility, Luck, Spirit"
_ANY = "|".join(VITALS)
_FIRST_WORD = re.compile(
    rf"(?ai)(vcs?|vps?|hp|hearts|health|attack|damage|defen[sc]e|characteristics|{_ANY})\b"
)
_GAP = f"[{SEPARATORS}]*"
_HEARTS = rf"(?:{HEART} ?)*"
_WITH_HEARTS = rf"(?ai)\b({_ANY})\b:? ?\(?({_HEARTS})\)?"
_HEARTS_LINE = rf"(?ai)(?:\b(?:{_ANY})\b:? ?\(?{_HEARTS}\)?{_GAP}){{6}}"
_NUMBERED = rf"(?ai)\b(?:{_ANY}) ?[:=]? ?[-+]?[0-9]+\b"
_LINK = rf"(?ai)\b(attack|defen[sc]e)(?: links?)? ?[:=]? ?({_ANY})\b(?:(?:[ ,/&+]|and)+({_ANY})\b)?"


def is_figures(line: str) -> bool:
    if not _FIRST_WORD.match(line):
        return False
    if re.match(r"(?ai)vcs?\b.{0,3}[0-9d]", line):
        return True
    parts = [*re.finditer(PART, line), *re.finditer(_WITH_HEARTS, line)]
    rest = re.sub(_WITH_HEARTS, "", re.sub(PART, "", line)).strip(SEPARATORS + " ")
    rated = sum(bool(re.search(f"d6|{HEART}", part[0])) for part in parts)
    rated += len(re.findall(_NUMBERED, line)) > 3
    # Prose may name a few of them. A stat line with a slip in it has little else.
    return bool(parts) and (not rest or (rated > 0 and len(parts) > 2 and len(rest.split()) < 7))


def is_stat_line(figures: list[str]) -> bool:
    line = " ".join(figures)
    named = re.findall(rf"(?ai)\b(?:attack|damage|defen[sc]e|health|{_ANY})\b", line)
    return bool(re.search(r"(?ai)\bvcs?\b", line)) or (
        (len(named) > 2 and bool(re.search(f"d6|{HEART}", line)))
        or len(re.findall(_NUMBERED, line)) > 2
    )


def is_detail(line: str) -> bool:
    return bool(re.match(_LINK, line)) and len(line) < 200


def character(described: Described) -> Character:
    line = " — ".join(described.figures)
    if re.search(r"(?i)d6|\bvcs?\b|health", line):
        table = read_stat_line(line) | {"name": described.name}
        return character_of(Section(table, "the stat line"))
    hearts = _hearts(line)
    links = _links(" ".join(described.details))
    attack = likely_pairs(list(hearts.elements()))[0]
    defense = likely_pairs(list(hearts.elements()), attack)[0]
    table = {"name": described.name, "npc": bool(described.npc), "hearts": hearts}
    table |= links or {"attack": list(attack), "defense": list(defense)}
    made = character_of(Section(table, "the stat line"))
    assert isinstance(made.sheet, FullSheet)
    return replace(made, sheet=replace(made.sheet, links_open=not links))


def _hearts(line: str) -> Counter[str]:
    if re.search(_NUMBERED, line):
        raise Unreadable(f"A full sheet has hearts, and no numbers. Write it as: {HEARTS_EXAMPLE}")
    if stray := re.sub(_WITH_HEARTS, "", line).strip(SEPARATORS).split():
        raise unknown(stray[0].strip(SEPARATORS), map(str.title, VITALS), "characteristic")
    hearts = Counter[str]()
    for name, drawn in re.findall(_WITH_HEARTS, line):
        if name.lower() in hearts:
            raise Unreadable(f"The stat line gives {name} twice. Keep one.")
        # An empty heart is a place where one could go.
        hearts[name.lower()] = len(re.findall(HEART, drawn)) - drawn.count("♡") * ("♥" in line)
    if hearts.total() != HEARTS:
        raise Unreadable(
            f"A character has exactly {HEARTS} hearts, and this one has {hearts.total()}."
        )
    return hearts


def _links(text: str) -> dict[str, object]:
    links: dict[str, object] = {
        word.lower().replace("defence", "defense"): [*filter(None, pair)]
        for word, *pair in re.findall(_LINK, text)
    }
    if text and (len(links) != 2 or re.sub(_LINK, "", text).strip(SEPARATORS)):
        raise Unreadable(f"Cannot read the links in {quoted(text)}. Write them as: {LINKS_EXAMPLE}")
    return links


def giving(who: str, printed: str) -> Give:
    return Give(who=who, name=printed)


def read_all(text: str, revising: Character | None = None) -> list[Character]:
    """The characters in a sheet, a stat line or a paste."""
    if not is_toml(text) and (
        is_pasted(text) or re.search(rf"(?ai)\b({_ANY}):? ?\(?{HEART}", text)
    ):
        from sixes.adventure.characters import read_pasted
        from sixes.games.vital import pasted

        if found := read_pasted(_unfolded(visible(text)), pasted):
            return cast(list[Character], found)
    return [read_character(text, revising)]


def _unfolded(text: str) -> str:
    """A field that takes one line, as Discord's do, makes spaces of a paste's line breaks."""
    if re.search("[\r\n]", line := text.strip()) or len(line) > limits.TEXT:
        return text
    line = " ".join(line.split())
    line = re.sub(r"(?i) (?=possessions:)|(?<=#) ", "\n", line)
    figures = re.search(rf"{_HEARTS_LINE}|\bvcs\b.*", line)
    if figures is None:
        return line
    before, after = line[: figures.start()], line[figures.end() :]
    if re.fullmatch(r"[^\n:]*: ", before):
        return f"{before}{figures[0]}\n{after}"
    prose, heading, items = before.partition("\nPossessions:")
    return "\n".join([prose + heading + items.replace(" - ", "\n- "), figures[0], after])
