"""The small views that every screen is put together from."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from sixes.odds.answer import Chart, Grid
from sixes.screens.taps import Does
from sixes.story import Line

Look: TypeAlias = Literal["plain", "main", "filled", "quiet", "danger"]


class Shown(Struct, frozen=True):
    """Something to draw. The template macro of the same name lays it out."""


class Face(Shown, frozen=True):
    """A portrait, or else a monogram."""

    initial: str
    hue: int
    portrait: str = ""


class Hearts(Shown, frozen=True):
    left: int
    of: int


class Tag(Shown, frozen=True):
    text: str
    look: Literal["plain", "secret", "good", "bad"] = "plain"


class Button(Shown, frozen=True):
    label: str
    does: Does
    look: Look = "plain"
    note: str = ""
    chance: str = ""
    face: Face | None = None
    hearts: Hearts | None = None
    pressed: bool | None = None
    why_not: str = ""
    """It is greyed, and a tap gives this reason."""
    asks: str = ""
    """The question before something that cannot be undone."""
    spoken: str = ""
    """Its name for a screen reader, where the label alone says too little."""


class Buttons(Shown, frozen=True):
    buttons: Sequence[Button]
    layout: Literal["row", "stack", "pairs", "tiles", "segments"] = "row"


def row(*buttons: Button | None) -> Buttons:
    return Buttons([button for button in buttons if button])


class Option(NamedTuple):
    value: str
    label: str


def options(names: Iterable[str]) -> list[Option]:
    return [Option(name, name) for name in dict.fromkeys(names)]


class Input(Shown, frozen=True):
    name: str
    label: str
    default: Sequence[str] = ()
    hint: str = ""
    required: bool = False
    prefix: str = ""
    """What goes before its value when that is sent, as in `Bram=` before a trait."""


class Text(Input, frozen=True):
    rows: int = 1


class Number(Input, frozen=True):
    low: int = 0
    high: int = 1_000


class Chips(Input, frozen=True):
    options: Sequence[Option] = ()
    several: bool = False
    most: int = 0
    """With so many ticked in the form, a further tick takes the place of the first."""
    bare: bool = False
    """Whether only a screen reader gets the label."""


class Menu(Input, frozen=True):
    options: Sequence[Option] = ()


def switch(name: str, label: str, value: str = "true") -> Chips:
    return Chips(name, label, options=[Option(value, label)], several=True, bare=True)


class Words(Shown, frozen=True):
    lines: Sequence[Line]
    look: Literal["plain", "faint", "secret", "aloud", "bad"] = "plain"


def remark(text: str) -> Words:
    return Words([(text,)], "faint")


class Item(Shown, frozen=True):
    """A line of a list, with its controls."""

    label: str
    note: str = ""
    content: Sequence[Shown] = ()


class Beside(Shown, frozen=True):
    """Small things on one line, which scrolls sideways if it must."""

    content: Sequence[Shown]


class Section(Shown, frozen=True):
    title: str
    content: Sequence[Shown]
    note: str = ""
    folded: bool | None = None
    """None for one that does not fold."""


class Picture(Shown, frozen=True):
    file: str
    caption: str


class Address(Shown, frozen=True):
    """A link to hand on."""

    label: str
    link: str
    as_code: bool = False


class Answer(Shown, frozen=True):
    """Odds."""

    lines: Sequence[Line]
    picture: Chart | Grid | None = None
    assumes: str = ""


class Choice(Shown, frozen=True):
    """The one thing that is asked of someone now."""

    key: str
    """Its draft is kept under this, so nothing carries over to the next choice."""
    title: Line
    content: Sequence[Shown]
    eyebrow: str = ""
    wanted: bool = False
    """Whether the table is waiting for it."""


class Pane(Shown, frozen=True):
    title: str
    content: Sequence[Shown]
    foot: Sequence[Shown] = ()
    """It stays in sight: the pool, the chance and the button."""
    stays: bool = False
    """Whether it stays open after a command."""
    wide: bool = False
