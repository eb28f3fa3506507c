"""The parts that a result is told in. The rules word it once, and each face dresses it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, Protocol, TypeAlias

from sixes.dice import faces_of

Stage: TypeAlias = Literal["off", "masked", "open"]
Tone: TypeAlias = Literal["good", "bad", "strong", "faint", "aloud"]


_OWN_SIGNS = str.maketrans("", "", "♥♡▶●·⚑◆█░≤×")


class Who(NamedTuple):
    """A character as they stood when something happened."""

    id: int
    name: str
    stage: Stage
    npc: bool

    def veil(self, *parts: "Part") -> "Line":
        """Parts that would give away this character's sheet."""
        return secret_if(self.stage != "open", *parts)


class Die(NamedTuple):
    total: int
    counts: int
    """0 for a die that is ignored, 1 for one that is kept, 2 for a six that counts twice."""

    def __str__(self) -> str:
        return "[" * self.counts + "+".join(map(str, faces_of(self.total))) + "]" * self.counts


class Faces(NamedTuple):
    dice: tuple[Die, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.dice))


class Toned(NamedTuple):
    text: str
    tone: Tone


class Secret(NamedTuple):
    """Parts for the GM alone."""

    parts: "Line"
    instead: "Line" = ()
    """What everyone else sees."""


class Typed(NamedTuple):
    """A command, which each face spells as its reader would type it."""

    words: str

    def __str__(self) -> str:
        return self.words


class Picture(NamedTuple):
    """One of the game's pictures. A face that cannot show it gives its caption."""

    file: str
    caption: str

    def __str__(self) -> str:
        return f"[picture: {self.caption}]" if self.caption else "[picture]"


Part: TypeAlias = str | Who | Faces | Toned | Secret | Typed | Picture
Line: TypeAlias = tuple[Part, ...]


class AnyRoll(Protocol):
    def tell(self) -> Line: ...

    def facts(self) -> dict[str, object]: ...


def secret_if(hidden: bool, *parts: Part) -> Line:
    return (Secret(parts),) if hidden else parts


def verdict(success: bool, good: str = "success", bad: str = "failure") -> Toned:
    return Toned(good, "good") if success else Toned(bad, "bad")


def aside(*notes: str) -> Line:
    text = ", ".join(filter(None, notes))
    return (Toned(f" ({text})", "faint"),) if text else ()


def purpose(why: str) -> Line:
    return (Toned(f" — {why}", "faint"),) if why else ()


def real_dice(by_hand: bool) -> Line:
    return aside("real dice") if by_hand else ()


def each(people: Iterable[Who]) -> Line:
    """Names as a list in a sentence. Players get it without those who are off stage."""
    everyone = list(people)
    known = [who for who in everyone if who.stage != "off"]
    return (
        (Secret(_listed(everyone), _listed(known)),)
        if 0 < len(known) < len(everyone)
        else _listed(everyone)
    )


def _listed(people: list[Who]) -> Line:
    parts: list[Part] = [part for who in people for part in (", ", who)]
    if len(parts) > 2:
        parts[-2] = " and "
    return tuple(parts[1:])


def named_in(line: Line) -> Iterator[Who]:
    """Everyone that a line names, in its secret parts too."""
    for part in line:
        if isinstance(part, Who):
            yield part
        elif isinstance(part, Secret):
            yield from named_in(part.parts)


def plain(line: Line) -> str:
    return "".join(map(_plain_part, line))


def _plain_part(part: Part) -> str:
    match part:
        case Who():
            return part.name
        case Toned():
            return part.text
        case Secret():
            return plain(part.parts)
        case _:
            return str(part)


def _width(line: Line) -> int:
    text = plain(line)
    if text.translate(_OWN_SIGNS).isascii():
        return len(text)
    # Its tables take as long to load as a whole command does, so only users' text pays for them.
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def columns(rows: Iterable[Sequence[Line]]) -> list[Line]:
    table = [[(cell, _width(cell)) for cell in row] for row in rows]
    widths = [max(size for _, size in column) for column in zip_longest(*table, fillvalue=((), 0))]
    lines = []
    for row in table:
        parts: list[Part] = []
        gap = 0
        for (cell, size), width in zip(row, widths, strict=False):
            if size:
                parts += [" " * gap, *cell]
                gap = 0
            gap += width - size + 2 if width else 0
        lines.append(tuple(parts))
    return lines
