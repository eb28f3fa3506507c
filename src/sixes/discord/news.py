"""What a channel has yet to be told, and who is wanted. All of this reads the store."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sixes.adventure.events import Went
from sixes.discord import buttons, text
from sixes.discord.buttons import Button
from sixes.discord.offers import waited_for
from sixes.discord.seats import Sitting, Tables
from sixes.engine.seat import SCREEN
from sixes.engine.seating import Said
from sixes.engine.view import AnyView
from sixes.store.channels import Channel
from sixes.story import Line, Picture
from sixes.table.entries import AnyEntry
from sixes.table.pictures import picture_for
from sixes.table.recap import on_reopening
from sixes.table.table import Table

_BACKLOG, _MOST_PICTURES = 50, 4


class Call(NamedTuple):
    """Someone is wanted. They are told once for each reason."""

    user: int
    reason: str


class Letter(NamedTuple):
    """For one person's eyes."""

    call: Call
    messages: list[str]
    buttons: list[Button]


class Turn(NamedTuple):
    name: tuple[object, ...]
    portrait: bytes | None


class News(NamedTuple):
    channel: Channel
    """As it will stand once this is posted."""
    messages: list[str]
    whose_move: str
    buttons: list[Button]
    calls: list[Call]
    letters: list[Letter]
    pictures: list[bytes]
    turn: Turn | None
    follows_on: bool
    """Whether it only answers what was asked before."""
    stands_alone: bool
    """Whether it must have a new message, as speech must."""
    scene: str


def news_for(tables: Tables, key: int) -> News | None:
    channel = tables.store.channels.get(key)
    if channel is None or (table := tables.of_game(channel.game)) is None:
        return None
    last, users = table.state.number, tables.users_at(table)
    heard: deque[tuple[AnyEntry, list[Line]]] = deque(maxlen=_BACKLOG + 1)
    whispers: deque[Letter] = deque(maxlen=_BACKLOG)
    for entry in table.history.entries(channel.posted, last):
        whispers += _whispers(table, entry, users)
        if told := table.tell(entry, SCREEN.id):
            heard.append((entry, told))
    if len(heard) > _BACKLOG:
        heard[0] = heard[0][0], [("More happened before this. See: /log",)]
    lines = [line for _, told in heard for line in told]
    events = [event for entry, _ in heard for event in entry.events if event.audience == "public"]
    view = Sitting(table, SCREEN.id).view()
    just_ended = any(number > channel.posted for number in table.state.evenings[-1:])
    recap = on_reopening(table, SCREEN.id) if just_ended else []
    return News(
        channel._replace(posted=last),
        text.messages([*lines, *recap]) if lines else [],
        text.clipped("\n".join(text.messages(view.whose_move()[:10])[:1]), 1_500),
        buttons.for_the_channel(table, view),
        [Call(user, why) for seat, why in waited_for(table, view) for user in users.get(seat, ())],
        [*whispers, *_private_prompts(table, view, users)],
        _pictures(table, view, lines, any(isinstance(event, Went) for event in events)),
        _turn(table, view),
        all(entry.answers for entry, _ in heard),
        any(isinstance(event, Said) for event in events),
        _scene(view),
    )


def _scene(view: AnyView) -> str:
    scene, *more = text.pictures(view.draw(scene_first=True))
    return f"{scene}The rest is in /show." if more else scene


def _turn(table: Table, view: AnyView) -> Turn | None:
    running = table.folder.screens.running(view.game)
    if not (running and running.current):
        return None
    character = view.game.characters[running.current]
    portrait = picture_for(table, SCREEN.id, character.portrait, "small")
    return Turn((view.game.bookmark.scene, running.heading, character.name), portrait)


def _pictures(table: Table, view: AnyView, lines: Sequence[Line], went: bool) -> list[bytes]:
    files = [view.game.bookmark.backdrop] if went else []
    files += [part.file for line in lines for part in line if isinstance(part, Picture)]
    found = (picture_for(table, SCREEN.id, file, "medium") for file in files[-_MOST_PICTURES:])
    return list(filter(None, found))


def _whispers(table: Table, entry: AnyEntry, users: dict[int, list[int]]) -> Iterator[Letter]:
    for said in (event for event in entry.events if isinstance(event, Said) and event.to):
        for seat in table.state.seats.values():
            if seat.name == said.to != said.speaker and (lines := table.tell(entry, seat.id)):
                for user in users.get(seat.id, ()):
                    yield Letter(Call(user, f"whisper {entry.number}"), text.messages(lines), [])


def _private_prompts(
    table: Table, screen: AnyView, users: dict[int, list[int]]
) -> Iterator[Letter]:
    public = {question.id for question in screen.questions}
    if len(public) == len(table.state.game.prompts):
        return
    for seat in (seat for seat in table.state.seats.values() if seat.characters):
        view = table.view(seat.id)
        for question in (one for one in view.questions if one.options and one.id not in public):
            offered = buttons.for_a_prompt(table, view, question)
            for user in users.get(seat.id, ()):
                call = Call(user, f"prompt {question.id}")
                yield Letter(call, text.messages([question.line]), offered)
