"""One server's games, and who is asking for them."""

import asyncio
import hashlib
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple, Self, TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request

from sixes import limits
from sixes.engine.seat import SCREEN
from sixes.refusal import Forbidden, PastLimit, Unreadable
from sixes.screens.form import Form
from sixes.store import Store
from sixes.store.keys import Place
from sixes.table import access
from sixes.table.odds_workers import OddsWorkers
from sixes.table.repair import warn_of_damage
from sixes.table.table import Table
from sixes.web.address import Address
from sixes.web.guard import RateLimiter
from sixes.web.live_game import LiveGame

T = TypeVar("T")
COOKIE = "sixes"
ROLES = ("gm", "player", "screen", "guest")
MESSAGE_BYTES = limits.ADVENTURE_BYTES + limits.SHEET_BYTES
_GAMES_KEPT = 200


class TooLarge(PastLimit):
    pass


def holder_of(token: str) -> str:
    """The store keeps a digest, so a copy of it holds nobody's cookie."""
    return "web:" + hashlib.sha256(token.encode(errors="replace")).hexdigest()


def holder_on(connection: HTTPConnection) -> str:
    return holder_of(connection.cookies.get(COOKIE, ""))


class Tap(msgspec.Struct, forbid_unknown_fields=True):
    """What a control sends."""

    command: str
    values: dict[str, list[str]] = {}
    request: str = ""
    moment: dict[str, int] = {}
    """What the page showed when it was tapped."""
    roll_for_me: bool = False
    """Whether someone who rolls real dice leaves the rest of them to Sixes."""

    def __post_init__(self) -> None:
        if len(self.request) > limits.NAME or not self.request.isprintable():
            raise ValueError("The request's id is malformed.")

    @property
    def form(self) -> Form:
        return Form(self.values)

    @classmethod
    async def sent(cls, request: Request) -> Self:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MESSAGE_BYTES:
                raise TooLarge("That is too large. The limit is 2 MB for a text.")
        try:
            return msgspec.json.decode(body, type=cls)
        except (ValueError, RecursionError):
            raise Unreadable("The request is malformed. Reload the page.") from None


class Visitor(NamedTuple):
    live: LiveGame
    role: str
    seat: int
    holder: str

    @property
    def table(self) -> Table:
        return self.live.table

    @property
    def home(self) -> str:
        return f"/g/{self.table.game.id}/{self.role}"


class Site:
    def __init__(self, store: Store, address: Address, share: Callable[[bool], None]) -> None:
        self.store, self.address, self.workers = store, address, OddsWorkers()
        self._share = share
        self._live_games: dict[int, LiveGame] = {}
        self._known, self._strangers = RateLimiter(25, 150), RateLimiter(2, 120)
        self._opening = threading.Lock()

    @staticmethod
    def of(connection: HTTPConnection) -> "Site":
        site: Site = connection.app.state.site
        return site

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def changed(game: int | None) -> None:
            loop.call_soon_threadsafe(self.stir, game)

        watcher = threading.Thread(
            target=self.store.database.watch, args=(changed, stop), daemon=True
        )
        watcher.start()
        threading.Thread(target=warn_of_damage, args=(self.store,), daemon=True).start()
        try:
            yield self
        finally:
            stop.set()
            await asyncio.to_thread(watcher.join)
            await asyncio.to_thread(self.workers.close)

    def stir(self, game: int | None) -> None:
        for key, live in list(self._live_games.items()):
            if game in (None, key):
                live.stir()

    def _slow_strangers(self, connection: HTTPConnection) -> None:
        self._strangers.check(connection.client.host if connection.client else "")

    async def follow(self, request: Request, secret: str, holder: str) -> Place:
        """A good link is never held up by a neighbor's bad ones, as a club shares an address."""
        try:
            place = await asyncio.to_thread(access.follow, self.store, secret, holder)
        except Forbidden:
            self._slow_strangers(request)
            raise
        self._known.check(repr(place))
        return place

    async def as_host(self, request: HTTPConnection) -> None:
        holder = holder_on(request)
        if access.HOST not in await asyncio.to_thread(self.store.keys.places_of, holder):
            self._slow_strangers(request)
            raise Forbidden(
                "This page is the host's. Open the link that Sixes gave when it started."
            )
        self._known.check(holder)

    async def share(self, request: HTTPConnection, wanted: bool) -> None:
        """Let the local network in or shut it out, which is for the host alone to decide."""
        await self.as_host(request)
        if wanted != self.address.share and not (wanted and self.address.public):
            self._share(wanted)

    async def admit(self, connection: HTTPConnection) -> Visitor:
        return await self.serve(connection, lambda visitor: visitor)

    async def serve(self, connection: HTTPConnection, work: Callable[[Visitor], T]) -> T:
        """Check the visitor's pass, and do some work for them, both off the event loop.

        Where the path names no role, they come in the first that they have.
        """
        holder = holder_on(connection)
        self._known.check(holder)
        game, role = connection.path_params["game"], connection.path_params.get("role")

        def checked() -> list[T]:
            known = game.isascii() and game.isdigit() and len(game) < 16
            roles = (one for one in ROLES if known and role in (None, one))
            visitor = next(
                filter(None, (self.visitor(holder, int(game), one) for one in roles)), None
            )
            return [work(visitor)] if visitor else []

        if not (done := await asyncio.to_thread(checked)):
            self._slow_strangers(connection)
            raise Forbidden("You have no seat here. Open your invitation, or ask the GM for one.")
        return done[0]

    def visitor(self, holder: str, game: int, role: str) -> Visitor | None:
        seat = access.seat_of(self.store, holder, game, role)
        if seat is None or (live := self._live(game)) is None:
            return None
        if (
            role == "player"
            and seat not in live.table.state.seats
            and seat not in live.table.refresh().seats
        ):
            return None
        return Visitor(live, role, SCREEN.id if role == "guest" else seat, holder)

    def _live(self, key: int) -> LiveGame | None:
        if (game := self.store.game(key)) is None:
            return None
        if (live := self._live_games.get(key)) is None or live.table.game != game:
            with self._opening:
                idle = [other for other, kept in self._live_games.items() if not kept.screens]
                if len(idle) > _GAMES_KEPT:
                    del self._live_games[idle[0]]
                if (live := self._live_games.get(key)) is None or live.table.game != game:
                    live = self._live_games[key] = LiveGame(Table(self.store, game))
        return live
