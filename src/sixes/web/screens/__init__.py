"""What the GM's, a player's and the shared screen are made of. A part comes before those in it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sixes.engine.encounters import prepared
from sixes.story import plain
from sixes.table import access
from sixes.table.view import View
from sixes.web.parts import Knobs, Part, part
from sixes.web.room import Room
from sixes.web.screens import log, vangogh, vital

_PROMPTS_SHOWN = 4
_GAMES = {"vital": vital, "vangogh": vangogh}


def parts(role: str, view: View, room: Room, knobs: Knobs) -> Iterator[Part]:
    key, gm, characters = view.system.key, view.seat.is_gm, view.game.characters
    focus = _focus(view, knobs)
    yield part("recap", "table.recap", knobs.recap)
    yield _asks(view, focus, knobs)
    yield part("cast", "table.cast", tuple(characters), role)
    players = {held: seat.name for seat in view.seats.values() for held in seat.characters}
    for number, character in characters.items():
        chosen = character is focus if view.seat.holds(number) else None
        yield part(f"c{number}", f"{key}.card", character, players.get(number), chosen)
    yield from _GAMES[key].scene(view, view.game, focus)
    yield from log.parts(role, view, room, knobs)
    if role == "screen":
        return
    yield from _GAMES[key].sheet(view, view.game, focus, knobs)
    yield part("settings", "table.settings", view.seat.rolls)
    yield part("builder", f"builder.{key}", knobs.form("builder"), gm)
    if gm:
        yield from _for_the_gm(view, room, focus, knobs)
    else:
        free = [c for c in characters.values() if not c.npc and c.id not in players]
        yield part("welcome", "table.welcome", [(c.name, c.description) for c in free], bool(focus))
        yield part(
            "manage", "table.own", focus and (focus.id, focus.name, focus.description), knobs.home
        )


def _for_the_gm(view: View, room: Room, focus: Any, knobs: Knobs) -> Iterator[Part]:
    key, seats = view.system.key, view.seats
    encounters = {name: [c.name for c in cast] for name, cast in prepared(view.game).items()}
    waiting = [c.name for c in view.game.characters.values() if c.stage == "off"]
    players = [seat.name for seat in seats.values() if not seat.is_gm]
    yield part("rewind", "table.rewind", view.undo, view.redo, opening=partial(_first_line, room))
    yield part("invitation", "table.invitation", knobs.links, seats)
    yield part("knocks", "table.knocks", access.waiting(room.door.knocks, seats))
    yield part("reach", "table.reach", knobs.links and knobs.links.shared)
    yield part("forecast", "table.forecast", knobs.forecast if view.game.in_scene else None)
    yield part("encounters", "table.encounters", encounters, waiting, key)
    yield part(
        "manage", f"{key}.manage", focus, players, knobs.links and knobs.links.games, knobs.home
    )
    yield _GAMES[key].tools(view.game)


def _first_line(room: Room, action: int) -> str:
    entries = room.story.actions.get(action)
    lines = room.table.tell(entries[0]) if entries else []
    return plain(lines[0]) if lines else ""


def _focus(view: View, knobs: Knobs) -> Any:
    """The character whose sheet shows. It follows the turn, until someone taps another."""
    characters, scene = view.game.characters, getattr(view.game, "scene", None)
    turn = scene and scene.current
    if turn and turn != knobs.turn and view.seat.holds(turn):
        knobs.focus = turn
    knobs.turn = turn
    held = (key for key in (knobs.focus, *characters) if key in characters and view.seat.holds(key))
    return characters.get(next(held, 0))


def _asks(view: View, focus: Any, knobs: Knobs) -> Part:
    """A few prompts at a time, those of the character in focus first."""
    own = [question for question in view.questions if question.options]
    if len(own) > _PROMPTS_SHOWN and focus:
        own.sort(key=lambda question: question.who != focus.id)
    shown, more = own[:_PROMPTS_SHOWN], len(own[_PROMPTS_SHOWN:])
    others = [question.line for question in view.questions if not question.options]
    waiting = others and (others[0], len(others) - 1)
    characters = filter(None, (view.game.characters.get(question.who) for question in shown))
    asked = {c.id: (c.name, getattr(c, "advantage", 0)) for c in characters}
    filled = {question.id: list(knobs.form(f"answer{question.id}").values) for question in shown}
    key, form, gm = view.system.key, knobs.form("asks"), view.seat.is_gm
    return part("asks", "table.asks", shown, more, waiting, key, asked, form, filled, gm)
