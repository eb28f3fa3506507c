"""Long questions, answered in other processes so that they never hold up play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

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
_MOST_WAITING = 16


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


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._questions: dict[str, Declared] = {}

    async def questions(self) -> dict[str, Declared]:
        """Their declarations live beside NumPy, which only a worker loads."""
        self._questions = self._questions or await self._run(_questions)
        return self._questions

    async def ask(self, name: str, values: Mapping[str, object]) -> Told:
        return await self._run(_ask, name, values)

    async def forecast(
        self, view: View, values: Mapping[str, object], picture: bool = True
    ) -> Told:
        return await self._run(_forecast, view.system.key, view.seat, view.game, values, picture)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        if self._waiting >= _MOST_WAITING:
            raise PastLimit("Many forecasts are waiting. Ask again in a moment.")
        if self._pool is None:
            size = max(1, min(4, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(
                size, multiprocessing.get_context("spawn"), _stand_back
            )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(
                await asyncio.to_thread(self._pool.submit, work, *arguments)
            )
        except BrokenExecutor:
            self._pool = None
            raise Refusal("The forecast was cut short. Ask again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
