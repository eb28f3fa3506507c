"""Work that runs once at a time for each channel, and waits longer after each failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

import aiohttp
import discord

from sixes.refusal import StoreFault

FIRST_WAIT, LONGEST_WAIT = 20.0, 900.0
_Key = TypeVar("_Key")
_log = logging.getLogger(__name__)


class Errands(Generic[_Key]):
    """Discord bans an address for 10,000 refused requests in ten minutes, so retries are few."""

    def __init__(
        self, client: discord.Client, work: Callable[[_Key], Awaitable[None]], what: str
    ) -> None:
        """`what` follows "Cannot" in the log, with {} for the key."""
        self._client, self._work, self._what = client, work, what
        self.running: dict[_Key, asyncio.Task[None]] = {}
        self._stirred: set[_Key] = set()
        self._retries: dict[_Key, asyncio.TimerHandle] = {}
        self._waits: dict[_Key, float] = {}

    def failing(self, key: _Key) -> bool:
        return key in self._waits

    def stir(self, key: _Key) -> None:
        """There is work to do. After a failure, it is left to the retry."""
        self._stirred.add(key)
        if key not in self.running and key not in self._retries and not self._client.is_closed():
            self.running[key] = asyncio.create_task(self._run(key))

    def hurry(self, key: _Key) -> None:
        """The cause of a failure is known to be gone, so its retry need not wait."""
        if key in self._retries:
            del self._waits[key]
            self._retry(key)

    def _retry(self, key: _Key) -> None:
        self._retries.pop(key).cancel()
        self.stir(key)

    async def _run(self, key: _Key) -> None:
        try:
            while key in self._stirred:
                self._stirred.remove(key)
                await self._work(key)
                self._waits.pop(key, None)
        except (discord.HTTPException, aiohttp.ClientError, OSError, StoreFault) as error:
            wait = min(2 * self._waits[key], LONGEST_WAIT) if self.failing(key) else FIRST_WAIT
            self._waits[key] = wait
            self._retries[key] = asyncio.get_running_loop().call_later(wait, self._retry, key)
            _log.warning("Cannot %s (%s). Next try in %d s.", self._what.format(key), error, wait)
        finally:
            del self.running[key]
