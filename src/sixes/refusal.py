"""Every way in which Sixes says no. A refusal changes nothing."""

from typing import NamedTuple


class WayOut(NamedTuple):
    """What to do instead. Each face words the command or the option as its reader would give it."""

    advice: str = ""
    """A sentence without its full stop, which holds for any reader."""
    command: str = ""
    option: str = ""
    example: str = ""
    """A whole line for the terminal."""


class Refusal(Exception):
    """A request that was not carried out. As text, it names no command or option."""

    def __init__(self, cause: str = "", way_out: WayOut | None = None) -> None:
        super().__init__(cause, way_out)
        self.cause, self.way_out = cause, way_out or WayOut()

    def __str__(self) -> str:
        return f"{self.cause} {self.way_out.advice}." if self.way_out.advice else self.cause


class Unreadable(Refusal):
    """Text that is not a pool, a sheet, a die or whatever else was asked for."""


class PastLimit(Refusal):
    """A number or a size beyond the stated limits."""


class Unknown(Refusal):
    """A name that fits nothing."""


class Ambiguous(Refusal):
    """A name that fits several things."""


class Illegal(Refusal):
    """A move that the rules do not allow now."""


class GMCall(Illegal):
    """An illegal move that the GM may allow with `anyway`."""


class DiceWanted(Refusal):
    """A roll that is to be made by hand, and whose faces have not been given yet."""

    def __init__(self, what: str, count: int, explodes: bool) -> None:
        super().__init__(f"{what or 'The roll'} needs its real dice: give {count}.")
        self.what, self.count, self.explodes = what, count, explodes


class Forbidden(Refusal):
    """A command that this seat may not give."""


class StoreFault(Refusal):
    """The store could not be read or written."""


class Damaged(StoreFault):
    """A stored entry is missing, or is not what was written."""


class TooNew(StoreFault):
    """Data that a later release of Sixes wrote."""
