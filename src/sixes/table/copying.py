"""Copying a character from one game to another."""

from sixes.engine.cast import Written
from sixes.refusal import Illegal
from sixes.story import Line
from sixes.table.table import Table
from sixes.table.view import View


def copy_character(view: View, who: str, target: Table, request: str | None = None) -> Line:
    """The sheet travels, unhurt. Conditions and the GM's notes stay behind."""
    character = view.character(who)
    if target.system is not view.system:
        raise Illegal(
            f"{target.game.name} is a {target.system.title} game. Name a {view.system.title} one."
        )
    outcome = target.act(
        target.commands["add"].read({"sheet": view.system.write_sheet(character)}), request=request
    )
    arrived = next(e.character.name for e in outcome.entry.events if isinstance(e, Written))
    renamed = f", as {arrived}" * (arrived != character.name)
    return (character.who, f" is copied to {target.game.name}{renamed}.")
