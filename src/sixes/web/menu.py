"""The menu: how someone rolls, and the way to everything that is not a command."""

from collections.abc import Iterator

from msgspec.structs import replace

from sixes.screens.page import Panel
from sixes.screens.taps import Toggle, Visit, do, opens
from sixes.screens.views import Button, Buttons, Pane, Section
from sixes.web.sitting import Sitting

_ROLLS = {
    "ask": ("Ask me", "before each of my reactions"),
    "auto": ("Roll for me", "my reactions, without asking"),
    "real": ("I roll real dice", "and tap in their faces"),
}


def places(sitting: Sitting) -> Iterator[Button]:
    """The filled ones are those that a GM wants often."""
    yield Button("How to play", opens("help"))
    yield Button("Journal and handouts", opens("journal"))
    yield Button("Search the story", opens("search"))
    yield Button("The party's stash", opens("stash"))
    yield Button("Build a character", opens("build"))
    yield Button("Odds and planner", Visit("odds"))
    yield Button("Dice record", Visit("dice"))
    yield Button("The whole story", Visit("log"))
    if sitting.view.seat.is_gm:
        yield from _the_gms(sitting)
    else:
        yield Button("Use this seat elsewhere", opens("elsewhere"))


def _the_gms(sitting: Sitting) -> Iterator[Button]:
    yield Button("Add an NPC", opens("npc"), "filled")
    yield Button("Bestiary", opens("bestiary"), "filled")
    yield Button("Start a scene", opens("improvise"), "filled")
    yield Button("Show a handout", opens("handout"), "filled")
    yield Button("Write or paste an adventure", opens("write"))
    if sitting.view.game.bookmark.adventure:
        yield Button("Forecast the adventure", opens("adventure forecast"))
        yield Button("Save the adventure", Visit("adventure.zip"))
    yield Button("Invite", opens("invite"))
    yield Button(
        "Open the shared screen", Visit(f"/g/{sitting.visitor.table.game.id}/screen", new_tab=True)
    )
    yield Button("Export the game", Visit("export"))
    yield Button("All games", Visit("/"))


def pane(sitting: Sitting, panel: Panel) -> Pane:
    seat = sitting.view.seat
    rolls = [
        Button(label, do("seat rolls", rolls=way), note=note, pressed=way == seat.rolls)
        for way, (label, note) in _ROLLS.items()
    ]
    sound = Button(
        "Sound when I am wanted", Toggle("muted", ["chime"]), pressed=not sitting.page.muted
    )
    ending = [Button("End the evening", opens("evening end"))] if seat.is_gm else []
    everything = [replace(button, look="plain") for button in (*ending, *places(sitting))]
    return Pane(
        "Menu",
        [Buttons(everything, "pairs"), Section("Your dice", [Buttons([*rolls, sound], "stack")])],
        stays=True,
    )
