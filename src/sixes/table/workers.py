"""Long questions, answered in other processes so that they never hold up play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable, Hashable, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sixes import odds
from sixes.engine.game import Game
from sixes.engine.seat import Seat
from sixes.fields import Field
from sixes.odds.answer import Chart, Grid, Odds
from sixes.refusal import PastLimit, Refusal
from sixes.story import Line
from sixes.table.foresight import Forecast
from sixes.table.systems import system_named
from sixes.table.view import View

T = TypeVar("T")
_PROCESSES = max(2, min(4, os.cpu_count() or 1))
_MOST_WAITING = 8
_SLOW = 0.1


class Told(NamedTuple):
    """An answer with its picture drawn, as it can cross between processes."""

    lines: list[Line]
    picture: Chart | Grid | None
    assumes: str

    def odds(self) -> Odds:
        return Odds(self.lines, {}, lambda: self.picture, self.assumes)


def _told(answer: Odds, picture: bool = True) -> Told:
    return Told(list(answer.lines), answer.picture if picture else None, answer.assumes)


class Declared(NamedTuple):
    summary: str
    fields: dict[str, Field]


def _questions() -> dict[str, Declared]:
    return {
        name: Declared(getattr(odds, name).summary(), getattr(odds, name).fields())
        for name in odds.QUESTIONS
    }


def _ask(name: str, values: Mapping[str, object]) -> Told:
    return _told(getattr(odds, name).ask(values))


def _forecast(
    system: str, seat: Seat, game: Game[Any], values: Mapping[str, object], picture: bool
) -> Told:
    from sixes.table.forecasts import forecast

    view = View("", system_named(system), seat, game, [], {})
    return _told(forecast(view, Forecast.read(values)), picture)


def _warm_up() -> None:
    import_module("sixes.table.forecasts")


def _stand_back() -> None:
    """Take the time that play leaves over, on one core, and never outlive the server."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()


class Busy(PastLimit):
    """Too many questions are waiting."""


class Asker(NamedTuple):
    table: Hashable
    """Each table's questions take turns, so that one table cannot fill every process."""
    person: Hashable
    """A person's new question takes the place of theirs that is still waiting."""
    left: Callable[[], Awaitable[bool]] | None = None
    """Tells whether they have gone, so that nobody would read the answer."""


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.latest: dict[Hashable, object] = {}
        """Each person's newest question."""


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()
        self._questions: dict[str, Declared] = {}
        self._has_spare = False

    async def questions(self) -> dict[str, Declared]:
        """Their declarations live beside NumPy, which only a worker loads."""
        self._questions = self._questions or await self._run(_questions)
        return self._questions

    async def ask(self, asker: Asker, name: str, values: Mapping[str, object]) -> Told:
        return await self._in_turn(asker, partial(_ask, name, values))

    async def forecast(
        self, asker: Asker, view: View, values: Mapping[str, object], picture: bool = True
    ) -> Told:
        work = partial(_forecast, view.system.key, view.seat, view.game, values, picture)
        return await self._in_turn(asker, work)

    async def _in_turn(self, asker: Asker, work: Callable[[], T]) -> T:
        queue = self._queues.setdefault(asker.table, _Queue())
        if len(queue.latest) >= _MOST_WAITING and asker.person not in queue.latest:
            raise Busy("Many of this table's questions are waiting. Ask again in a moment.")
        queue.latest[asker.person] = work
        try:
            async with queue.turn:
                if queue.latest.get(asker.person) is not work or (
                    asker.left and await asker.left()
                ):
                    raise Refusal("Your later question took this one's place.")
                return await self._run(work)
        finally:
            if queue.latest.get(asker.person) is work:
                del queue.latest[asker.person]

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            started, answer = self._pool is not None, await self._submit(work)
            may_be_slow = started and not self._has_spare
            if may_be_slow and not (await asyncio.wait([answer], timeout=_SLOW))[0]:
                # Start a second process now, so that another table need not wait for one.
                self._has_spare = True
                await self._submit(_warm_up)
            return await answer
        except BrokenExecutor:
            self._pool, self._has_spare = None, False
            raise Refusal("The forecast was cut short. Ask again.") from None

    async def _submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(_PROCESSES, context, _stand_back)
        return asyncio.wrap_future(await asyncio.to_thread(self._pool.submit, work))

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
