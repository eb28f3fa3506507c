"""The lists that a GM writes on one line: `Ghoul x3, Sexton (masked)`, `Potion x2, 40 silver`."""

import re
from collections.abc import Collection, Iterator
from typing import cast

from sixes import limits
from sixes.adventure.parts import Listed
from sixes.engine.character import Stance
from sixes.engine.naming import bare, plurals_of
from sixes.engine.printed import read_printed
from sixes.refusal import Refusal, Unreadable
from sixes.text import fold, quoted

_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_STANCES = {"ally": "ally", "allies": "ally", "bystander": "bystander", "bystanders": "bystander"}
_STANCES |= dict.fromkeys(("foe", "foes", "hostile", "open"), "foe")
_TIMES = r"(?: x|×) ?[0-9]"
_FULL_STOP = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?i:(?<!\b(?:st|vs|ft))(?<!\bmrs)(?<!\bcapt))\. "


def parts_of(text: str) -> list[str]:
    """What commas and semicolons part, outside brackets and numbers."""
    parts, depth = [""], 0
    for piece in re.split(r"([();]|,(?![0-9]{3}\b)|(?<![0-9]),)", text.strip().rstrip(".")):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if piece in (",", ";") and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [re.sub("(?i)^and ", "", part.strip()) for part in parts if part.strip()]


def first_sentence(text: str) -> tuple[str, str]:
    """A line's terms, and whatever the GM goes on to say. The stop of "St. Anne" ends nothing."""
    for stop in re.finditer(_FULL_STOP, text):
        before = text[: stop.start()]
        if before.count("(") <= before.count(")"):
            return before, text[stop.end() :]
    return text.rstrip("."), ""


def with_outcomes(text: str) -> tuple[str, str]:
    """The same, where numbered outcomes may follow as sentences: `Bluff. 1: a hint. 3: all.`"""
    *earlier, last = re.split(r"\. (?=[0-9]+\+?(?: or more)?(?: success(?:es)?)? ?[=:–—])", text)
    terms, remark = first_sentence(last)
    return "; ".join([*earlier, terms]), remark


def read_loot(parts: list[str]) -> tuple[str, ...]:
    """An "and" parts two things only beside a number or a bracket, so a bow and arrows is one."""
    pieces = (
        re.split(r"(?i)(?<=[0-9)]) and (?![^(]*\))| and (?=[0-9][^)]*(?:\(|$))", p) for p in parts
    )
    return tuple(piece.strip() for each in pieces for piece in each)


class KnownNames:
    """The names of characters, which a list may give in the plural or with an article."""

    def __init__(self, names: Collection[str]) -> None:
        keys = {fold(bare(name)): name for name in names}
        plurals = {plural: name for key, name in keys.items() for plural in plurals_of(key)}
        self._names = plurals | keys | {fold(name): name for name in names}

    def get(self, written: str) -> str | None:
        return self._names.get(fold(written)) or self._names.get(fold(bare(written)))


def read_npcs(parts: list[str], known: KnownNames) -> tuple[Listed, ...]:
    """A name that is not known is kept as it was written, since a bestiary may have it."""
    return tuple(read_listed(part, known) for part in _whole_names(parts, known))


def read_each_npc(parts: list[str], known: KnownNames) -> Iterator[Listed | Refusal]:
    """The same, where a slip costs only its own name."""
    for part in _whole_names(parts, known):
        try:
            yield read_listed(part, known)
        except Refusal as refusal:
            yield refusal


def are_npcs(parts: list[str], known: KnownNames, pcs: KnownNames) -> bool:
    """Whether these are plainly a list of NPCs, and no prose."""
    sure = False
    for part in _whole_names(parts, known):
        name = _name_in(re.sub(f"(?i)^(?:{'|'.join(_COUNTS)}) ", "", part))
        if pcs.get(name) or not (known.get(name) or _is_a_name(name)):
            return False
        sure = sure or bool(known.get(name) or re.search(_TIMES, part))
    return sure


def are_loot(parts: list[str]) -> bool:
    """Whether these are plainly a list of things, and no prose."""
    things = read_loot(parts)
    counted = any(re.search(rf"^[0-9]|{_TIMES}|\([^()]*[0-9][^()]*\)$", thing) for thing in things)
    named = len(things) > 1 and all(map(_is_a_name, things))
    return (counted or named) and all(len(_name_in(thing).split()) < 5 for thing in things)


def _is_a_name(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) < 4


def _whole_names(parts: list[str], known: KnownNames) -> Iterator[str]:
    """A name may hold a comma, or an "and"."""
    rest = parts[::-1]
    while rest:
        part = rest.pop()
        if rest and known.get(_name_in(f"{part}, {rest[-1]}")):
            yield f"{part}, {rest.pop()}"
        elif known.get(_name_in(part)):
            yield part
        else:
            yield from re.split(r"(?i) (?:and|&) (?![^(]*\))", part)


def _name_in(text: str) -> str:
    return re.sub(r"(?i)^[0-9]+ ?[x×]? | ?[x×] ?[0-9]+\b| ?\([^()]*\)$", "", text)


def read_listed(text: str, known: KnownNames) -> Listed:
    word, _, rest = text.partition(" ")
    if word.lower() in _COUNTS and not known.get(_name_in(text)):
        text = f"{_COUNTS.index(word.lower()) + 1} {rest}"
    if name := known.get(text):
        return Listed(name)
    printed = read_printed(text)
    notes = [word for note in printed.notes for word in re.split(" and | +", note.lower())]
    if stray := [note for note in notes if note not in (*_STANCES, "masked")]:
        raise Unreadable(
            f"Cannot read {quoted(stray[0])} after {printed.name}."
            " In brackets, write masked, ally or bystander."
        )
    stance = next((_STANCES[note] for note in notes if _STANCES.get(note, "foe") != "foe"), "foe")
    count = limits.within(printed.count_given or 1, 1, limits.CHARACTERS, "A count of NPCs")
    name = known.get(printed.name) or printed.name
    return Listed(name, count, "masked" in notes, cast(Stance, stance))
