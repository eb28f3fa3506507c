"""The pages and files of one seat."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import wraps
from itertools import islice
from typing import TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse

from sixes.engine.character import Character
from sixes.engine.view import AnyView
from sixes.refusal import Forbidden, Unknown
from sixes.screens.form import Form
from sixes.table import access
from sixes.table.archive import export_game
from sixes.table.log import as_markdown
from sixes.table.recap import recap
from sixes.web.games_and_visitors import Site, Visitor
from sixes.web.render import page

T = TypeVar("T", str, bytes)
_LOG_PAGE = 100


def _seated(
    draw: Callable[[Visitor, Request], Response],
) -> Callable[[Request], Awaitable[Response]]:
    @wraps(draw)
    async def endpoint(request: Request) -> Response:
        def drawn(visitor: Visitor) -> Response:
            if visitor.role == "guest":
                return _entrance(visitor)
            visitor.table.refresh()
            return draw(visitor, request)

        return await Site.of(request).serve(request, drawn)

    return endpoint


def _page(name: str, visitor: Visitor, **values: object) -> Response:
    game, system = visitor.table.game, visitor.table.system
    return page(
        name, home=visitor.home, role=visitor.role, title=game.name, system=system, **values
    )


def _entrance(visitor: Visitor) -> Response:
    store, game, seats = visitor.table.store, visitor.table.game.id, visitor.table.refresh().seats
    if access.seat_of(store, visitor.holder, game, "player") in seats:
        return RedirectResponse(f"/g/{game}/player", 303)
    knock = access.knock_of(store, game, visitor.holder)
    if knock and knock.seat:
        knock = knock._replace(name=seats[knock.seat].name) if knock.seat in seats else None
    players = [seat.name for seat in seats.values() if not seat.is_gm]
    return _page("guest", visitor, players=players, knock=knock)


@_seated
def table(visitor: Visitor, request: Request) -> Response:
    return _page(visitor.role, visitor, seat=visitor.table.sight(visitor.seat).seat)


async def odds(request: Request) -> Response:
    site = Site.of(request)
    visitor = await site.admit(request)
    if visitor.role == "guest":
        raise Forbidden("Take a seat first.")
    await visitor.live.catch_up()
    foes = [
        c.name
        for c in visitor.table.view(visitor.seat).game.characters.values()
        if c.npc and not c.veiled
    ]
    return _page(
        "odds", visitor, questions=await site.workers.questions(visitor.table.system.key), foes=foes
    )


@_seated
def dice(visitor: Visitor, request: Request) -> Response:
    return _page("dice", visitor, records=visitor.live.dice.seen_by(visitor.seat))


@_seated
def log(visitor: Visitor, request: Request) -> Response:
    skip = _number_asked(request, "skip") or 0
    chapters = visitor.table.recent(_LOG_PAGE, visitor.seat, skip)
    earlier = skip + _LOG_PAGE if len(chapters) == _LOG_PAGE else None
    evenings = len(visitor.table.state.evenings)
    return _page("log", visitor, chapters=chapters, earlier=earlier, evenings=evenings)


@_seated
def evening(visitor: Visitor, request: Request) -> Response:
    lines = recap(visitor.table, visitor.seat, _number_asked(request, "evening"))
    return _page("recap", visitor, lines=lines)


def _number_asked(request: Request, name: str) -> int | None:
    number = Form({name: request.query_params.getlist(name)}).number(name, most=2**31)
    return number and abs(number)


def _download(name: str, kind: str, chunks: Iterable[T]) -> Response:
    def batched(lines: Iterator[T]) -> Iterator[T]:
        while batch := list(islice(lines, 500)):
            yield batch[0][:0].join(batch)

    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return StreamingResponse(batched(iter(chunks)), headers=headers, media_type=kind)


@_seated
def markdown(visitor: Visitor, request: Request) -> Response:
    name = visitor.table.game.name
    return _download(
        f"{name}.md", "text/markdown", as_markdown(name, visitor.table.log(visitor.seat))
    )


@_seated
def export(visitor: Visitor, request: Request) -> Response:
    if visitor.role != "gm":
        raise Forbidden("An export holds the GM's secrets. The log saves as Markdown.")
    game = visitor.table.game
    return _download(
        f"{game.name}.sixes", "application/x-ndjson", export_game(visitor.table.store, game)
    )


def _character(view: AnyView, request: Request) -> Character:
    for character in view.game.characters.values():
        if str(character.id) == request.path_params["character"] and not character.veiled:
            return character
    raise Unknown("There is no such sheet to show. Go back to the table.")


@_seated
def sheet(visitor: Visitor, request: Request) -> Response:
    return _page("sheet", visitor, character=_character(visitor.table.view(visitor.seat), request))


@_seated
def sheet_file(visitor: Visitor, request: Request) -> Response:
    character = _character(visitor.table.view(visitor.seat), request)
    return _download(
        f"{character.name}.toml", "application/toml", [visitor.table.system.write_sheet(character)]
    )


@_seated
def picture(visitor: Visitor, request: Request) -> Response:
    from sixes.adventure.pictures import LONGEST_SIDE
    from sixes.table.pictures import picture_for

    file, size = request.path_params["file"], request.path_params["size"]
    body = size in LONGEST_SIDE and picture_for(visitor.table, visitor.seat, file, size)
    if not body:
        return Response(status_code=404)
    # Its address is its hash, so it never changes.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(body, media_type="image/webp", headers=headers)
