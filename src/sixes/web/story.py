"""The end of the story as one seat reads it, a line for each deed."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from sixes.screens.deeds import Heard, Teller, deeds_of
from sixes.screens.spotlight import StoryLine
from sixes.table.log import Action, as_heard, events_for, marks
from sixes.table.sight import PUBLIC, Sight

LINES_SHOWN = 60
_A_PAUSE = 30 * 60


def lines_of(action: Action, sight: Sight, tell: Teller) -> list[StoryLine]:
    heard = [Heard(e, lines) for e in events_for(action, sight) if (lines := sight.lines([e]))]
    undone, redone = marks(action)
    remark = "undone" if undone else "undone, then redone" if redone else ""
    return [
        StoryLine("", deed, remark, undone, secret)
        for secret, run in groupby(heard, lambda one: _is_secret(one, sight))
        for deed in deeds_of(list(run), tell)
    ]


def _is_secret(heard: Heard, sight: Sight) -> bool:
    """Whether the table at large gets none of it."""
    if heard.event.audience != "public":
        return True
    return sight.seat.is_gm and not any(PUBLIC.each_line([heard.event]))


class _Placed(NamedTuple):
    action: Action
    lines: list[StoryLine]
    place: tuple[int, int]
    """Its number, and which it is of those: private actions share that of the last public one."""


class Story:
    """An action is told again only when it has grown, and once for all who hear it alike."""

    def __init__(self, tell: Teller) -> None:
        self._tell = tell
        self._placed: dict[int, _Placed] = {}

    def lines(
        self, actions: Iterable[Action], sight: Sight, shared: dict[Hashable, list[StoryLine]]
    ) -> list[StoryLine]:
        if any(action[0].answers for action in actions):
            actions = as_heard(actions, sight)
        before, self._placed, last = self._placed, {}, None
        story: list[StoryLine] = []
        for action in actions:
            placed = before.get(action[0].number)
            if placed is None or placed.action != action or (last and last.place >= placed.place):
                placed = self._place(action, sight, last, self._tell_once(action, sight, shared))
            self._placed[action[0].number] = placed
            if placed.lines:
                story += placed.lines
                last = placed
        return story[-LINES_SHOWN:]

    @staticmethod
    def _place(
        action: Action, sight: Sight, last: _Placed | None, lines: list[StoryLine]
    ) -> _Placed:
        first = action[0]
        number = first.action if sight.seat.is_gm else first.public_number
        nth = last.place[1] + 1 if last and last.place[0] == number else 1
        at = first.at if last is None or first.at - last.action[-1].at > _A_PAUSE else 0
        return _Placed(action, _with_ids(lines, f"a{number}-{nth}", at), (number, nth))

    def _tell_once(
        self, action: Action, sight: Sight, shared: dict[Hashable, list[StoryLine]]
    ) -> list[StoryLine]:
        private = any(event.audience == "private" for entry in action for event in entry.events)
        hearer = sight.seat.id if private or sight.seat.is_gm else None
        key = hearer, tuple(entry.number for entry in action)
        if key not in shared:
            shared[key] = lines_of(action, sight, self._tell)
        return shared[key]


def _with_ids(lines: list[StoryLine], name: str, at: int) -> list[StoryLine]:
    return [replace(line, id=f"{name}-{n}", at=0 if n else at) for n, line in enumerate(lines)]
