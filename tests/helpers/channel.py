"""A channel in simcord's stand-in for Discord, and the people in it."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from sixes.discord import errands

MARKS = [
    pytest.mark.asyncio,
    pytest.mark.simcord(settle_timeout=errands.FIRST_WAIT - 5),
    pytest.mark.filterwarnings("ignore:'audioop'"),
]


def words(content):
    return re.sub(r"\*\*|\\(.)", lambda mark: mark[1] or "", content)


def text_of(post):
    return words("\n".join([*(embed.description for embed in post.embeds), post.content]))


def told(result):
    return words(
        "\n".join(message.content for message in [result.response, *result.followups] if message)
    )


def labels(message):
    return [
        button.label
        for row in getattr(message, "message", message).components
        for button in row.children
    ]


class Guild(SimpleNamespace):
    @property
    def posts(self):
        return self.channel.history()

    @property
    def scene(self):
        return next(post for post in reversed(self.posts) if post.content.startswith("```"))

    @property
    def latest(self):
        return next(post for post in reversed(self.posts) if post != self.scene)

    @property
    def table(self):
        return self.env.bot.tables.in_channel(self.channel.id)

    @property
    def callbacks(self):
        return [one.json for one in self.env.http_requests if one.path.endswith("/callback")]

    def seat_of(self, person):
        [place] = self.store.keys.places_of(f"discord:{person.id}")
        return place.seat

    async def do(self, who, command, /, **options):
        return await self._once_posted(await who.slash(self.channel, command, **options))

    async def _once_posted(self, result):
        """simcord does not wait for posting that another process's action set off."""
        await asyncio.gather(*self.env.bot.mirror._posts.running.values())
        return result

    async def press(self, who, label, message=None):
        message = message or self.latest
        chosen = next(text for text in labels(message) if label in text)
        return await self._once_posted(await who.click(message, label=chosen))

    async def hears(self, news):
        """Wait for what was played in another process."""
        async with asyncio.timeout(15):
            while news not in "\n".join(map(text_of, self.posts)):
                await asyncio.sleep(0.02)
        await self.env.settle()

    async def catches_up(self):
        """Wait until every channel has had all that was played on the bot's own store."""
        for channel in self.store.channels.behind():
            self.env.bot.mirror.stir(channel)
        mirror = self.env.bot.mirror
        for work in mirror._posts, mirror._edits, mirror._tidying:
            await asyncio.gather(*work.running.values())
        await self.env.settle()
