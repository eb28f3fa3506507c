"""What both games' forms for a new character share."""

from collections.abc import Sequence

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.view import AnyView
from sixes.screens.inputs import label_of, typed_input
from sixes.screens.taps import do, opens
from sixes.screens.views import Button, Chips, Input, Pane, Shown, Text, row, switch


def inputs_of(command: type[Command], *names: str) -> list[Input]:
    fields = command.fields()
    return [typed_input(fields[name], label_of(fields[name])) for name in names]


def identity(view: AnyView) -> list[Input]:
    inputs: list[Input] = [
        Text("name", "Name", required=True),
        Text("description", "A line about them"),
    ]
    return [*inputs, switch("npc", "An NPC")] if view.seat.is_gm else inputs


def coming_on(view: AnyView) -> list[Input]:
    """How many NPCs, and what players see of them. Unless the GM says so, that is nothing."""
    count, stage = inputs_of(view.system.commands["add"], "count", "stage")
    assert isinstance(stage, Chips)
    return [count, replace(stage, default=["off"], options=[o for o in stage.options if o.value])]


def arrival(view: AnyView, figures: Sequence[Shown]) -> Pane:
    """A simple NPC, and how it comes into the game."""
    how = [*coming_on(view), *inputs_of(view.system.commands["add"], "encounter")]
    buttons = row(
        Button("Add", do("add npc"), "main"),
        Button("Paste one", opens("add")),
        Button("Bestiary", opens("bestiary")),
    )
    return Pane("Add an NPC", [Text("name", "Name", required=True), *figures, *how], [buttons])
