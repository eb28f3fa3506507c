"""Taps at a table: the game's commands, and the few things that only the web has."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sixes.dice import SYSTEM, TypedDice
from sixes.engine.command import Rolling
from sixes.refusal import Forbidden
from sixes.store.keys import Place
from sixes.table import access
from sixes.table.declarations import declaration
from sixes.table.odds_workers import Asker
from sixes.table.queries import Copy
from sixes.table.table import Outcome, Table
from sixes.text import pick, unknown
from sixes.web.games_and_visitors import Site, Tap, Visitor
from sixes.web.render import macros

Reply = dict[str, object]


def _sit(visitor: Visitor, tap: Tap) -> Reply:
    table = visitor.table
    seat = access.sit(table.store, table.game, visitor.holder, tap.form.text("player"))
    return {"go": visitor.home if seat is None else f"/g/{table.game.id}/player"}


def _knock(visitor: Visitor, tap: Tap) -> Reply:
    access.knock(visitor.table, visitor.holder, tap.form.text("player"))
    return {"go": visitor.home}


def _withdraw(visitor: Visitor, tap: Tap) -> Reply:
    access.withdraw(visitor.table.store, visitor.table.game.id, visitor.holder)
    return {"go": visitor.home}


def _admit(visitor: Visitor, tap: Tap) -> Reply:
    access.answer_knock(
        visitor.table.store,
        visitor.table.game,
        tap.form.text("code"),
        bool(tap.form.text("admit")),
    )
    return {}


def _renew(visitor: Visitor, tap: Tap) -> Reply:
    access.renew(visitor.table.store, visitor.table.game.id, "guest", "screen")
    return {}


def _seat_link(visitor: Visitor, tap: Tap) -> Reply:
    secret = access.link(visitor.table.store, Place(visitor.table.game.id, "player", visitor.seat))
    return {"html": macros("table.seat_link")(secret)}


def _copy(visitor: Visitor, tap: Tap) -> Reply:
    table = visitor.table
    games = access.other_games(table.store, visitor.holder, table.game)
    asked = Copy.read(tap.form.fill(Copy.fields()))
    target = Table(table.store, pick(asked.game, {g.name: g for g in games}, "game of yours"))
    copied = asked.carry_out(table, target, tap.request or None)
    return {"html": macros("table.line")(copied)}


_DOOR: dict[tuple[str, str], Callable[[Visitor, Tap], Reply]] = {
    ("guest", "sit"): _sit,
    ("guest", "knock"): _knock,
    ("guest", "withdraw"): _withdraw,
    ("gm", "admit"): _admit,
    ("gm", "renew"): _renew,
    ("gm", "copy"): _copy,
    ("player", "seat link"): _seat_link,
}


def _play(visitor: Visitor, tap: Tap) -> Outcome:
    table, name, form = visitor.table, tap.command, tap.form
    if visitor.role not in ("gm", "player"):
        raise Forbidden("This screen only watches. Play from a seat.")
    kind = declaration(table.system, name)
    command = kind.read(form.fill(kind.fields()))
    dice = SYSTEM
    if tap.by_hand and isinstance(command, Rolling):
        dice = TypedDice(command.dice, insist=True)
    return table.act(command, visitor.seat, request=tap.request or None, dice=dice)


async def _ask(site: Site, request: Request, tap: Tap) -> Response:
    visitor = await site.admit(request)
    name = tap.command.removeprefix("odds ")
    if visitor.role == "guest":
        raise Forbidden("Take a seat first.")
    await visitor.live.catch_up()
    view = visitor.table.view(visitor.seat)
    asker = Asker(visitor.table.game.id, visitor.holder, request.is_disconnected)
    game = visitor.table.folder
    if name == "forecast":
        told = await site.workers.forecast(
            asker, view, tap.form.fill(game.offers.forecast.fields())
        )
    elif name in game.questions:
        fields = (await site.workers.questions(game.key))[name].fields
        rules = game.offers.odds_options(view.game)
        asked = {key: value for key, value in rules.items() if key in fields} | tap.form.fill(
            fields
        )
        told = await site.workers.ask(asker, name, asked, game.key)
    else:
        raise unknown(name, game.questions, "question")
    return JSONResponse({"html": macros("table.answer")(told)})


async def do(request: Request) -> Response:
    site, tap = Site.of(request), await Tap.sent(request)
    if tap.command.startswith("odds "):
        return await _ask(site, request, tap)
    if tap.command in ("share", "stop sharing"):
        await site.share(request, tap.command == "share")
        return JSONResponse({})

    def carry_out(visitor: Visitor) -> tuple[Visitor, Outcome | Reply]:
        entrance = _DOOR.get((visitor.role, tap.command))
        return visitor, entrance(visitor, tap) if entrance else _play(visitor, tap)

    visitor, done = await site.serve(request, carry_out)
    if isinstance(done, Outcome):
        visitor.live.played(done.entry)
        blind = tap.form.text("audience") == "gm" and visitor.role == "player"
        return JSONResponse({"notice": "Rolled. Only the GM sees it."} if blind else {})
    site.stir(None if tap.command == "copy" else visitor.table.game.id)
    return JSONResponse(done)
