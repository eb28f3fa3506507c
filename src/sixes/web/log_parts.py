"""The latest chapters of the log, newest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat

from sixes.engine.view import AnyView
from sixes.screens.parts import PagePart, part
from sixes.story import Line
from sixes.table.log import Action, Chapter, as_heard, chapter
from sixes.table.sight import Sight
from sixes.web.live_game import LiveGame
from sixes.web.screen_state import ScreenState

_PARTS_IN_A_PIECE = 80
_CHAPTERS = {"gm": 30, "player": 20, "screen": 6}


def parts(role: str, view: AnyView, live: LiveGame, screen: ScreenState) -> Iterator[PagePart]:
    """A chapter is told again only when it has grown."""
    sight, before, screen.log = Sight(view.seat), screen.log, {}
    actions: Iterable[Action] = live.log.actions.values()
    if any(action[0].answers for action in actions):
        actions = as_heard(actions, sight)
    shown, sharing = [], Counter[int]()
    for action in actions:
        key = action[0].number, len(action)
        told = screen.log[key] = before[key] if key in before else chapter(action, sight)
        if told:
            # A player's private chapters share the number of the public one before them.
            sharing[told.action] += 1
            shown.append((f"a{told.action}-{sharing[told.action]}", told))
    newest = shown[: -_CHAPTERS[role] - 1 : -1]
    yield part("log", "table.log", [name for name, _ in newest])
    for name, told in newest:
        yield from _chapter(name, told)


def _chapter(name: str, told: Chapter) -> Iterator[PagePart]:
    """A long one comes in pieces, so that one more answer does not send all of it again."""
    if sum(map(len, told.lines)) <= _PARTS_IN_A_PIECE:
        yield part(name, "table.chapter", told)
        return
    pieces, size = list[list[Line]](), _PARTS_IN_A_PIECE
    for line in told.lines:
        if size >= _PARTS_IN_A_PIECE:
            pieces.append([])
            size = 0
        pieces[-1].append(line)
        size += len(line)
    names = [f"{name}.{index}" for index in range(len(pieces))]
    yield part(name, "table.chapter", told._replace(lines=[]), names)
    yield from map(part, names, repeat("table.lines"), pieces)
