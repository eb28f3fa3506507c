"""Undo and redo. Both are entries in the log, so neither can be a secret re-roll."""

from typing import Annotated, ClassVar

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.fields import About
from sixes.refusal import Illegal


class Undone(Event, frozen=True, tag="undone"):
    undoable = False

    conceals: bool = True
    """Whether what the action revealed leaves the players' log. In format 1 it stayed."""


class Redone(Event, frozen=True, tag="redone"):
    undoable = False


class Rewinding(Command, frozen=True):
    nothing: ClassVar[str]
    action: Annotated[
        int | None, About("The action's number, so that no other is taken for it.", high=2**53)
    ] = None

    def check(self, action: int) -> int:
        if not action:
            raise Illegal(self.nothing)
        if self.action not in (None, action):
            raise Illegal(
                f"The game has moved on: action {action} is the one to {self.words()} now."
            )
        return action


class Undo(Rewinding, frozen=True, tag="undo"):
    """Take back the last action. The log keeps it, struck out."""

    example = "undo"
    nothing = "There is nothing to undo."


class Redo(Rewinding, frozen=True, tag="redo"):
    """Put back the action that was undone, with the same dice."""

    example = "redo"
    nothing = "There is nothing to redo. A new action clears what was undone."
