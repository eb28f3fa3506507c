"""The ways into a game: links with unguessable secrets, and the passes that they earn.

A holder is a browser or a Discord user. Its face comes first, as in `web:…`.
"""

import re
import secrets

from sixes.engine.seat import GM, SCREEN
from sixes.engine.seating import AddSeat
from sixes.refusal import Forbidden, Illegal
from sixes.store import Store, StoredGame
from sixes.store.keys import Place
from sixes.table.table import Table

HOST = Place(0, "host")
_SECRET = "[A-Za-z0-9_-]{22}"


def link(store: Store, place: Place) -> str:
    """The secret that leads to a place, made when it is first needed."""
    while (secret := store.keys.link(place)) is None:
        with store.writing(place.game):
            store.keys.add_link(secrets.token_urlsafe(16), place)
    return secret


def follow(store: Store, typed: str) -> Place:
    """Where a secret leads. It may be given alone, or as the end of its link."""
    secret = typed.strip().rpartition("#")[2]
    place = store.keys.follow(secret) if re.fullmatch(_SECRET, secret) else None
    if place is None or (place != HOST and store.game(place.game) is None):
        raise Forbidden("That link is no longer good. Ask the GM for a new one.")
    return place


def enter(store: Store, place: Place, holder: str) -> None:
    with store.writing(place.game):
        store.keys.add_pass(holder, place)
        if place.role == "player":
            store.keys.drop_link(place)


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


def sit(store: Store, game: StoredGame, holder: str, name: str) -> int:
    """Seat an invited player, unless they have a seat already."""
    with store.writing(game.id):
        # A table of its own, since a shared one would remember the seat if this is rolled back.
        table = Table(store, game)
        if (seat := seat_of(store, holder, game.id, "player")) in table.state.seats:
            return seat or 0
        seat = table.act(AddSeat.read({"player": name})).entry.serial
        store.keys.add_pass(holder, Place(game.id, "player", seat))
        return seat


def knock(table: Table, holder: str, seat: int) -> None:
    """Ask the GM for a seat that was lost with a phone, or with the host's old address."""
    if seat == GM.id or seat not in table.refresh().seats:
        raise Illegal("That player has left the table. Join with a new name.")
    with table.store.writing(table.game.id):
        table.store.keys.add_pass(holder, Place(table.game.id, "knock", seat))


def knock_code(holder: str) -> str:
    """Shown on both screens, so that the GM lets in the right phone."""
    return holder[-4:].upper()


def answer_knock(store: Store, game: int, code: str, admit: bool) -> None:
    with store.writing(game):
        passes = store.keys.passes(game)
        knocking = [
            (h, place) for h, place in passes if place.role == "knock" and knock_code(h) == code
        ]
        if len(knocking) != 1 and (admit or not knocking):
            raise Illegal(
                "That request was already answered, or is not the only one with its code."
            )
        for holder, place in knocking:
            store.keys.drop_pass(holder, place)
            if admit:
                seat = place._replace(role="player")
                _revoke(store, seat, face=holder.partition(":")[0])
                store.keys.add_pass(holder, seat)


def renew(store: Store, game: int, *roles: str) -> None:
    """The old links die, and so do the passes that they gave. Seated players stay."""
    with store.writing(game):
        for role in roles:
            _revoke(store, Place(game, role))


def _revoke(store: Store, place: Place, face: str = "") -> None:
    store.keys.drop_link(place)
    for holder, held in store.keys.passes(place.game):
        knocking = place.role == "guest" and held.role == "knock"
        if (held == place or knocking) and holder.startswith(face):
            store.keys.drop_pass(holder, held)
