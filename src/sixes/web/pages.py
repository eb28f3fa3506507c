"""The pages and files of one seat."""

import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial, wraps
from itertools import islice
from typing import TypeVar
from urllib.parse import quote

from msgspec.structs import replace
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response, StreamingResponse

from sixes.adventure.pictures import LONGEST_SIDE
from sixes.engine.character import Character
from sixes.engine.seat import SCREEN
from sixes.engine.view import AnyView
from sixes.refusal import Forbidden, Unknown
from sixes.screens.form import Form
from sixes.screens.sheet import sheet_of
from sixes.screens.taps import do
from sixes.screens.views import Button, Text, Words, row
from sixes.table import access
from sixes.table.archive import export_game
from sixes.table.log import as_markdown
from sixes.table.pictures import picture_for
from sixes.table.recap import recap
from sixes.table.saving_adventures import write_zip, written
from sixes.web.games_and_visitors import Site, Visitor
from sixes.web.looking_back import Told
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


def seats_page(name: str, visitor: Visitor, **values: object) -> Response:
    table = visitor.table
    return page(name, home=visitor.home, title=table.game.name, rules=table.system.title, **values)


def _entrance(visitor: Visitor) -> Response:
    store, game, seats = visitor.table.store, visitor.table.game.id, visitor.table.refresh().seats
    if access.seat_of(store, visitor.holder, game, "player") in seats:
        return RedirectResponse(f"/g/{game}/player", 303)
    knock = access.knock_of(store, game, visitor.holder)
    if knock and knock.seat:
        knock = knock._replace(name=seats[knock.seat].name) if knock.seat in seats else None
    players = [seat.name for seat in seats.values() if not seat.is_gm]
    joining = [Text("player", "Your name", required=True), row(Button("Join", do("sit"), "main"))]
    return seats_page(
        "guest",
        visitor,
        knock=knock,
        withdraw=Button("Never mind", do("withdraw")),
        joining=joining,
        returning=[Button(f"I am {name}", do("knock", player=name)) for name in players],
    )


@_seated
def table(visitor: Visitor, request: Request) -> Response:
    seen_as = seat_seen(visitor, request)
    if seen_as == visitor.seat:
        return seats_page(visitor.role, visitor, seen_as="")
    return seats_page("player", visitor, seen_as=visitor.table.state.seats[seen_as].name)


def seat_seen(visitor: Visitor, connection: HTTPConnection) -> int:
    """The GM can see the table as a player does."""
    asked = _number_asked(connection, "as")
    if visitor.role != "gm" or not asked:
        return visitor.seat
    if asked not in visitor.table.state.seats:
        raise Forbidden("That player has left the table.")
    return asked


@_seated
def dice(visitor: Visitor, request: Request) -> Response:
    return seats_page("dice", visitor, records=visitor.live.dice.seen_by(visitor.seat))


@_seated
def log(visitor: Visitor, request: Request) -> Response:
    skip = _number_asked(request, "skip") or 0
    chapters = visitor.table.recent(_LOG_PAGE, visitor.seat, skip)
    earlier = skip + _LOG_PAGE if len(chapters) == _LOG_PAGE else None
    evenings = len(visitor.table.state.evenings)
    return seats_page(
        "log", visitor, chapters=list(map(Told, chapters)), earlier=earlier, evenings=evenings
    )


@_seated
def evening(visitor: Visitor, request: Request) -> Response:
    lines = recap(visitor.table, visitor.seat, _number_asked(request, "evening"))
    return seats_page("recap", visitor, recap=Words(lines))


def _number_asked(request: HTTPConnection, name: str) -> int | None:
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
    view = visitor.table.view(visitor.seat)
    character = _character(view, request)
    # As the shared screen would see it, which has no controls.
    content = list(
        sheet_of(
            view._replace(seat=SCREEN), visitor.table.folder.screens, replace(character, notes="")
        )
    )
    return seats_page("sheet", visitor, id=character.id, content=content)


@_seated
def sheet_file(visitor: Visitor, request: Request) -> Response:
    character = _character(visitor.table.view(visitor.seat), request)
    return _download(
        f"{character.name}.toml", "application/toml", [visitor.table.system.write_sheet(character)]
    )


@_seated
def adventure(visitor: Visitor, request: Request) -> Response:
    if visitor.role != "gm":
        raise Forbidden("The adventure is for the GM's eyes.")
    text = written(visitor.table)

    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryFile() as file:
            write_zip(text, file)
            file.seek(0)
            yield from iter(partial(file.read, 4096), b"")

    return _download(f"{text.title}.zip", "application/zip", chunks())


@_seated
def picture(visitor: Visitor, request: Request) -> Response:
    file, size = request.path_params["file"], request.path_params["size"]
    body = size in LONGEST_SIDE and picture_for(visitor.table, visitor.seat, file, size)
    if not body:
        return Response(status_code=404)
    # Its address is its hash, so it never changes.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(body, media_type="image/webp", headers=headers)
