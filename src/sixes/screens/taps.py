"""What a tap on a control does. The page's script reads these as JSON."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

Value: TypeAlias = str | int | Sequence[str]


class Does(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Do(Does, frozen=True):
    """Give a command, with these values over those of the form that the control is in."""

    command: str
    values: Mapping[str, Value] = {}


class Open(Does, frozen=True):
    """Open a pane: a command's form, a sheet, the menu."""

    pane: str
    values: Mapping[str, Value] = {}


class Choose(Does, frozen=True):
    """Set fields of the reader's own `Page`."""

    page: Mapping[str, Value | None]


class Toggle(Does, frozen=True):
    """Put names in one of the `Page`'s lists, or take them out if all are there."""

    among: Literal["picked", "opened", "learned", "muted"]
    names: Sequence[str]


class Upload(Does, frozen=True):
    """Ask for a file, and send it."""

    use: Literal["portrait", "backdrop", "handout", "adventure", "import", "writing", "sheet"]
    words: str = ""
    """Whose portrait it is. Otherwise the form's first field names the scene or the handout."""


class Visit(Does, frozen=True):
    """Go to a page of this seat's, or with a leading slash, of the server's."""

    path: str
    new_tab: bool = False


def do(command: str, /, **values: Value) -> Do:
    return Do(command, values)


def opens(pane: str, /, **values: Value) -> Open:
    return Open(pane, values)
