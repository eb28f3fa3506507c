"""A screen's socket. It gets the parts of its page that have changed, and nothing else."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from sixes.refusal import Forbidden, Refusal, StoreFault
from sixes.store.keys import Place
from sixes.table import access
from sixes.table.recap import recap
from sixes.table.view import View
from sixes.table.workers import Asker, Busy
from sixes.web import screens
from sixes.web.form import Form
from sixes.web.house import House, Visitor
from sixes.web.parts import Knobs, Links, Part
from sixes.web.room import Door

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

    def __init__(self, house: House, socket: WebSocket, visitor: Visitor) -> None:
        self._house, self._socket, self._visitor = house, socket, visitor
        self._room, self._due, self._changed = visitor.room, asyncio.Event(), asyncio.Event()
        self._sent: dict[str, tuple[object, str]] = {}
        self._knobs = Knobs(visitor.home)
        self._door: Door | None = None
        self._rested, self._restores = 0, self._room.restores

    async def run(self) -> None:
        self._room.screens.add(self._due)
        self._due.set()
        jobs = [
            self._draw,
            self._listen,
            self._beat,
            *[self._forecast] * (self._visitor.role == "gm"),
        ]
        tasks = []
        try:
            await self._room.catch_up()
            self._restores = self._room.restores
            tasks = [asyncio.create_task(job()) for job in jobs]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._room.screens.discard(self._due)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _view(self) -> View:
        return self._room.table.view(self._visitor.seat, self._room.state)

    async def _draw(self) -> None:
        while await self._due.wait():
            self._due.clear()
            if self._restores != self._room.restores:
                # The page begins again on a new connection, with nothing of the old store.
                raise StoreFault("The store was restored.")
            if self._door is not (door := self._room.door):
                self._knobs.links, self._door = await asyncio.to_thread(self._check_pass), door
            state = self._room.state
            rested = state.evenings[-1] if state.resting else 0
            if self._rested != rested:
                table, seat = self._room.table, self._visitor.seat
                self._knobs.recap = await asyncio.to_thread(recap, table, seat) if rested else []
                self._rested = rested
            if self._visitor.role == "player" and self._visitor.seat not in self._room.state.seats:
                raise Forbidden
            if news := self._news(
                screens.parts(self._visitor.role, self._view(), self._room, self._knobs)
            ):
                await self._socket.send_text(msgspec.json.encode(news).decode())
            self._changed.set()

    def _news(self, parts: Iterable[Part]) -> dict[str, str]:
        news, before, self._sent = {}, self._sent, {}
        for name, key, draw in parts:
            drawn = before.get(name)
            if drawn is None or drawn[0] != key:
                shared = self._room.drawn.get(name)
                fresh = self._room.drawn[name] = (
                    shared if shared and shared[0] == key else (key, str(draw()))
                )
                if drawn is None or drawn[1] != fresh[1]:
                    news[name] = fresh[1]
                drawn = fresh
            self._sent[name] = drawn
        return news

    def _check_pass(self) -> Links | None:
        room, role, seat, holder = self._visitor
        store, game = self._house.store, room.table.game.id
        now = self._house.visitor(holder, game, role)
        if now is None or now.seat != seat:
            raise Forbidden
        if role != "gm":
            return None
        address = self._house.address
        invitation, screen, gm = (
            access.link(store, Place(game, kind)) for kind in ("guest", "screen", "gm")
        )
        origins = address.for_players(self._socket.headers["host"])
        games = [other.name for other in access.other_games(store, holder, room.table.game)]
        shared = bool(address.share or address.public)
        return Links(tuple(origins), shared, address.share, invitation, screen, gm, games)

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                turned = msgspec.json.decode(message.get("text") or "", type=_Turned)
            except (ValueError, RecursionError):
                return await self._socket.close(1003)
            if turned.forms is not None:
                self._knobs.forms = {name: Form(values) for name, values in turned.forms.items()}
            if turned.focus is not None:
                self._knobs.focus = turned.focus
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
                asker = Asker(self._room.table.game.id, self)
                try:
                    told = await self._house.workers.forecast(
                        asker, view, {"seed": 0}, picture=False
                    )
                except Busy:
                    # The table's other questions fill its queue, so try again.
                    known = None
                    self._changed.set()
                except Refusal:
                    pass
            if told != self._knobs.forecast:
                self._knobs.forecast = told
                self._due.set()


async def follow(socket: WebSocket) -> None:
    house, code = House.of(socket), 1013
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        try:
            visitor = await house.admit(socket)
            if visitor.role == "guest":
                raise Forbidden
            if len(visitor.room.screens) < _MOST_SCREENS:
                return await Screen(house, socket, visitor).run()
        except Refusal as refusal:
            code = NO_SEAT if isinstance(refusal, Forbidden) else code
        await socket.close(code)
    return None
