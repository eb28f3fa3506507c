"""A screen's socket. Taps and choices come in, and the parts that have changed go out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from sixes import limits
from sixes.adventure.book import Book
from sixes.adventure.parts import Adventure, Problem
from sixes.engine.encounters import prepared
from sixes.engine.seat import SCREEN
from sixes.refusal import Damaged, Forbidden, Refusal, StoreFault
from sixes.screens.page import Page
from sixes.store.keys import Place
from sixes.table import access
from sixes.table.entries import AnyState
from sixes.table.moment import Marker
from sixes.table.odds_workers import Asker
from sixes.table.recap import recap
from sixes.table.sight import Sight
from sixes.web import actions, gm_screen, panes, phone, shared_screen
from sixes.web.forecasting import Forecasting
from sixes.web.games_and_visitors import Site, Tap, Visitor
from sixes.web.live_game import Entrance
from sixes.web.pages import seat_seen
from sixes.web.parts import Canvas, News, Parts, part
from sixes.web.replies import Reply, reply_to
from sixes.web.sitting import Kept, Links, Sitting
from sixes.web.story import Story

NO_SEAT = 4403
_HEARTBEAT = 5.0
_BETWEEN_CHOICES = 0.01
_MOST_SCREENS = 300
_LAYOUTS: dict[str, Callable[[Sitting], Parts]] = {
    "gm": gm_screen.parts,
    "player": phone.parts,
    "screen": shared_screen.parts,
}


class _Told(msgspec.Struct):
    """What a page sends. Its first message says what it has chosen."""

    page: Page | None = None
    tap: Tap | None = None
    drafts: str = ""
    """A player's, as their browser keeps them. It cannot carry them to a new address itself."""
    new: bool = False
    """Whether this browser has none."""


class _Update(msgspec.Struct, omit_defaults=True):
    parts: News = {}
    moment: dict[str, int | None] = {}
    """The marks that have changed, with None for those that are gone."""
    replies: list[Reply] = []
    drafts: str = ""
    drawn_for: int = 0
    """The revision of the page's choices that all its parts now show."""


class Screen:
    """It draws the latest state whenever it can send, so a slow one queues nothing."""

    def __init__(self, site: Site, socket: WebSocket, visitor: Visitor) -> None:
        self._site, self._socket, self._visitor, self._live = site, socket, visitor, visitor.live
        self._seat = seat_seen(visitor, socket)
        self._layout = _LAYOUTS[visitor.role if self._seat == visitor.seat else "player"]
        self._screens = visitor.table.folder.screens
        self._due, self._canvas, self._story = asyncio.Event(), Canvas(), Story(self._screens.tell)
        self._page, self._kept = Page(), Kept(Links(site.address, socket.headers["host"]))
        self._replies: list[Reply] = []
        self._heard, self._panes = asyncio.Event(), Canvas()
        asker = Asker(visitor.table.game.id, self)
        self._forecasting = Forecasting(site.workers, asker, self._kept, self._due.set)
        # What each of the slower things was last made from.
        self._entrance: Entrance | None = None
        self._rested, self._restores, self._drawn_for = 0, self._live.restores, 0
        self._texts: object = None
        self._pane: object = ()
        self._marker = Marker()

    async def run(self) -> None:
        live, tasks = self._live, []
        live.screens[self._due] = self._visitor.seat
        try:
            await live.catch_up()
            self._restores = live.restores
            jobs = [self._draw, self._listen, self._beat]
            if self._layout is gm_screen.parts:
                jobs.append(self._forecasting.run)
            tasks = [asyncio.create_task(job()) for job in jobs]
            live.tell_the_gm()
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            del live.screens[self._due]
            live.tell_the_gm()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                told = msgspec.json.decode(message.get("text") or "", type=_Told)
            except (ValueError, RecursionError):
                return await self._socket.close(1003)
            self._page = told.page or self._page
            if self._visitor.role == "player":
                await self._mind_drafts(told)
            self._heard.set()
            if told.tap:
                # A drawing takes the list away meanwhile, so it is looked up afterwards.
                reply = await self._carry_out(told.tap)
                self._replies.append(reply)
            self._due.set()
            await asyncio.sleep(0 if told.tap else _BETWEEN_CHOICES)
        return None

    async def _mind_drafts(self, told: _Told) -> None:
        drafts = self._live.drafts
        if told.new and self._seat in drafts:
            await self._send(_Update(drafts=drafts[self._seat]))
        elif 0 < len(told.drafts) <= limits.SHEET_BYTES:
            drafts[self._seat] = told.drafts

    async def _carry_out(self, tap: Tap) -> Reply:
        try:
            if self._seat != self._visitor.seat:
                raise Forbidden("You are only looking. Play from your own screen.")
            reply = await actions.carry_out(self._socket, tap)
        except Refusal as refusal:
            reply = reply_to(refusal)
        reply.request = tap.request
        return reply

    async def _beat(self) -> None:
        """A browser cannot see pings, so silence is how a page learns that the line is dead."""
        while True:
            await asyncio.sleep(_HEARTBEAT)
            await self._send(_Update())

    async def _send(self, update: _Update) -> None:
        await self._socket.send_text(msgspec.json.encode(update).decode())

    async def _draw(self) -> None:
        await self._heard.wait()
        while await self._due.wait():
            self._due.clear()
            replies, self._replies = self._replies, []
            sitting = await self._sitting()
            news = self._canvas.news(self._layout(sitting), self._live.drawn)
            marks = {} if self._seat == SCREEN.id else self._marker.changes(sitting.view)
            update = _Update(news, marks, replies)
            if (pane := panes.depends_on(sitting)) != self._pane and self._seat != SCREEN.id:
                if sitting.page.panel and (news or replies):
                    await self._send(update)
                    update = _Update()
                self._pane = pane
                update.parts |= await self._pane_news(sitting)
            if self._drawn_for != sitting.page.revision:
                self._drawn_for = update.drawn_for = sitting.page.revision
            if update != _Update():
                await self._send(update)
            self._forecasting.notice(sitting.view, sitting.page)

    async def _pane_news(self, sitting: Sitting) -> News:
        pane = [part("pane", lambda: panes.pane_of(sitting))]
        if sitting.page.panel is None:
            return self._panes.news(pane, {})
        return await asyncio.to_thread(self._panes.news, pane, {})

    async def _sitting(self) -> Sitting:
        live = self._live
        if self._restores != live.restores:
            # The page begins again on a new connection, with nothing of the old store.
            raise StoreFault("The store was restored.")
        if (entrance := live.entrance) is not self._entrance:
            self._kept.links, self._entrance = await asyncio.to_thread(self._check_pass), entrance
        while await self._kept_up(state := live.state):
            pass
        if self._seat != SCREEN.id and self._seat not in state.seats:
            raise Forbidden
        view = live.table.view(self._seat, state)
        story = self._story.lines(live.log.actions.values(), Sight(view.seat), live.told)
        running = self._screens.running(view.game)
        return Sitting(self._visitor, view, self._screens, running, self._page, story, self._kept)

    async def _kept_up(self, state: AnyState) -> bool:
        """Read the recap or the adventure again if it has changed, and say whether it had."""
        table, kept, game = self._live.table, self._kept, state.game
        if (rested := state.evenings[-1] if state.resting else 0) != self._rested:
            kept.recap = await asyncio.to_thread(recap, table, self._seat) if rested else []
            self._rested = rested
            return True
        if self._layout is not gm_screen.parts:
            return False
        if (
            texts := (game.bookmark.adventure, game.bookmark.bestiaries, prepared(game))
        ) != self._texts:
            kept.book = await asyncio.to_thread(self._book, state)
            kept.scenes, self._texts = kept.book.scenes(game), texts
            return True
        return False

    def _book(self, state: AnyState) -> Book:
        """A damaged text must not keep the GM from the table, where it can be loaded again."""
        table = self._live.table
        with suppress(Damaged):
            return table.book(state)
        problem = Problem(1, "The adventure's text is damaged. Bring it in again.")
        return Book(table.folder.grammar, Adventure(problems=(problem,)))

    def _check_pass(self) -> Links:
        live, role, seat, holder = self._visitor
        store, game = self._site.store, live.table.game.id
        now = self._site.visitor(holder, game, role)
        if now is None or now.seat != seat:
            raise Forbidden
        roles = {
            "gm": ("guest", "screen", "gm"),
            "screen": ("guest",) if live.shows_its_code else (),
        }
        secrets = (access.link(store, Place(game, one)) for one in roles.get(role, ()))
        return Links(self._site.address, self._kept.links.host, *secrets)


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
