"""An evening in brief, as one seat saw it: its story, and how things stood at its end."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from sixes.engine.game import Memory
from sixes.engine.seat import GM, SCREEN
from sixes.engine.view import AnyView
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned, each
from sixes.table.entries import AnyState
from sixes.table.log import marks
from sixes.table.sight import PUBLIC
from sixes.table.table import Table
from sixes.text import counted

_SECRET = Toned("Secret: ", "bad")


class _Recalled(NamedTuple):
    memory: Memory
    secret: bool


def recap(table: Table, seat: int = GM.id, evening: int | None = None) -> list[Line]:
    """The last evening, or the one with this number. What the table did not hear is marked."""
    endings = (0, *table.state.evenings)
    if len(endings) == 1:
        raise Illegal("No evening has ended yet.", WayOut("The GM marks one", "evening end"))
    number = evening or len(endings) - 1
    if number >= len(endings):
        raise Illegal(f"Only {counted(len(endings) - 1, 'evening has', 'evenings have')} ended.")
    began, ended = endings[number - 1 : number + 1]
    recalled = _recalled(table, seat, began + 1, ended)
    story = list(_told([one for one in recalled if one.memory.line]))
    standing = list(_as_things_stand(table, seat, table.history.at(ended), recalled))
    if standing:
        story += [(), (Toned("As things stand", "strong"),), *standing]
    title = "Last evening" if number == len(endings) - 1 else f"Evening {number}"
    return [(Toned(title, "strong"),), *(story or [("It was a quiet one.",)])]


def on_reopening(table: Table, seat: int = GM.id) -> list[Line]:
    """The recap and a blank line, for as long as nothing has been played since."""
    return [*recap(table, seat), ()] if table.state.resting else []


def _recalled(table: Table, seat: int, first: int, last: int) -> list[_Recalled]:
    sight = table.sight(seat)
    by_topic: dict[Hashable, _Recalled] = {}
    for action in table.actions(first, last):
        undone, _ = marks(action)
        for event in () if undone else (event for entry in action for event in entry.events):
            if own := sight.memory(event):
                # The table's own version is the one that is safe to read aloud.
                public = PUBLIC.memory(event)
                topic = own.topic or object()
                by_topic.pop(topic, None)
                by_topic[topic] = _Recalled(public or own, secret=public is None)
    return list(by_topic.values())


def _told(story: list[_Recalled]) -> Iterator[Line]:
    """What befell several in a row is said once."""

    def fate(recalled: _Recalled) -> object:
        shared = recalled.memory.shared
        return (shared[1], recalled.secret) if shared else object()

    for _, alike in groupby(story, fate):
        (first, secret), *others = alike
        line = first.line
        if first.shared and others:
            people = [first.shared[0], *(o.memory.shared[0] for o in others if o.memory.shared)]
            line = (*each(people), first.shared[1])
        yield (_SECRET, *line) if secret else line


def _as_things_stand(
    table: Table, seat: int, state: AnyState, recalled: list[_Recalled]
) -> Iterator[Line]:
    gained: dict[str, set[str]] = defaultdict(set)
    for key, name in filter(None, (one.memory.gain for one in recalled if not one.secret)):
        if owner := state.game.characters.get(key):
            gained[owner.name].add(name)
    public = _standing(table.view(SCREEN.id, state), gained)
    yield from public.values()
    if seat == GM.id:
        secret = _standing(table.view(seat, state), gained)
        yield from ((_SECRET, *line) for topic, line in secret.items() if topic not in public)


def _standing(view: AnyView, gained: Mapping[str, set[str]]) -> dict[Hashable, Line]:
    """Each character's wounds, conditions and gains, and whatever is still running."""
    board = view.system.board
    lines: dict[Hashable, Line] = {}
    for character in view.game.characters.values():
        notes = [
            *board.standing(character, gained[character.name]),
            *map(str, character.conditions),
        ]
        if notes and character.stage != "off":
            lines["character", character.name] = (character.who, f": {', '.join(notes)}.")
    return lines | {("running", name): line for name, line in board.unfinished(view.game).items()}
