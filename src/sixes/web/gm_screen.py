"""The GM's screen: the scenes, one scene's page, who is there, and the story."""

from collections.abc import Iterator

from sixes.screens.choices import gms_choice
from sixes.screens.spotlight import latest_roll
from sixes.screens.taps import do, opens
from sixes.screens.views import Button, Buttons, Choice, Menu, Option, Shown, Words, row
from sixes.story import plain
from sixes.table import access
from sixes.web import roster, scenes
from sixes.web.parts import Listing, Part, part, ready
from sixes.web.phone import story_parts
from sixes.web.sitting import Sitting


def parts(sitting: Sitting) -> Iterator[Part | Listing]:
    view, kept = sitting.view, sitting.kept
    yield ready("tools", _tools(sitting))
    yield from scenes.parts(sitting)
    yield from roster.parts(sitting)
    if knock := _knock(sitting):
        yield ready("choice", knock)
    else:
        yield part("choice", gms_choice, view, sitting.screens, sitting.page, kept.scenes)
    yield ready("moves", _moves(bool(sitting.running and sitting.running.places)))
    yield from story_parts(sitting)
    yield ready("spotlight", Words(kept.recap) if kept.recap else latest_roll(sitting.story))
    whispers = [Option(s.name, f"Whisper to {s.name}") for s in view.seats.values() if not s.is_gm]
    hearers = [Option("", "To everyone"), *whispers, Option(view.seat.name, "A note to myself")]
    yield ready("hearers", Menu("to", "Who hears it", options=hearers))


def _tools(sitting: Sitting) -> Shown:
    """Each keeps its place, whether or not it can be used."""
    view, live = sitting.view, sitting.visitor.live
    latest = next((line for line in sitting.story if line.id.startswith(f"a{view.undo}-")), None)
    what = f"Undo: {plain(latest.deed.gist)}" if latest else ""
    players = [seat.id for seat in view.seats.values() if not seat.is_gm]
    here = f"{len(live.present.intersection(players))} of {len(players)} here" if players else ""
    reach = "" if sitting.kept.links.shared else "this computer only"
    return row(
        Button(
            "Undo",
            do("undo", action=view.undo),
            spoken=what,
            why_not="" if view.undo else "There is nothing to undo.",
        ),
        Button(
            "Redo",
            do("redo", action=view.redo),
            why_not="" if view.redo else "Nothing has been undone.",
        ),
        Button("Invite", opens("invite"), note=reach or here or "phones can join"),
    )


def _moves(taking_turns: bool) -> Buttons:
    end = Button("End and clear", do("scene end", clear=True))
    return row(
        Button("Ask for a roll", opens("request")),
        end if taking_turns else Button("Add an NPC", opens("npc")),
    )


def _knock(sitting: Sitting) -> Choice | None:
    waiting = access.waiting(sitting.visitor.live.entrance.knocks, sitting.view.seats)
    if not waiting:
        return None
    name, code = waiting[0].name, waiting[0].code
    wish = f"for {name}'s seat" if waiting[0].seat else f"to join as {name}"
    admit = Button(f"Let {name} in", do("admit", code=code, admit=True), "main")
    buttons = [Buttons([admit], "stack"), row(Button("Turn away", do("admit", code=code)))]
    return Choice(
        f"knock {code}", (f"Someone asks {wish}",), buttons, f"Their code is {code}", wanted=True
    )
