"""What the GM's, a player's and the shared screen are made of. A part comes before those in it."""

from collections.abc import Iterator
from functools import partial

from sixes.engine.character import Character
from sixes.engine.encounters import prepared
from sixes.engine.view import AnyView
from sixes.games import GAMES
from sixes.screens.parts import Choices, PagePart, part
from sixes.story import plain
from sixes.table import access
from sixes.web import log_parts
from sixes.web.live_game import LiveGame
from sixes.web.screen_state import ScreenState

_PROMPTS_SHOWN = 4


def parts(role: str, view: AnyView, live: LiveGame, screen: ScreenState) -> Iterator[PagePart]:
    key, gm, characters = view.system.key, view.seat.is_gm, view.game.characters
    own = live.table.folder.screens
    focus = _focus(view, own.whose_turn(view.game), screen)
    choices = Choices(focus.id if focus else 0, screen.forms)
    yield part("recap", "table.recap", screen.recap)
    yield _asks(view, focus, screen)
    yield part("cast", "table.cast", tuple(characters), role)
    players = {held: seat.name for seat in view.seats.values() for held in seat.characters}
    for number, character in characters.items():
        chosen = character is focus if view.seat.holds(number) else None
        yield part(f"c{number}", f"{key}/character.card", character, players.get(number), chosen)
    yield from own.scene(view, choices)
    yield from log_parts.parts(role, view, live, screen)
    if role == "screen":
        return
    yield from own.sheet(view, choices)
    yield part("settings", "table.settings", view.seat.rolls)
    yield part("builder", f"{key}/builder.builder", screen.form("builder"), gm)
    if gm:
        yield from _for_the_gm(view, live, focus, screen)
    else:
        free = [c for c in characters.values() if not c.npc and c.id not in players]
        yield part("welcome", "table.welcome", [(c.name, c.description) for c in free], bool(focus))
        yield part(
            "manage", "table.own", focus and (focus.id, focus.name, focus.description), screen.home
        )


def _for_the_gm(
    view: AnyView, live: LiveGame, focus: Character | None, screen: ScreenState
) -> Iterator[PagePart]:
    key, seats = view.system.key, view.seats
    encounters = {name: [c.name for c in cast] for name, cast in prepared(view.game).items()}
    waiting = [c.name for c in view.game.characters.values() if c.stage == "off"]
    players = [seat.name for seat in seats.values() if not seat.is_gm]
    yield part("rewind", "table.rewind", view.undo, view.redo, opening=partial(_first_line, live))
    yield part("invitation", "table.invitation", screen.links, seats)
    yield part("knocks", "table.knocks", access.waiting(live.entrance.knocks, seats))
    yield part("reach", "table.reach", screen.links and screen.links.shared)
    yield part("forecast", "table.forecast", screen.forecast if view.game.in_scene else None)
    yield part("encounters", "table.encounters", encounters, waiting, key)
    yield part(
        "manage",
        f"{key}/character.manage",
        focus,
        players,
        screen.links and screen.links.games,
        screen.home,
    )
    yield live.table.folder.screens.tools(view.game)


def _first_line(live: LiveGame, action: int) -> str:
    entries = live.log.actions.get(action)
    lines = live.table.tell(entries[0]) if entries else []
    return plain(lines[0]) if lines else ""


def _focus(view: AnyView, turn: int | None, screen: ScreenState) -> Character | None:
    """The character whose sheet shows. It follows the turn, until someone taps another."""
    characters = view.game.characters
    if turn and turn != screen.turn and view.seat.holds(turn):
        screen.focus = turn
    screen.turn = turn
    held = (
        key for key in (screen.focus, *characters) if key in characters and view.seat.holds(key)
    )
    return characters.get(next(held, 0))


def _asks(view: AnyView, focus: Character | None, screen: ScreenState) -> PagePart:
    """A few prompts at a time, those of the character in focus first."""
    own = [question for question in view.questions if question.options]
    if len(own) > _PROMPTS_SHOWN and focus:
        own.sort(key=lambda question: question.who != focus.id)
    shown, more = own[:_PROMPTS_SHOWN], len(own[_PROMPTS_SHOWN:])
    others = [question.line for question in view.questions if not question.options]
    waiting = others and (others[0], len(others) - 1)
    key, answers = view.system.key, GAMES[view.system.key].offers.answers
    prompts = [
        (question, list(answers(view, question, screen.form(f"answer{question.id}").values)))
        for question in shown
    ]
    return part(
        "asks", "table.asks", prompts, more, waiting, key, screen.form("asks"), view.seat.is_gm
    )
