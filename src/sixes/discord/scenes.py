"""The one message in a channel that shows the scene."""

import asyncio
from contextlib import suppress

import discord

from sixes.discord import buttons
from sixes.discord.rooms import Rooms
from sixes.store.channels import Channel

_UNKNOWN_MESSAGE, _TOO_MANY_EDITS = 10008, 30046
_REFUSED = "Discord refused the scene message. See: /show"


class Scenes:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._wanted: dict[int, tuple[int, str]] = {}
        """For each channel, a game and its latest scene."""
        self._shown: dict[int, tuple[int, str]] = {}
        """For each channel, a message and its content."""
        self._refused: dict[int, tuple[int, str]] = {}

    def want(self, channel: Channel, scene: str) -> None:
        self._wanted[channel.id] = channel.game, scene

    async def show(self, key: int) -> None:
        channel = await asyncio.to_thread(self._rooms.channels.get, key)
        game, scene = self._wanted[key]
        if not channel or channel.game != game:
            return
        if (channel.scene, scene) in (self._shown.get(key), self._refused.get(key)):
            return
        try:
            self._shown[key] = await self._edit_or_post(channel, scene), scene
            self._refused.pop(key, None)
        except discord.HTTPException as error:
            # Said once, since what was refused is likely to be in the next scene too.
            await self._rooms.pass_over(channel, error, "" if key in self._refused else _REFUSED)
            self._refused[key] = channel.scene, scene

    async def _edit_or_post(self, channel: Channel, scene: str) -> int:
        if not channel.scene:
            return await self._post(channel, scene)
        old = self._rooms.room(channel).get_partial_message(channel.scene)
        try:
            await old.edit(content=scene)
            return old.id
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return await self._post(channel, scene)
            if error.code != _TOO_MANY_EDITS:
                raise
        # That limit is only on messages over an hour old, so a new one is free of it.
        new = await self._post(channel, scene)
        with suppress(discord.HTTPException):
            await old.delete()
        return new

    async def _post(self, channel: Channel, scene: str) -> int:
        view = buttons.drawn([buttons.mine(channel.game)])
        message = await self._rooms.room(channel).send(scene, view=view)
        await self._rooms.mark(channel, scene=message.id)
        return message.id
