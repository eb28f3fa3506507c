"""The latest chapters of the log, newest first."""

from collections.abc import Iterator

from sixes.table.log import chapter
from sixes.table.sight import Sight
from sixes.table.view import View
from sixes.web.parts import Knobs, Part, part
from sixes.web.room import Room

_CHAPTERS = {"gm": 30, "player": 20, "screen": 6}


def parts(role: str, view: View, room: Room, knobs: Knobs) -> Iterator[Part]:
    """A chapter is told again only when it has grown, or the seat's characters have changed."""
    sight, before, knobs.log = Sight(view.seat), knobs.log, {}
    shown: list[Part] = []
    for action, entries in reversed(room.actions.items()):
        key = len(entries), view.seat.characters
        if action not in before or before[action][0] != key:
            told = chapter(list(entries), sight)
            before[action] = key, told and part(f"a{action}", "table.chapter", told)
        _, one = knobs.log[action] = before[action]
        if one and len(shown) < _CHAPTERS[role]:
            shown.append(one)
    yield part("log", "table.log", [one.id for one in shown])
    yield from shown
