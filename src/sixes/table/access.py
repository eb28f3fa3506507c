"""The ways into a game: links with unguessable secrets, and the passes that they earn.

A holder is a browser or a Discord user. Its face comes first, as in `web:…`.
"""

import re
import secrets
from collections.abc import Iterable, Mapping

from sixes import limits
from sixes.engine.seat import GM, SCREEN, Seat
from sixes.engine.seating import AddSeat, check_name_is_free
from sixes.refusal import Forbidden, Illegal
from sixes.store import Store, StoredGame
from sixes.store.keys import Place
from sixes.store.knocks import Knock
from sixes.table.table import Table

HOST = Place(0, "host")
_BY_GM_LINK = "came by the GM link"
_SECRET = "[A-Za-z0-9_-]{22}"


def link(store: Store, place: Place) -> str:
    """The secret that leads to a place, made when it is first needed."""
    while (secret := store.keys.link(place)) is None:
        with store.writing(place.game):
            store.keys.add_link(secrets.token_urlsafe(16), place)
    return secret


def follow(store: Store, typed: str, holder: str = "") -> Place:
    """Where a secret leads. It may be given alone, or as the end of its link."""
    secret = typed.strip().rpartition("#")[2]
    place = store.keys.follow(secret, holder) if re.fullmatch(_SECRET, secret) else None
    if place is None or (place != HOST and store.game(place.game) is None):
        raise Forbidden("That link is no longer good. Ask the GM for a new one.")
    return place


def enter(store: Store, place: Place, holder: str) -> None:
    with store.writing(place.game):
        store.keys.add_pass(holder, place)
        if place.role == "gm":
            # Unlike a GM who started the game in Discord, this one goes when the link does.
            store.keys.add_pass(holder, Place(place.game, _BY_GM_LINK))
        if place.role == "player":
            store.keys.use_up_link(place, holder)
            store.knocks.drop(place.game, holder)


def _runs(places: list[Place], game: int) -> bool:
    """The host is the GM of every game."""
    return HOST in places or Place(game, "gm") in places


def seat_of(store: Store, holder: str, game: int, role: str) -> int | None:
    """The seat that a holder may take in a role."""
    places = store.keys.places_of(holder)
    runs_it = _runs(places, game)
    if role == "gm":
        return GM.id if runs_it else None
    if role == "screen":
        return SCREEN.id if runs_it or Place(game, "screen") in places else None
    return next((place.seat for place in places if place[:2] == (game, role)), None)


def games_run_by(store: Store, holder: str) -> list[StoredGame]:
    places = store.keys.places_of(holder)
    return [game for game in store.games() if _runs(places, game.id)]


def other_games(store: Store, holder: str, game: StoredGame) -> list[StoredGame]:
    """The other games of the same system that a holder is the GM of."""
    games = games_run_by(store, holder)
    return [other for other in games if other.system == game.system and other.id != game.id]


def sit(store: Store, game: StoredGame, holder: str, name: str) -> int | None:
    """Seat an invited player. None if they must wait for the GM to let them in."""
    with store.writing(game.id):
        # A table of its own, since a shared one would remember the seat if this is rolled back.
        table = Table(store, game)
        if (seat := seat_of(store, holder, game.id, "player")) in table.state.seats:
            return seat
        joining = AddSeat.read({"player": name})
        if table.state.removed_a_player or store.setting(_vetting(game.id)):
            check_name_is_free(table.state.seats, joining.player)
            _knock(store, game.id, Knock(holder, name=joining.player))
            return None
        return _seat(table, holder, joining)


def _vetting(game: int) -> str:
    """Set once someone who has seen the invitation is shut out."""
    return f"newcomers wait in game {game}"


def _seat(table: Table, holder: str, joining: AddSeat) -> int:
    seat = table.act(joining).entry.serial
    table.store.keys.add_pass(holder, Place(table.game.id, "player", seat))
    table.store.knocks.drop(table.game.id, holder)
    return seat


def knock(table: Table, holder: str, player: str) -> None:
    """Ask the GM for a seat that was lost with a phone, or that came with an import."""
    store, game = table.store, table.game.id
    with store.writing(game):
        seats = table.refresh().seats
        if seat_of(store, holder, game, "player") in seats:
            raise Illegal("You have a seat already. Go back to the table.")
        wanted = [seat for seat in seats.values() if seat.name == player and not seat.is_gm]
        if not wanted:
            raise Illegal("That player has left the table. Join with a new name.")
        _knock(store, game, Knock(holder, wanted[0].id))


def _knock(store: Store, game: int, knock: Knock) -> None:
    others = [one for one in store.knocks.at(game) if one.holder != knock.holder]
    limits.at_most(sum(not one.turned_away for one in others) + 1, limits.ITEMS, "people waiting")
    store.knocks.put(game, knock)


def knock_of(store: Store, game: int, holder: str) -> Knock | None:
    return next((knock for knock in store.knocks.at(game) if knock.holder == holder), None)


def withdraw(store: Store, game: int, holder: str) -> None:
    with store.writing(game):
        store.knocks.drop(game, holder)


def waiting(knocks: Iterable[Knock], seats: Mapping[int, Seat]) -> list[Knock]:
    """Those whom the GM has yet to answer, each with the name that they would have."""
    return [
        knock._replace(name=seats[knock.seat].name) if knock.seat else knock
        for knock in knocks
        if not knock.turned_away and knock.seat in seats
    ]


def answer_knock(store: Store, game: StoredGame, code: str, admit: bool) -> Knock:
    with store.writing(game.id):
        table = Table(store, game)
        knocks = waiting(store.knocks.at(game.id), table.state.seats)
        meant = [knock for knock in knocks if knock.code == code.strip().upper()]
        if not meant:
            raise Illegal("Nobody is waiting with that code. It was answered, or withdrawn.")
        if admit and len(meant) > 1:
            raise Illegal("Two who are waiting have that code. Turn them away, and ask again.")
        for knock in meant:
            if not admit:
                store.knocks.put(game.id, knock._replace(turned_away=True))
            elif knock.seat:
                _hand_over(store, Place(game.id, "player", knock.seat), knock.holder)
            else:
                _seat(table, knock.holder, AddSeat(player=knock.name))
        return meant[0]


def _hand_over(store: Store, seat: Place, holder: str) -> None:
    """Whoever had the seat on the same face loses it."""
    store.keys.drop_link(seat)
    face = holder.partition(":")[0]
    for other, place in store.keys.passes(seat.game):
        if place == seat and other.startswith(face):
            store.keys.drop_pass(other, place)
    store.keys.add_pass(holder, seat)
    store.knocks.drop(seat.game, holder)


def renew(store: Store, game: int, *roles: str) -> None:
    """The old links die, and so do the passes that they gave. Seated players stay."""
    with store.writing(game):
        for place in (Place(game, role) for role in roles):
            store.keys.drop_link(place)
            holders = {holder for holder, held in store.keys.passes(game) if held == place}
            for holder in holders:
                store.keys.drop_pass(holder, place)
                if place.role == "guest":
                    store.knocks.drop(game, holder)
            if holders and place.role in ("host", "gm"):
                games = [one.id for one in store.every_game()] if place == HOST else [game]
                for shown in games:
                    _shut_out_of(store, shown, holders)


def _shut_out_of(store: Store, game: int, holders: set[str]) -> None:
    """A GM's page shows the game's other links, so these must not let its readers back in."""
    with store.writing(game):
        for role in "gm", "screen":
            store.keys.drop_link(Place(game, role))
        passes = store.keys.passes(game)
        # A browser can only have come by the link, even if that was before Sixes noted it.
        by_link = {holder for holder, place in passes if place.role == _BY_GM_LINK}
        for holder, place in passes:
            was_shown = place.role in ("gm", "screen", _BY_GM_LINK)
            if holder in holders or (
                was_shown and (holder in by_link or holder.startswith("web:"))
            ):
                store.keys.drop_pass(holder, place)
        # The invitation may be in many hands, so it stays good for asking.
        if store.keys.link(Place(game, "guest")):
            store.set_setting(_vetting(game), "yes")
