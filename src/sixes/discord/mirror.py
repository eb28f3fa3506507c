"""Keeping a channel up with its game. A channel sees what the shared screen sees."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import discord

from sixes.discord import buttons, text
from sixes.discord.buttons import Button
from sixes.discord.seats import Sitting, Tables
from sixes.engine.seat import SCREEN
from sixes.refusal import StoreFault
from sixes.store.channels import Channel
from sixes.table.recap import on_reopening

RETRY = 20.0
_BACKLOG = 50
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_log = logging.getLogger(__name__)


class _News(NamedTuple):
    channel: Channel
    """As it will stand once this is posted."""
    messages: list[str]
    buttons: list[Button]
    scene: str


class Mirror:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client, self._tables, self._store = client, tables, tables.store
        self._running: dict[int | None, asyncio.Task[None]] = {}
        self._stirred: set[int | None] = set()
        self._scenes: dict[int, tuple[int, str]] = {}
        self.failing: set[int] = set()

    def stir(self, channel: int | None = None) -> None:
        """A channel may have fallen behind, or with None, any may have."""
        self._stirred.add(channel)
        if channel not in self._running and not self._client.is_closed():
            self._running[channel] = asyncio.create_task(self._keep_up(channel))

    async def _keep_up(self, channel: int | None) -> None:
        try:
            while channel in self._stirred:
                self._stirred.remove(channel)
                await (self._find_behind() if channel is None else self._catch_up(channel))
        except (discord.HTTPException, aiohttp.ClientError, OSError, StoreFault) as error:
            if channel and getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
                with suppress(StoreFault):
                    await asyncio.to_thread(self._store.channels.unbind, channel)
                return
            if channel and channel not in self.failing:
                self.failing.add(channel)
                _log.warning("Cannot post in channel %s (%s). Trying on.", channel, error)
            asyncio.get_running_loop().call_later(RETRY, self.stir, channel)
        finally:
            del self._running[channel]

    async def _find_behind(self) -> None:
        for channel in await asyncio.to_thread(self._store.channels.behind):
            if channel not in self.failing:
                self.stir(channel)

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
        if (news := await asyncio.to_thread(self._news, key)) is None:
            return
        room, channel = self._client.get_partial_messageable(key), news.channel
        for index, message in enumerate(news.messages, 1):
            view = buttons.drawn(news.buttons if index == len(news.messages) else [])
            await room.send(message, view=view, suppress_embeds=True)
        # Marked only now, so that a failure repeats a line and never loses one.
        await asyncio.to_thread(self._store.channels.update, channel)
        if self._scenes.get(key) != (channel.scene, news.scene):
            self._scenes[key] = await self._show_scene(room, channel, news.scene), news.scene
        self.failing.discard(key)

    async def _show_scene(
        self, room: discord.PartialMessageable, channel: Channel, scene: str
    ) -> int:
        if channel.scene:
            try:
                await room.get_partial_message(channel.scene).edit(content=scene)
                return channel.scene
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
        message = await room.send(scene, view=buttons.drawn([buttons.mine(channel.game)]))
        await asyncio.to_thread(self._store.channels.update, channel._replace(scene=message.id))
        return message.id
