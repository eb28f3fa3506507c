"""The latest chapters of the log, newest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat

from sixes.story import Line
from sixes.table.log import Action, Chapter, as_heard, chapter
from sixes.table.sight import Sight
from sixes.table.view import View
from sixes.web.parts import Knobs, Part, part
from sixes.web.room import Room

_PARTS_IN_A_PIECE = 80
_CHAPTERS = {"gm": 30, "player": 20, "screen": 6}


def parts(role: str, view: View, room: Room, knobs: Knobs) -> Iterator[Part]:
    """A chapter is told again only when it has grown."""
    sight, before, knobs.log = Sight(view.seat), knobs.log, {}
    actions: Iterable[Action] = room.story.actions.values()
    if any(action[0].answers for action in actions):
        actions = as_heard(actions, sight)
    shown, sharing = [], Counter[int]()
    for action in actions:
        key = action[0].number, len(action)
        told = knobs.log[key] = before[key] if key in before else chapter(action, sight)
        if told:
            # A player's private chapters share the number of the public one before them.
            sharing[told.action] += 1
            shown.append((f"a{told.action}-{sharing[told.action]}", told))
    newest = shown[: -_CHAPTERS[role] - 1 : -1]
    yield part("log", "table.log", [name for name, _ in newest])
    for name, told in newest:
        yield from _chapter(name, told)


def _chapter(name: str, told: Chapter) -> Iterator[Part]:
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
