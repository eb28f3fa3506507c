"""Keeping a channel up with its game. A channel sees what the shared screen sees."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from sixes.discord import buttons, text
from sixes.discord.buttons import Button
from sixes.discord.errands import Errands
from sixes.discord.rooms import Rooms
from sixes.discord.scenes import Scenes
from sixes.discord.seats import Sitting, Tables
from sixes.engine.seat import SCREEN
from sixes.store.channels import Channel
from sixes.table.recap import on_reopening

_BACKLOG = 50
_REFUSED = "Discord refused a message here. See: /log"
_UNKNOWN_CHANNEL = 10003


class _News(NamedTuple):
    channel: Channel
    """As it will stand once this is posted."""
    messages: list[str]
    buttons: list[Button]
    scene: str


class Mirror:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store
        self._rooms = Rooms(client, tables.store.channels)
        self._scenes = Scenes(self._rooms)
        self._search: Errands[None] = Errands(client, self._find_behind, "read the channels")
        self._posts: Errands[int] = Errands(
            client, partial(self._unless_deleted, self._catch_up), "post in channel {}"
        )
        # An errand of its own, since Discord can hold up an edit for long.
        self._edits: Errands[int] = Errands(
            client, partial(self._unless_deleted, self._scenes.show), "show the scene in channel {}"
        )
        self._begun: dict[int, _News] = {}
        """What remains of news that is partly posted."""
        self._barred: set[int] = set()

    def stir(self, channel: int | None = None) -> None:
        """A channel may have fallen behind, or with None, any may have."""
        if channel is None:
            self._search.stir(None)
        else:
            self._posts.stir(channel)

    def failing(self, channel: int) -> bool:
        return self._posts.failing(channel)

    def note_permission(self, channel: int, may_post: bool) -> None:
        """Only a change hurries a retry, since Discord can refuse a bot that seems permitted."""
        if not may_post:
            self._barred.add(channel)
        elif channel in self._barred:
            self._barred.remove(channel)
            self._posts.hurry(channel)
            self._edits.hurry(channel)

    async def _find_behind(self, _: None) -> None:
        for channel in await asyncio.to_thread(self._store.channels.behind):
            self.stir(channel)

    async def _unless_deleted(self, work: Callable[[int], Awaitable[None]], key: int) -> None:
        try:
            await work(key)
        except discord.NotFound as error:
            if error.code != _UNKNOWN_CHANNEL:
                raise
            await asyncio.to_thread(self._store.channels.unbind, key)

    def _news(self, key: int) -> _News | None:
        channel = self._store.channels.get(key)
        if channel is None or (table := self._tables.of_game(channel.game)) is None:
            return None
        last = table.state.number
        entries = table.history.entries(channel.posted, last)
        heard = deque(
            filter(None, (table.tell(entry, SCREEN.id) for entry in entries)), _BACKLOG + 1
        )
        if len(heard) > _BACKLOG:
            heard[0] = [("More happened before this. See: /log",)]
        lines = [line for told in heard for line in told]
        view = Sitting(table, SCREEN.id).view()
        scene, *more = text.pictures(view.draw(scene_first=True))
        if more:
            scene += "The rest is in /show."
        told = (
            text.messages([*lines, *on_reopening(table, SCREEN.id), *view.whose_move()])
            if lines
            else []
        )
        return _News(
            channel._replace(posted=last), told, buttons.for_the_channel(table, view), scene
        )

    async def _catch_up(self, key: int) -> None:
        if begun := self._begun.get(key):
            now = await asyncio.to_thread(self._store.channels.get, key)
            # Unless the game has left the channel since, or has been brought to it afresh.
            if now and now.game == begun.channel.game and now.posted < begun.channel.posted:
                await self._post(begun)
            self._begun.pop(key, None)
        if news := await asyncio.to_thread(self._news, key):
            await self._post(news)

    async def _post(self, news: _News) -> None:
        key, room = news.channel.id, self._rooms.room(news.channel)
        for index, message in enumerate(news.messages, 1):
            view = buttons.drawn(news.buttons if index == len(news.messages) else [])
            try:
                await room.send(message, view=view, suppress_embeds=True)
            except discord.HTTPException as error:
                await self._rooms.pass_over(news.channel, error, _REFUSED)
            self._begun[key] = news._replace(messages=news.messages[index:])
        # Marked only now, so that a restart repeats a line and never loses one.
        await self._rooms.mark(news.channel, posted=news.channel.posted)
        self._begun.pop(key, None)
        self._scenes.want(news.channel, news.scene)
        self._edits.stir(key)
