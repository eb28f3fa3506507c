"""Keeping a channel up with its game. A channel sees what the shared screen sees."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from sixes.discord import posts
from sixes.discord.errands import Errands
from sixes.discord.news import News, news_for
from sixes.discord.rooms import Rooms
from sixes.discord.scenes import Scenes
from sixes.discord.seats import Tables

_REFUSED = "Discord refused a message here. See: /log"
_UNKNOWN_CHANNEL = 10003


class Mirror:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client, self._tables, self._store = client, tables, tables.store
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
        self._begun: dict[int, News] = {}
        """What remains of news that is partly posted."""
        self._told: defaultdict[int, posts.Told] = defaultdict(posts.Told)
        self._tidying: Errands[int] = Errands(client, self._take_buttons_off, "tidy channel {}")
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

    async def _catch_up(self, key: int) -> None:
        if begun := self._begun.get(key):
            now = await asyncio.to_thread(self._store.channels.get, key)
            # Unless the game has left the channel since, or has been brought to it afresh.
            if now and now.game == begun.channel.game and now.posted < begun.channel.posted:
                await self._post(begun)
            self._begun.pop(key, None)
        if news := await asyncio.to_thread(news_for, self._tables, key):
            await self._post(news)

    async def _post(self, news: News) -> None:
        key, told = news.channel.id, self._told[news.channel.id]
        if news.messages and not await posts.add_to_the_latest(self._rooms, told, news):
            await self._post_anew(news)
        if news.messages:
            # Only the reasons that still hold are remembered.
            told.called = {
                *news.calls,
                *(one.call for one in news.letters if one.call in told.called),
            }
        self._begun[key] = news._replace(messages=[])
        for letter in news.letters:
            if letter.call not in told.called:
                try:
                    await posts.deliver(self._rooms, news, letter)
                except discord.HTTPException as error:
                    await self._rooms.pass_over(news.channel, error, "")
                told.called.add(letter.call)
        # Marked only now, so that a restart repeats a line and never loses one.
        await self._rooms.mark(news.channel, posted=news.channel.posted)
        self._begun.pop(key, None)
        self._scenes.want(news.channel, news.scene)
        self._edits.stir(key)
        self._tidying.stir(key)

    async def _post_anew(self, news: News) -> None:
        key, room = news.channel.id, self._rooms.room(news.channel)
        for index, message in enumerate(news.messages, 1):
            try:
                if index < len(news.messages):
                    await room.send(message, suppress_embeds=True)
                else:
                    await posts.post_the_last(self._rooms, self._told[key], news, message)
            except discord.HTTPException as error:
                await self._rooms.pass_over(news.channel, error, _REFUSED)
            self._begun[key] = news._replace(messages=news.messages[index:], stands_alone=True)
            self._scenes.note_a_post(key)

    async def _take_buttons_off(self, key: int) -> None:
        """A button that stays does nothing when it is pressed, so this is tried only once."""
        room, spent = self._client.get_partial_messageable(key), self._told[key].spent
        while spent:
            with suppress(discord.HTTPException):
                await room.get_partial_message(spent.pop()).edit(view=None)
