"""Files that a page sends: pictures, adventures and exported games."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import Response

from sixes import limits
from sixes.adventure import pictures
from sixes.adventure.folders import from_file
from sixes.refusal import Forbidden, Unreadable
from sixes.store.files import name_of
from sixes.table import adventures
from sixes.table.pictures import Upload, put_up
from sixes.table.table import Outcome
from sixes.web.actions import after
from sixes.web.games_and_visitors import Site, Tap, TooLarge, Visitor
from sixes.web.replies import Reply


@asynccontextmanager
async def received(request: Request, most: int, limit: str) -> AsyncIterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            if file.tell() + len(chunk) > most:
                raise TooLarge(f"That file is too large. The limit is {limit}.")
            await asyncio.to_thread(file.write, chunk)
        file.seek(0)
        yield file


def described(request: Request) -> Tap:
    """The body is the file, so what goes with it is in the address."""
    query = request.query_params
    values = {name: query.getlist(name) for name in ("name", "words", "rules")}
    try:
        return Tap(query.get("use", ""), values, query.get("request", ""))
    except ValueError as error:
        raise Unreadable(f"{error} Reload the page.") from None


async def to_a_table(request: Request) -> Response:
    visitor, tap = await Site.of(request).admit(request), described(request)
    if visitor.role != "gm" and (visitor.role, tap.command) != ("player", "portrait"):
        raise Forbidden("Only the GM can put that on the table.")
    bound = (
        (limits.FILES_BYTES, "500 MB")
        if tap.command == "adventure"
        else (limits.PICTURE_BYTES, "25 MB")
    )
    async with received(request, *bound) as file:
        done = await asyncio.to_thread(_take, visitor, tap, file)
    return (after(visitor, done) if isinstance(done, Outcome) else done).response()


def _take(visitor: Visitor, tap: Tap, file: BinaryIO) -> Outcome | Reply:
    table, name, request = visitor.table, tap.form.text("name", "The file"), tap.request or None
    if tap.command == "adventure":
        with from_file(file, name) as text, adventures.drafted(text, table=table) as draft:
            return adventures.load(table, draft, request)
    if tap.command != "writing":
        return put_up(
            table,
            tap.command,
            Upload(name, file.read()),
            tap.form.text("words"),
            visitor.seat,
            request,
        )
    body = pictures.to_store(file.read(), name)
    with table.store.writing(table.game.id):
        table.store.files.keep(table.game.id, [body])
    return Reply(path=f"{name_of(body)}.webp")
