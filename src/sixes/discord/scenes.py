"""The one message in a channel that shows the scene."""

import asyncio
from collections import Counter
from contextlib import suppress

import discord

from sixes.discord import buttons
from sixes.discord.rooms import Rooms
from sixes.store.channels import Channel

_UNKNOWN_MESSAGE, _TOO_MANY_EDITS = 10008, 30046
_MOST_POSTS_BELOW = 10
_REFUSED = "Discord refused the scene message. See: /show"


class Scenes:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._wanted: dict[int, tuple[int, str]] = {}
        """For each channel, a game and its latest scene."""
        self._shown: dict[int, tuple[int, str]] = {}
        """For each channel, a message and its content."""
        self._refused: dict[int, tuple[int, str]] = {}

        self._posts_below = Counter[int]()

    def note_a_post(self, key: int) -> None:
        self._posts_below[key] += 1

    def want(self, channel: Channel, scene: str) -> None:
        self._wanted[channel.id] = channel.game, scene

    async def show(self, key: int) -> None:
        channel = await asyncio.to_thread(self._rooms.channels.get, key)
        game, scene = self._wanted[key]
        if not channel or channel.game != game:
            return
        as_it_is = (channel.scene, scene) == self._shown.get(key) and not self._buried(key)
        if as_it_is or (channel.scene, scene) == self._refused.get(key):
            return
        try:
            self._shown[key] = await self._edit_or_post(channel, scene), scene
            self._refused.pop(key, None)
        except discord.HTTPException as error:
            # Said once, since what was refused is likely to be in the next scene too.
            await self._rooms.pass_over(channel, error, "" if key in self._refused else _REFUSED)
            self._refused[key] = channel.scene, scene

    def _buried(self, key: int) -> bool:
        return self._posts_below[key] >= _MOST_POSTS_BELOW

    async def _edit_or_post(self, channel: Channel, scene: str) -> int:
        if not channel.scene:
            return await self._post(channel, scene)
        old = self._rooms.room(channel).get_partial_message(channel.scene)
        try:
            if not self._buried(channel.id):
                await old.edit(content=scene)
                return old.id
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return await self._post(channel, scene)
            if error.code != _TOO_MANY_EDITS:
                raise
        # A new one is at the foot, and free of the limit on edits to messages over an hour old.
        new = await self._post(channel, scene)
        with suppress(discord.HTTPException):
            await old.delete()
        return new

    async def _post(self, channel: Channel, scene: str) -> int:
        view = buttons.drawn([buttons.mine(channel.game)])
        message = await self._rooms.room(channel).send(scene, view=view)
        del self._posts_below[channel.id]
        await self._rooms.mark(channel, scene=message.id)
        return message.id
