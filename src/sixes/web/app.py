"""The routes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from sixes.refusal import DiceWanted, Forbidden, GMCall, Refusal, StoreFault
from sixes.store import Store
from sixes.web import actions, lobby, pages, sockets
from sixes.web.address import Address
from sixes.web.games_and_visitors import Site, TooLarge
from sixes.web.guard import Guard, TooFast
from sixes.web.render import page

_STATUS: dict[type, int] = {Forbidden: 403, TooLarge: 413, TooFast: 429, StoreFault: 503}
_log = logging.getLogger(__name__)


async def _refused(request: Request, refusal: Exception) -> Response:
    if isinstance(refusal, DiceWanted):
        return JSONResponse(
            {"dice": {key: getattr(refusal, key) for key in ("what", "count", "explodes")}}
        )
    status, message = (
        next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 422),
        str(refusal),
    )
    if isinstance(refusal, StoreFault):
        # Its message names the host's files and servers, which are no visitor's business.
        _log.error("%s", refusal)
        message = "The game's store did not answer, so that may not have counted."
        message += " Try again: it will not count twice. The host's terminal has the cause."
    if request.method == "POST":
        return JSONResponse({"refusal": message, "anyway": isinstance(refusal, GMCall)}, status)
    return page("refused", status, message=message)


async def _gone(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def _health(request: Request) -> Response:
    await asyncio.to_thread(Site.of(request).store.game, 0)
    return PlainTextResponse("ok")


def create_app(store: Store, address: Address, share: Callable[[bool], None]) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with Site(store, address, share).opened() as app.state.site:
            yield

    seat = "/g/{game}/{role}"
    routes = [
        Route(f"{seat}/do", actions.do, methods=["POST"]),
        WebSocketRoute(f"{seat}/live", sockets.follow),
        Route(seat, pages.table),
        Route(f"{seat}/odds", pages.odds),
        Route(f"{seat}/dice", pages.dice),
        Route(f"{seat}/log", pages.log),
        Route(f"{seat}/recap", pages.evening),
        Route(f"{seat}/log.md", pages.markdown),
        Route(f"{seat}/picture/{{file}}/{{size}}", pages.picture),
        Route(f"{seat}/export", pages.export),
        Route(f"{seat}/sheet/{{character}}.toml", pages.sheet_file),
        Route(f"{seat}/sheet/{{character}}", pages.sheet),
        Route("/", lobby.show),
        Route("/do", lobby.do, methods=["POST"]),
        Route("/import", lobby.bring_in, methods=["POST"]),
        Route("/enter", lobby.enter, methods=["GET", "POST"]),
        Route("/healthz", _health),
        Mount("/static", GZipMiddleware(StaticFiles(packages=[(__package__, "static")]))),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, address)],
        exception_handlers={Refusal: _refused, ClientDisconnect: _gone},
        lifespan=lifespan,
    )
