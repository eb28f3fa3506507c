"""The log as a story: one chapter for each action, as one seat may read it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sixes.engine.game import Event
from sixes.story import Line, plain
from sixes.table.record import Entry
from sixes.table.sight import Sight
from sixes.table.undo import Undone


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


def chapter(entries: list[Entry[Event]], sight: Sight, memorable: bool = False) -> Chapter | None:
    """An action that a seat did not see is not there, and so neither is its undo."""
    events = [e for entry in entries for e in entry.events if not memorable or e.memorable()]
    lines = sight.lines(events)
    if not lines:
        return None
    rewinds = [isinstance(entry.events[0], Undone) for entry in entries if entry.rewinds]
    secret = bool(sight.lines(event for event in events if event.audience != "public"))
    first = entries[0]
    return Chapter(
        first.action,
        first.at,
        first.by,
        lines,
        rewinds[-1:] == [True],
        rewinds[-1:] == [False],
        secret,
    )


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_~|<>\[\]#&])", r"\\\1", text)


def as_markdown(name: str, chapters: Iterable[Chapter]) -> Iterator[str]:
    yield f"# {escape_markdown(name)}\n\n"
    for told in chapters:
        strike = "~~" if told.undone else ""
        lines = [f"{strike}{escape_markdown(plain(line))}{strike}" for line in told.lines]
        remark = f" *({told.remark})*" if told.remark else ""
        yield "- " + "  \n  ".join(lines) + remark + "\n"
