"""The end of the story as one seat reads it, a line for each deed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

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


class Story:
    """An action is told again only when it has grown, and once for all who hear it alike."""

    def __init__(self, tell: Teller) -> None:
        self._tell = tell
        self._told: dict[Hashable, list[StoryLine]] = {}
        self._named: dict[Hashable, list[StoryLine]] = {}

    def lines(
        self, actions: Iterable[Action], sight: Sight, shared: dict[Hashable, list[StoryLine]]
    ) -> list[StoryLine]:
        if any(action[0].answers for action in actions):
            actions = as_heard(actions, sight)
        return list(self._each_line(actions, sight, shared))[-LINES_SHOWN:]

    def _each_line(
        self, actions: Iterable[Action], sight: Sight, shared: dict[Hashable, list[StoryLine]]
    ) -> Iterator[StoryLine]:
        told, named, self._told, self._named = self._told, self._named, {}, {}
        sharing, last_at = Counter[int](), 0
        for action in actions:
            first = action[0]
            key = first.number, action[-1].number, len(action)
            lines = self._told[key] = (
                told[key] if key in told else self._tell_once(action, sight, shared)
            )
            if not lines:
                continue
            # A player's private actions share the number of the public one before them.
            number = first.action if sight.seat.is_gm else first.public_number
            sharing[number] += 1
            name = f"a{number}-{sharing[number]}"
            at = first.at if first.at - last_at > _A_PAUSE else 0
            last_at, place = action[-1].at, (key, name, at)
            self._named[place] = named.get(place) or _with_ids(lines, name, at)
            yield from self._named[place]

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
