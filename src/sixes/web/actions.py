"""Taps at a table: the game's commands, and the few things that only the web has."""

from collections.abc import Callable
from typing import cast

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from sixes.adventure.events import Went
from sixes.dice import SYSTEM, TypedDice
from sixes.engine.cast import Adding
from sixes.engine.command import Rolling
from sixes.engine.game import Prompt
from sixes.engine.seat import Seated
from sixes.refusal import Forbidden
from sixes.story import plain
from sixes.table import access, bestiary
from sixes.table.declarations import declaration
from sixes.table.queries import Copy
from sixes.table.table import Outcome, Table
from sixes.text import pick
from sixes.web import editor, odds_page
from sixes.web.games_and_visitors import Site, Tap, Visitor
from sixes.web.live_game import code_setting
from sixes.web.replies import Reply


def _sit(visitor: Visitor, tap: Tap) -> Reply:
    table = visitor.table
    seat = access.sit(table.store, table.game, visitor.holder, tap.form.text("player"))
    return Reply(go=visitor.home if seat is None else f"/g/{table.game.id}/player")


def _knock(visitor: Visitor, tap: Tap) -> Reply:
    access.knock(visitor.table, visitor.holder, tap.form.text("player"))
    return Reply(go=visitor.home)


def _withdraw(visitor: Visitor, tap: Tap) -> Reply:
    access.withdraw(visitor.table.store, visitor.table.game.id, visitor.holder)
    return Reply(go=visitor.home)


def _admit(visitor: Visitor, tap: Tap) -> Reply:
    table, form = visitor.table, tap.form
    access.answer_knock(table.store, table.game, form.text("code"), bool(form.text("admit")))
    return Reply()


def _renew(visitor: Visitor, tap: Tap) -> Reply:
    access.renew(visitor.table.store, visitor.table.game.id, "guest", "screen")
    return Reply()


def _show_code(visitor: Visitor, tap: Tap) -> Reply:
    table = visitor.table
    shown_at = str(table.refresh().played) if tap.form.text("on") == "true" else ""
    table.store.set_setting(code_setting(table.game.id), shown_at)
    return Reply()


def _copy(visitor: Visitor, tap: Tap) -> Reply:
    table = visitor.table
    games = access.other_games(table.store, visitor.holder, table.game)
    asked = Copy.read(tap.form.fill(Copy.fields()))
    target = Table(table.store, pick(asked.game, {g.name: g for g in games}, "game of yours"))
    return Reply(notice=plain(asked.carry_out(table, target, tap.request or None)))


def _add_npc(visitor: Visitor, tap: Tap) -> Outcome:
    sheet = visitor.table.folder.screens.stat_line(tap.form)
    values = tap.values | {"sheet": [sheet], "npc": ["true"]}
    return _play(visitor, Tap("add", values, tap.request))


def _add_from_a_bestiary(visitor: Visitor, tap: Tap) -> Outcome:
    table, form = visitor.table, tap.form
    name, games = form.text("name"), access.other_games(table.store, visitor.holder, table.game)
    found = bestiary.the_one(bestiary.search(table, games, name), name, form.text("source"))
    how = cast(Adding, table.commands["add"].read(form.fill(Adding.fields()) | {"sheet": name}))
    return bestiary.add(table, found, how.count, how.stage or "off", tap.request or None)


def _write(visitor: Visitor, tap: Tap) -> Outcome:
    return editor.save(visitor.table, tap.form, tap.request or None)


def _play(visitor: Visitor, tap: Tap) -> Outcome:
    table = visitor.table
    if visitor.role not in ("gm", "player"):
        raise Forbidden("This screen only watches. Play from a seat.")
    kind = declaration(table.system, tap.command)
    command, dice = kind.read(tap.form.fill(kind.fields())), SYSTEM
    by_hand = table.sight(visitor.seat).seat.rolls == "real" and not tap.roll_for_me
    if by_hand and isinstance(command, Rolling):
        dice = TypedDice(command.dice, insist=True)
    return table.act(command, visitor.seat, request=tap.request or None, dice=dice, seen=tap.moment)


_OF_THE_WEB: dict[tuple[str, str], Callable[[Visitor, Tap], Reply | Outcome]] = {
    ("guest", "sit"): _sit,
    ("guest", "knock"): _knock,
    ("guest", "withdraw"): _withdraw,
    ("gm", "admit"): _admit,
    ("gm", "renew"): _renew,
    ("gm", "show code"): _show_code,
    ("gm", "copy"): _copy,
    ("gm", "add npc"): _add_npc,
    ("gm", "bestiary add"): _add_from_a_bestiary,
    ("gm", "adventure write"): _write,
}


def after(visitor: Visitor, outcome: Outcome) -> Reply:
    """Tell the table's screens, and turn the reader's own to what came of it."""
    visitor.live.played(outcome.entry)
    events, sight = outcome.entry.events, visitor.table.sight(visitor.seat)
    if sight.seat.is_gm:
        return Reply(page={"reading": None} if any(isinstance(e, Went) for e in events) else {})
    rolled = any(event.thrown() for event in events)
    if rolled and not any(sight.each_line(events)):
        return Reply(notice="Rolled. Only the GM sees it.")
    if rolled or any(isinstance(e, Prompt) and sight.seat.holds(e.who) for e in events):
        return Reply(page={"tab": "play", "panels": []})
    return Reply(page={"tab": "play"} if any(isinstance(e, Seated) for e in events) else {})


async def carry_out(connection: HTTPConnection, tap: Tap) -> Reply:
    site = Site.of(connection)
    if tap.command in ("share", "stop sharing"):
        await site.share(connection, tap.command == "share")
        return Reply()

    def work(visitor: Visitor) -> tuple[Visitor, Outcome | Reply]:
        return visitor, _OF_THE_WEB.get((visitor.role, tap.command), _play)(visitor, tap)

    visitor, done = await site.serve(connection, work)
    if isinstance(done, Outcome):
        return after(visitor, done)
    site.stir(None if tap.command == "copy" else visitor.table.game.id)
    return done


async def do(request: Request) -> Response:
    tap = await Tap.sent(request)
    if tap.command.startswith("odds "):
        return (await odds_page.ask(request, tap)).response()
    return (await carry_out(request, tap)).response()
