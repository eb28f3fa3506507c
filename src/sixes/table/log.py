"""The log as a story: one chapter for each action, as one seat may read it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sixes.engine.game import Event, Prompt
from sixes.story import Line, Who, plain
from sixes.table.entries import AnyEntry
from sixes.table.sight import Sight, mentioned
from sixes.table.undo import Undone

_MOST_CHAT_BETWEEN = 200


class Chapter(NamedTuple):
    action: int
    at: int
    by: str
    lines: list[Line]
    undone: bool = False
    redone: bool = False
    secret: bool = False
    """Whether some of it was kept from the table."""

    @property
    def remark(self) -> str:
        marks = {"undone": self.undone, "undone, then redone": self.redone, "secret": self.secret}
        return ", ".join(mark for mark, holds in marks.items() if holds)

    def facts(self) -> dict[str, object]:
        facts = self._asdict()
        facts["text"] = list(map(plain, facts.pop("lines")))
        return facts


Action: TypeAlias = Sequence[AnyEntry]
"""An action's first entry, with its answers, undos and redos."""


def marks(action: Action) -> tuple[bool, bool]:
    """Whether it stands undone, and whether it was undone and then redone."""
    undos = [isinstance(entry.events[0], Undone) for entry in action if entry.rewinds]
    return undos[-1:] == [True], undos[-1:] == [False]


def events_for(action: Action, sight: Sight) -> list[Event]:
    """What there is to tell a seat of, so far as it hears each."""
    events = [event for entry in action for event in entry.events]
    return _concealed(events) if marks(action)[0] and not sight.seat.is_gm else events


def chapter(action: Action, sight: Sight) -> Chapter | None:
    """An action that a seat did not see is not there, and so neither is its undo."""
    events, (undone, redone) = events_for(action, sight), marks(action)
    lines = sight.lines(events)
    if not lines:
        return None
    secret = any(sight.each_line(event for event in events if event.audience != "public"))
    first = action[0]
    number = first.action if sight.seat.is_gm else first.public_number
    return Chapter(number, first.at, first.by, lines, undone, redone, secret)


def _concealed(events: list[Event]) -> list[Event]:
    """An undone action without what it revealed, and without all that names whom it revealed."""
    if not all(event.conceals for event in events if isinstance(event, Undone)):
        return events
    revealed = {who.id for event in events if isinstance(who := event.reveals(), Who)}
    return [
        event
        for event in events
        if not event.reveals() and revealed.isdisjoint(who.id for who in mentioned(event))
    ]


def as_heard(actions: Iterable[Action], sight: Sight) -> Iterator[Action]:
    """The actions as one seat heard them.

    A secret action parts an answer from the action that asked for it. To those who did not hear
    that secret the two are still one, or the parting would give it away.
    """
    if sight.seat.is_gm:
        yield from actions
        return
    held: list[Action] = []
    for action in actions:
        events = action[0].events
        if held and _continues(action, held[0]):
            held[0] = [*held[0], *action]
        elif not any(sight.each_line(event for entry in action for event in entry.events)):
            continue
        elif held and not any(event.undoable for event in events):
            held.append(action)
        else:
            yield from held
            held = [action]
        if len(held) > _MOST_CHAT_BETWEEN:
            yield from held
            held = []
    yield from held


def _continues(answer: Action, asking: Action) -> bool:
    if not answer[0].answers or marks(answer) != marks(asking):
        return False
    events = (event for entry in asking for event in entry.events)
    return {event.id for event in events if isinstance(event, Prompt)} >= set(answer[0].answers)


def chapters(actions: Iterable[Action], sight: Sight) -> Iterator[Chapter]:
    return filter(None, (chapter(action, sight) for action in as_heard(actions, sight)))


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_~|<>\[\]#&])", r"\\\1", text)


def as_markdown(name: str, chapters: Iterable[Chapter]) -> Iterator[str]:
    yield f"# {escape_markdown(name)}\n\n"
    for told in chapters:
        strike = "~~" if told.undone else ""
        lines = [f"{strike}{escape_markdown(plain(line))}{strike}" for line in told.lines]
        remark = f" *({told.remark})*" if told.remark else ""
        yield "- " + "  \n  ".join(lines) + remark + "\n"
