"""A screen's socket. It gets the parts of its page that have changed, and nothing else."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from sixes.engine.view import AnyView
from sixes.refusal import Forbidden, Refusal, StoreFault
from sixes.screens.form import Form
from sixes.screens.parts import PagePart
from sixes.store.keys import Place
from sixes.table import access
from sixes.table.odds_workers import Asker, Busy
from sixes.table.recap import recap
from sixes.web import layout
from sixes.web.games_and_visitors import Site, Visitor
from sixes.web.live_game import Entrance
from sixes.web.render import macros
from sixes.web.screen_state import Links, ScreenState

NO_SEAT = 4403
_HEARTBEAT = 5.0
_FORECAST_DELAY = 0.2
_KNOB_DELAY = 0.02
_MOST_SCREENS = 300


class _Turned(msgspec.Struct):
    """What someone has chosen on their page, which its chances depend on."""

    focus: int | None = None
    forms: dict[str, dict[str, list[str]]] | None = None


class Screen:
    """It draws the latest state whenever it can send, so a slow one queues nothing."""

    def __init__(self, site: Site, socket: WebSocket, visitor: Visitor) -> None:
        self._site, self._socket, self._visitor = site, socket, visitor
        self._live, self._due, self._changed = visitor.live, asyncio.Event(), asyncio.Event()
        self._sent: dict[str, tuple[object, str]] = {}
        self._state = ScreenState(visitor.home)
        self._entrance: Entrance | None = None
        self._rested, self._restores = 0, self._live.restores

    async def run(self) -> None:
        self._live.screens.add(self._due)
        self._due.set()
        jobs = [self._draw, self._listen, self._beat]
        if self._visitor.role == "gm":
            jobs.append(self._forecast)
        tasks = []
        try:
            await self._live.catch_up()
            self._restores = self._live.restores
            tasks = [asyncio.create_task(job()) for job in jobs]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._live.screens.discard(self._due)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _view(self) -> AnyView:
        return self._live.table.view(self._visitor.seat, self._live.state)

    async def _draw(self) -> None:
        while await self._due.wait():
            self._due.clear()
            if self._restores != self._live.restores:
                # The page begins again on a new connection, with nothing of the old store.
                raise StoreFault("The store was restored.")
            entrance = self._live.entrance
            if self._entrance is not entrance:
                self._state.links, self._entrance = (
                    await asyncio.to_thread(self._check_pass),
                    entrance,
                )
            state = self._live.state
            rested = state.evenings[-1] if state.resting else 0
            if self._rested != rested:
                table, seat = self._live.table, self._visitor.seat
                self._state.recap = await asyncio.to_thread(recap, table, seat) if rested else []
                self._rested = rested
            if self._visitor.role == "player" and self._visitor.seat not in self._live.state.seats:
                raise Forbidden
            if news := self._news(
                layout.parts(self._visitor.role, self._view(), self._live, self._state)
            ):
                await self._socket.send_text(msgspec.json.encode(news).decode())
            self._changed.set()

    def _news(self, parts: Iterable[PagePart]) -> dict[str, str]:
        news, before, self._sent = {}, self._sent, {}
        for name, macro, shown, aids in parts:
            key, drawn = (macro, shown), before.get(name)
            if drawn is None or drawn[0] != key:
                shared = self._live.drawn.get(name)
                fresh = self._live.drawn[name] = (
                    shared
                    if shared and shared[0] == key
                    else (key, str(macros(macro)(*shown, **aids)))
                )
                if drawn is None or drawn[1] != fresh[1]:
                    news[name] = fresh[1]
                drawn = fresh
            self._sent[name] = drawn
        return news

    def _check_pass(self) -> Links | None:
        live, role, seat, holder = self._visitor
        store, game = self._site.store, live.table.game.id
        now = self._site.visitor(holder, game, role)
        if now is None or now.seat != seat:
            raise Forbidden
        if role != "gm":
            return None
        address = self._site.address
        invitation, screen, gm = (
            access.link(store, Place(game, kind)) for kind in ("guest", "screen", "gm")
        )
        origins = address.for_players(self._socket.headers["host"])
        games = [other.name for other in access.other_games(store, holder, live.table.game)]
        shared = bool(address.share or address.public)
        return Links(tuple(origins), shared, address.share, invitation, screen, gm, games)

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                turned = msgspec.json.decode(message.get("text") or "", type=_Turned)
            except (ValueError, RecursionError):
                return await self._socket.close(1003)
            if turned.forms is not None:
                self._state.forms = {name: Form(values) for name, values in turned.forms.items()}
            if turned.focus is not None:
                self._state.focus = turned.focus
            self._due.set()
            await asyncio.sleep(_KNOB_DELAY)
        return None

    async def _beat(self) -> None:
        """A browser cannot see pings, so silence is how a page learns that the line is dead."""
        while True:
            await asyncio.sleep(_HEARTBEAT)
            await self._socket.send_text("{}")

    async def _forecast(self) -> None:
        known = None
        while await self._changed.wait():
            await asyncio.sleep(_FORECAST_DELAY)
            self._changed.clear()
            view = self._view()
            if view.game == known:
                continue
            told, known = None, view.game
            if view.game.in_scene:
                asker = Asker(self._live.table.game.id, self)
                try:
                    told = await self._site.workers.forecast(
                        asker, view, {"seed": 0}, picture=False
                    )
                except Busy:
                    # The table's other questions fill its queue, so try again.
                    known = None
                    self._changed.set()
                except Refusal:
                    pass
            if told != self._state.forecast:
                self._state.forecast = told
                self._due.set()


async def follow(socket: WebSocket) -> None:
    site, code = Site.of(socket), 1013
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        try:
            visitor = await site.admit(socket)
            if visitor.role == "guest":
                raise Forbidden
            if len(visitor.live.screens) < _MOST_SCREENS:
                return await Screen(site, socket, visitor).run()
        except Refusal as refusal:
            code = NO_SEAT if isinstance(refusal, Forbidden) else code
        await socket.close(code)
    return None
