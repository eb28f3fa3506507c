"""Channels as places to post in, and the store's record of what each has had."""

import asyncio
import threading

import discord

from sixes.store.channels import Channel, Channels


class Rooms:
    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._client, self.channels = client, channels
        self._marking = threading.Lock()

    def room(self, channel: Channel) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel.id)

    async def mark(self, channel: Channel, **changes: int) -> None:
        """Posts and the scene go on side by side, and neither may undo the other's mark."""

        def write() -> None:
            with self._marking:
                if (stored := self.channels.get(channel.id)) and stored.game == channel.game:
                    self.channels.update(stored._replace(**changes))

        await asyncio.to_thread(write)
