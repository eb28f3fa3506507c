"""The story in brief: one line for each deed, with its dice a tap away.

A deed is made only from events that the seat hears, and takes its dice from the lines that the
seat may read, so it holds no secret of its own.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from sixes.adventure.events import HandoutShown, PassageShown, Went
from sixes.dice import faces_of
from sixes.engine.answering import Cancelled
from sixes.engine.cast import Written
from sixes.engine.game import Event
from sixes.engine.seating import Said
from sixes.engine.stage import Staged
from sixes.screens.figures import kind_of
from sixes.story import Die, Faces, Line, Toned, Who, named_in
from sixes.text import listed

_MOST_SAID_SINGLY = 6
_STAKES = "^ (against|with a Wager).* [0-9]+$"


class Heard(NamedTuple):
    event: Event
    lines: list[Line]


class Throw(NamedTuple):
    by: str
    caption: Line
    dice: Sequence[Die]
    result: str
    terms: str
    """Where the pool came from, and what it was rolled against."""
    verdict: Sequence[Toned]

    @property
    def faces(self) -> int:
        """A die that was rolled again shows several."""
        return sum(len(faces_of(die.total)) for die in self.dice)


class Deed(NamedTuple):
    gist: Line
    kind: Literal["deed", "aside", "chat", "heading", "scene", "passage", "handout"] = "deed"
    details: Sequence[Line] = ()
    throws: Sequence[Throw] = ()
    lesson: str = "roll"

    def concerns(self, names: Sequence[str]) -> bool:
        return any(who.name in names for line in self.details for who in named_in(line))


Teller: TypeAlias = Callable[[Sequence[Heard]], Iterable[Deed | Heard]]
"""Makes deeds of the events that its game knows, and passes the rest through."""


def throw_in(heard: Heard, by: Who | None, *caption: str | Who) -> Throw:
    """The dice in an event's last line, and what stands around them."""
    line = heard.lines[-1]
    at = next((at for at, part in enumerate(line) if isinstance(part, Faces)), -1)
    faces = line[at] if at >= 0 else None
    toned = [part for part in line[at + 1 :] if isinstance(part, Toned) and part.tone != "faint"]
    result = toned.pop(0).text if faces and toned and toned[0].tone == "strong" else ""
    sources = [
        p.text.strip(" ()") for p in line if isinstance(p, Toned) and p.text.startswith(" (")
    ]
    stakes = "".join(p for p in line[at + 1 :] if isinstance(p, str) and re.search(_STAKES, p))
    if by and by.npc:
        # Green and red would say the opposite of what it means for the party.
        toned = [Toned(part.text, "strong") for part in toned]
    dice = faces.dice if isinstance(faces, Faces) else ()
    terms = " · ".join(filter(None, [*sources, stakes.strip()]))
    return Throw(by.name if by else "", caption, dice, result, terms, toned)


def lines_of(heard: Iterable[Heard]) -> list[Line]:
    return [line for one in heard for line in one.lines]


def deeds_of(heard: Sequence[Heard], tell: Teller) -> Iterator[Deed]:
    for _, run in groupby(tell(heard), _run_of):
        told = list(run)
        yield from (one for one in told if isinstance(one, Deed))
        if rest := [one for one in told if isinstance(one, Heard)]:
            yield from _shared(rest)


def _run_of(told: Deed | Heard) -> object:
    if isinstance(told, Deed):
        return Deed
    return type(told.event), isinstance(told.event, Staged) and _staging(told.event)


def _staging(event: Staged) -> str:
    if event.stage == "off":
        return "leave"
    return "appear" if event.who.stage == "off" else ""


def _shared(run: list[Heard]) -> Iterator[Deed]:
    """Events of one kind in a row are said once."""
    event, lines = run[0].event, lines_of(run)
    if isinstance(event, Staged) and (verb := _staging(event)):
        yield _of_several(lines, verb, "")
    elif isinstance(event, Written) and len(run) > 1 and not event.revised:
        yield _of_several([one.lines[0] for one in run], "join", " the cast")._replace(
            details=lines
        )
    elif isinstance(event, Cancelled) and run[1:]:
        yield Deed((f"The GM calls off {len(run):,} prompts.",), "aside", lines)
    elif len(run) > _MOST_SAID_SINGLY and not (event.in_journal or isinstance(event, Said)):
        more = Toned(f" (and {len(run) - 1:,} more)", "faint")
        yield Deed((*lines[0], more), "aside" if event.bookkeeping else "deed", lines)
    else:
        yield from map(_plainly, run)


def _of_several(lines: Sequence[Line], verb: str, rest: str) -> Deed:
    names = [who.name for line in lines for who in named_in(line)]
    kinds = Counter(map(kind_of, names))
    alone = {kind_of(name): name for name in names}
    named = listed(
        f"{kind} ×{count}" if count > 1 else alone[kind] for kind, count in kinds.items()
    )
    return Deed((f"{named} {verb}{'' if names[1:] else 's'}{rest}.",), "aside")


def as_an_aside(heard: Heard) -> Deed:
    """For what the screens show anyway, such as whose turn it is."""
    return Deed(heard.lines[0], "aside", heard.lines[1:])


def _plainly(heard: Heard) -> Deed:
    first, *rest = heard.lines
    match heard.event:
        case Said():
            return Deed(first, "chat")
        case Went(scene=scene):
            return Deed((scene,), "scene")
        case PassageShown():
            return Deed(first, "passage", rest)
        case HandoutShown(picture=picture):
            return Deed((picture,), "handout")
    if len(first) == 1 and isinstance(first[0], Toned) and first[0].tone == "strong":
        return Deed((first[0].text,), "heading")
    minor = heard.event.bookkeeping or isinstance(heard.event, Cancelled)
    return Deed(first, "aside" if minor else "deed", rest)
