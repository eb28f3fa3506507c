"""Long questions, answered in other processes so that they never hold up play."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sixes.adventure.book import Book
from sixes.adventure.parts import AnyAdventure
from sixes.engine.command import Command
from sixes.engine.game import AnyGame, Prompt
from sixes.engine.seat import GM, Seat
from sixes.engine.view import AnyView, View
from sixes.fields import Field
from sixes.games import GAMES
from sixes.games.odds_questions import question_named
from sixes.odds.answer import Chart, Grid, Odds
from sixes.refusal import PastLimit, Refusal
from sixes.story import Line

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
    title: str
    summary: str
    fields: Mapping[str, Field]


def _questions(system: str) -> dict[str, Declared]:
    questions = map(GAMES[system].question, GAMES[system].questions)
    return {one.name: Declared(one.title, one.summary, one.fields) for one in questions}


def _ask(system: str | None, name: str, values: Mapping[str, object]) -> Told:
    question = GAMES[system].question(name) if system else question_named(name)
    return _told(question.ask(values))


def _forecast(
    system: str,
    seat: Seat,
    game: AnyGame,
    prompts: tuple[Prompt, ...],
    asked: Command,
    picture: bool,
) -> Told:
    view = View("", GAMES[system].system, seat, game, [], {GM.id: GM}, prompts=prompts)
    return _told(GAMES[system].forecast(view, asked), picture)


class AdventureTold(NamedTuple):
    told: Told
    trials: list[tuple[str, str, float | None]]
    """The scene, the kind and the chance of each fight and challenge."""


def _adventure_forecast(system: str, game: AnyGame, texts: Sequence[AnyAdventure]) -> AdventureTold:
    folder, (adventure, *bestiaries) = GAMES[system], texts
    view, book = (
        View("", folder.system, GM, game, [], {GM.id: GM}),
        Book(folder.grammar, adventure, bestiaries),
    )
    odds = folder.adventure_forecast(view, book, book.scenes(game), "focus")
    trials = (*odds.figures["scenes"], *odds.figures["challenges"])
    return AdventureTold(_told(odds), [(t["name"], t["kind"], t["chance"]) for t in trials])


def _warm_up() -> None:
    for game in GAMES.values():
        import_module(f"{game.package}.odds.forecast")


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


class OddsWorkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()
        self._questions: dict[str, dict[str, Declared]] = {}
        self._has_spare = False

    async def questions(self, system: str) -> dict[str, Declared]:
        """Their declarations live beside NumPy, which only a worker loads."""
        if system not in self._questions:
            self._questions[system] = await self._run(partial(_questions, system))
        return self._questions[system]

    async def ask(
        self, asker: Asker, name: str, values: Mapping[str, object], system: str | None = None
    ) -> Told:
        return await self._in_turn(asker, partial(_ask, system, name, values))

    async def forecast(
        self, asker: Asker, view: AnyView, values: Mapping[str, object], picture: bool = True
    ) -> Told:
        key = view.system.key
        asked = GAMES[key].offers.forecast.read(values)
        return await self._in_turn(
            asker,
            partial(_forecast, key, view.seat, view.game, view.prompts, asked, picture),
        )

    async def adventure_forecast(self, asker: Asker, view: AnyView, book: Book) -> AdventureTold:
        texts = (book.adventure, *book.bestiaries)
        work = partial(_adventure_forecast, view.system.key, view.game, texts)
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
