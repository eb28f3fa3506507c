"""The host's lobby, and the entrance that every link leads through."""

import asyncio
import re
import secrets
import tempfile
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sixes import limits
from sixes.games import GAMES
from sixes.store import Store, StoredGame
from sixes.table import access
from sixes.table.archive import import_game
from sixes.table.games import delete_game, new_game, undelete_game
from sixes.table.samples import sample_of, start_sample
from sixes.text import unknown
from sixes.web.games_and_visitors import COOKIE, Site, Tap, TooLarge, holder_of, holder_on
from sixes.web.render import page

_SAMPLES = {key: sample_of(game) for key, game in GAMES.items()}
_COOKIE_AGE = 400 * 24 * 3600
_SHELVING: dict[str, Callable[[Store, StoredGame], object]] = {
    "delete": delete_game,
    "undelete": undelete_game,
}


async def enter(request: Request) -> Response:
    """The page posts the secret from its address, which earns this browser a pass."""
    token = request.cookies.get(COOKIE, "")
    if not re.fullmatch("[A-Za-z0-9_-]{43}", token):
        token = secrets.token_urlsafe(32)
    response: Response
    if request.method == "POST":
        site, secret = Site.of(request), (await Tap.sent(request)).form.text("secret")
        place = await site.follow(request, secret, holder_of(token))
        await asyncio.to_thread(access.enter, site.store, place, holder_of(token))
        home = "/" if place == access.HOST else f"/g/{place.game}/{place.role}"
        response = JSONResponse({"go": home})
    elif COOKIE in request.cookies:
        return page("enter")
    else:
        # With its cookie first, a browser can use a one-time link again if the reply is lost.
        response = page("enter")
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, token, _COOKIE_AGE, httponly=True, secure=secure)
    return response


async def show(request: Request) -> Response:
    site = Site.of(request)
    places = await asyncio.to_thread(site.store.keys.places_of, holder_on(request))
    games = await asyncio.to_thread(site.store.games) if places else []
    if access.HOST in places:
        deleted = await asyncio.to_thread(site.store.games, deleted=True)
        return page("lobby", games=games[::-1], deleted=deleted, samples=_SAMPLES)
    seats = [
        (g, p.role) for g in games for p in places if p.game == g.id and p.role in ("gm", "player")
    ]
    return page("outside", seats=seats)


def _opened(game: StoredGame) -> Response:
    return JSONResponse({"go": f"/g/{game.id}/gm"})


async def do(request: Request) -> Response:
    site = Site.of(request)
    await site.as_host(request)
    tap = await Tap.sent(request)
    form, store = tap.form, site.store
    if tap.command == "new":
        return _opened(
            await asyncio.to_thread(new_game, store, form.text("system"), form.text("name"))
        )
    if tap.command == "sample":
        return _opened(await asyncio.to_thread(start_sample, store, form.text("system")))
    if tap.command not in _SHELVING:
        raise unknown(tap.command, ["new", "sample", *_SHELVING], "command")
    for game in await asyncio.to_thread(store.games, deleted=tap.command == "undelete"):
        if str(game.id) == form.text("game"):
            await asyncio.to_thread(_SHELVING[tap.command], store, game)
            site.stir(game.id)
    return JSONResponse({"go": "/"})


async def bring_in(request: Request) -> Response:
    site = Site.of(request)
    await site.as_host(request)
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            if file.tell() + len(chunk) > limits.IMPORT_BYTES:
                raise TooLarge("The limit is 2 GB for an import.")
            await asyncio.to_thread(file.write, chunk)
        file.seek(0)
        return _opened(await asyncio.to_thread(import_game, site.store, file, "The file"))
