"""Channels as places to post in, and the store's record of what each has had."""

import asyncio
import logging
import threading
from http import HTTPStatus

import discord

from sixes.discord import buttons
from sixes.store.channels import Channel, Channels

_log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._client, self.channels = client, channels
        self._marking = threading.Lock()

    def room(self, channel: Channel) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel.id)

    async def direct(self, user: int) -> discord.DMChannel:
        return await self._client.create_dm(discord.Object(user))

    def may_show_pictures(self, channel: Channel) -> bool:
        known = self._client.get_channel(channel.id)
        if not isinstance(known, discord.abc.GuildChannel | discord.Thread):
            return False
        may = known.permissions_for(known.guild.me)
        return may.attach_files and may.embed_links

    async def pass_over(self, channel: Channel, error: discord.HTTPException, notice: str) -> None:
        """Report a message that Discord refuses for good. Any other failure is raised again."""
        if error.status != HTTPStatus.BAD_REQUEST:
            raise error
        # A 400 can also be about the channel, as an archived thread's is. Then the notice
        # fails too, and the message is kept for the retry.
        if notice:
            await self.room(channel).send(notice, view=buttons.drawn([buttons.mine(channel.game)]))
        _log.warning("Passed over a message for channel %s (%s).", channel.id, error)

    async def mark(self, channel: Channel, **changes: int) -> None:
        """Posts and the scene go on side by side, and neither may undo the other's mark."""

        def write() -> None:
            with self._marking:
                if (stored := self.channels.get(channel.id)) and stored.game == channel.game:
                    self.channels.update(stored._replace(**changes))

        await asyncio.to_thread(write)
