"""The routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from sixes.refusal import Refusal
from sixes.store import Store
from sixes.web import actions, lobby, odds_page, pages, sockets, uploads
from sixes.web.address import Address
from sixes.web.games_and_visitors import Site
from sixes.web.guard import Guard
from sixes.web.render import page
from sixes.web.replies import reply_to, status_of


async def _refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    reply, status = reply_to(refusal), status_of(refusal)
    if request.method == "POST":
        return reply.response(status)
    return page("refused", status, message=reply.refusal)


async def _not_found(request: Request, error: Exception) -> Response:
    return page("refused", 404, message="There is no such page.")


async def _gone(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def _health(request: Request) -> Response:
    await asyncio.to_thread(Site.of(request).store.game, 0)
    return PlainTextResponse("ok")


# Windows may have been told that scripts are plain text, which a browser would not run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(store: Store, address: Address, share: Callable[[bool], None]) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with Site(store, address, share).opened() as app.state.site:
            yield

    seat = "/g/{game}/{role}"
    routes = [
        Route(f"{seat}/do", actions.do, methods=["POST"]),
        WebSocketRoute(f"{seat}/live", sockets.follow),
        Route(f"{seat}/upload", uploads.to_a_table, methods=["POST"]),
        # A part names a picture by a relative address, so that it is the same for every seat.
        *(
            Route(f"{base}/picture/{{file}}/{{size}}", pages.picture)
            for base in ("/g/{game}", seat, f"{seat}/sheet")
        ),
        Route(seat, pages.table),
        Route(f"{seat}/odds", odds_page.show),
        Route(f"{seat}/adventure.zip", pages.adventure),
        Route(f"{seat}/dice", pages.dice),
        Route(f"{seat}/log", pages.log),
        Route(f"{seat}/recap", pages.evening),
        Route(f"{seat}/log.md", pages.markdown),
        Route(f"{seat}/export", pages.export),
        Route(f"{seat}/sheet/{{character}}.toml", pages.sheet_file),
        Route(f"{seat}/sheet/{{character}}", pages.sheet),
        Route("/", lobby.show),
        Route("/do", lobby.do, methods=["POST"]),
        Route("/upload", lobby.upload, methods=["POST"]),
        Route("/cover/{system}", lobby.cover),
        Route("/enter", lobby.enter, methods=["GET", "POST"]),
        Route("/healthz", _health),
        Mount("/static", GZipMiddleware(StaticFiles(packages=[(__package__, "static")]))),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, address)],
        exception_handlers={Refusal: _refused, ClientDisconnect: _gone, 404: _not_found},
        lifespan=lifespan,
    )
