"""The host's lobby, and the entrance that every link leads through."""

import asyncio
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from sixes import limits
from sixes.adventure.folders import Manuscript, from_file
from sixes.games import GAMES, TITLES
from sixes.refusal import Refusal
from sixes.screens import taps
from sixes.screens.views import Button, Chips, Item, Option, Shown, Text, options, row
from sixes.store import Store, StoredGame
from sixes.table import access, adventures
from sixes.table.archive import import_game
from sixes.table.games import delete_game, new_game, undelete_game
from sixes.table.samples import sample_of, start_sample
from sixes.table.table import Table
from sixes.text import listed, unknown
from sixes.web.games_and_visitors import COOKIE, Site, Tap, holder_of, holder_on
from sixes.web.render import page
from sixes.web.replies import Reply
from sixes.web.uploads import described, received

_SAMPLES = {key: sample_of(game) for key, game in GAMES.items()}
_GAMES_IN_FULL = 48
_RULES = options(TITLES.values())
_PASTING = [
    Text("text", "Its text, in Markdown or as a published page has it", required=True, rows=5),
    Chips("rules", "Rules", [""], options=[Option("", "As its stat lines say"), *_RULES]),
    row(
        Button("Start the adventure", taps.do("adventure start"), "main"),
        Button("Open a file or a zip", taps.Upload("adventure")),
    ),
]
_BLANK = [
    Text("name", "Name of the game", required=True),
    Chips("system", "Rules", [_RULES[0].value], options=_RULES),
    row(
        Button("Start", taps.do("new"), "main"),
        Button("Import an exported game", taps.Upload("import")),
    ),
]
_starting = threading.Lock()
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
        response = Reply(go=home).response()
    elif COOKIE in request.cookies:
        return page("enter")
    else:
        # With its cookie first, a browser can use a one-time link again if the reply is lost.
        response = page("enter")
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, token, _COOKIE_AGE, httponly=True, secure=secure)
    return response


class GameCard(Shown, frozen=True):
    name: str
    link: str
    rules: str
    picture: str = ""
    players: str = ""
    played_at: int = 0
    delete: Button | None = None


class SampleCard(Shown, frozen=True):
    rules: str
    pitch: str
    cover: str
    play: Button


def _card(store: Store, game: StoredGame, in_full: bool) -> GameCard:
    asks = f"Delete {game.name}? You can bring it back here."
    delete = Button(
        "Delete", taps.do("delete", game=game.id), "quiet", asks=asks, spoken=f"Delete {game.name}"
    )
    card = GameCard(game.name, f"/g/{game.id}/gm", TITLES.get(game.system, ""), delete=delete)
    # A game that does not open says why on its own page.
    with suppress(Refusal):
        if in_full:
            table = Table(store, game)
            state = table.state
            last = next(table.history.entries(state.number - 1, state.number), None)
            return replace(
                card,
                picture=state.game.bookmark.backdrop or table.book().adventure.cover,
                players=listed(
                    (seat.name for seat in state.seats.values() if not seat.is_gm), most=5
                ),
                played_at=last.at if last else 0,
            )
    return card


def _lobby(store: Store, holder: str) -> Response:
    places = store.keys.places_of(holder)
    games = store.games()[::-1] if places else []
    if access.HOST not in places:
        seats = [
            (g, p.role)
            for g in games
            for p in places
            if p.game == g.id and p.role in ("gm", "player")
        ]
        return page("outside", seats=seats)
    cards = [_card(store, game, at < _GAMES_IN_FULL) for at, game in enumerate(games)]
    samples = [
        SampleCard(
            TITLES[key],
            s.pitch,
            f"/cover/{key}",
            Button(f"Play {s.name}", taps.do("sample", system=key), "main"),
        )
        for key, s in _SAMPLES.items()
    ]
    deleted = [
        Item(game.name, content=[Button("Bring back", taps.do("undelete", game=game.id))])
        for game in store.games(deleted=True)
    ]
    cards.sort(key=lambda card: -card.played_at)
    return page(
        "lobby", games=cards, samples=samples, deleted=deleted, pasting=_PASTING, blank=_BLANK
    )


async def show(request: Request) -> Response:
    return await asyncio.to_thread(_lobby, Site.of(request).store, holder_on(request))


def cover(request: Request) -> Response:
    if (key := request.path_params["system"]) not in _SAMPLES:
        return Response(status_code=404)
    body = (files(GAMES[key].package) / "sample" / _SAMPLES[key].cover).read_bytes()
    return Response(body, media_type="image/webp", headers={"Cache-Control": "max-age=86400"})


async def _started(site: Site, tap: Tap, start: Callable[[], StoredGame]) -> Response:
    """A request that is sent again leads to the game that it started."""
    store, setting = site.store, f"started by request {tap.request}"

    def once() -> str:
        with _starting:
            if not (game := tap.request and store.setting(setting)):
                game = str(start().id)
                if tap.request:
                    store.set_setting(setting, game)
            return game

    return Reply(go=f"/g/{await asyncio.to_thread(once)}/gm").response()


def _from_a_text(store: Store, manuscript: Manuscript, tap: Tap) -> StoredGame:
    with adventures.drafted(manuscript, tap.form.text("rules")) as draft:
        return adventures.start(store, draft).game


async def do(request: Request) -> Response:
    site = Site.of(request)
    await site.as_host(request)
    tap = await Tap.sent(request)
    form, store = tap.form, site.store
    starts = {
        "new": lambda: new_game(store, form.text("system"), form.text("name")),
        "sample": lambda: start_sample(store, form.text("system")),
        "adventure start": lambda: _from_a_text(store, Manuscript(form.text("text")), tap),
    }
    if tap.command in starts:
        return await _started(site, tap, starts[tap.command])
    if tap.command not in _SHELVING:
        raise unknown(tap.command, [*starts, *_SHELVING], "command")
    for game in await asyncio.to_thread(store.games, deleted=tap.command == "undelete"):
        if str(game.id) == form.text("game"):
            await asyncio.to_thread(_SHELVING[tap.command], store, game)
            site.stir(game.id)
    return Reply(go="/").response()


async def upload(request: Request) -> Response:
    """An exported game, or an adventure to start one from."""
    site, tap = Site.of(request), described(request)
    await site.as_host(request)
    name = tap.form.text("name", "The file")
    async with received(request, limits.IMPORT_BYTES, "2 GB") as file:

        def start() -> StoredGame:
            if tap.command != "adventure":
                return import_game(site.store, file, name)
            with from_file(file, name) as manuscript:
                return _from_a_text(site.store, manuscript, tap)

        return await _started(site, tap, start)
