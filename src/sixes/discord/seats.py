"""The game in a channel, and a Discord user's seat at it. All of this reads the store."""

from typing import NamedTuple

from sixes import limits
from sixes.discord.replies import Interaction
from sixes.engine.seat import GM, SCREEN
from sixes.engine.view import AnyView
from sixes.refusal import Forbidden, Illegal
from sixes.store import Store
from sixes.table import access
from sixes.table.games import unnumbered
from sixes.table.table import Table
from sixes.text import fold, numbered, printable, visible

TAKE_A_SEAT = "Take a character with /seat claim, or /build one."
_HOLDER = "discord:"
_TABLES_KEPT = 500


def holder_of(interaction: Interaction) -> str:
    return f"{_HOLDER}{interaction.user.id}"


class Sitting(NamedTuple):
    table: Table
    seat: int

    def as_gm(self) -> Table:
        if self.seat != GM.id:
            raise Forbidden("Only this game's GM can do that. Ask the GM.")
        return self.table

    def check_seated(self) -> None:
        if self.seat == SCREEN.id:
            raise Forbidden(f"You have no seat here yet. {TAKE_A_SEAT}")

    def view(self) -> AnyView:
        # The number on a name that was taken would tell of other servers' games.
        view = self.table.view(self.seat)
        return view._replace(name=unnumbered(view.name))


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[int, Table] = {}

    def of_game(self, key: int) -> Table | None:
        if (game := self.store.game(key)) is None:
            return None
        table = self._tables.get(key)
        if table is None or table.game != game:
            if len(self._tables) >= _TABLES_KEPT:
                self._tables = {}
            table = self._tables[key] = Table(self.store, game)
        table.refresh()
        return table

    def in_channel(self, channel: int | None) -> Table | None:
        bound = self.store.channels.get(channel or 0)
        return self.of_game(bound.game) if bound else None

    def sitting(self, interaction: Interaction) -> Sitting:
        """Someone without a seat sees what the shared screen sees."""
        if (table := self.in_channel(interaction.channel_id)) is None:
            raise Illegal("No game is in this channel. Start one with /game new or /game sample.")
        return self.sitting_at(table, interaction)

    def sitting_at(self, table: Table, interaction: Interaction) -> Sitting:
        places = self.store.keys.places_of(holder_of(interaction))
        seats = {place.role: place.seat for place in places if place.game == table.game.id}
        seat = GM.id if "gm" in seats else seats.get("player", SCREEN.id)
        return Sitting(table, seat if seat in table.state.seats else SCREEN.id)

    def users_at(self, table: Table) -> dict[int, list[int]]:
        """The Discord users who hold each seat."""
        users: dict[int, list[int]] = {}
        for holder, place in self.store.keys.passes(table.game.id):
            if holder.startswith(_HOLDER) and place.role in ("gm", "player"):
                seat = GM.id if place.role == "gm" else place.seat
                users.setdefault(seat, []).append(int(holder.removeprefix(_HOLDER)))
        return users

    def sit(self, table: Table, interaction: Interaction) -> int | None:
        """Being in the channel is the invitation. None if they must wait for the GM."""
        name = printable(visible(interaction.user.display_name))[: limits.NAME].strip() or "Player"
        holder, seats = holder_of(interaction), table.state.seats.values()
        taken = {place.seat for _, place in self.store.keys.passes(table.game.id)}
        for seat in seats:
            # Such a seat came with an import, and is waiting for its player.
            if fold(seat.name) == fold(name) and seat.id not in taken and not seat.is_gm:
                access.knock(table, holder, seat.name)
                return None
        free_name = numbered(name, (seat.name for seat in seats))[0]
        return access.sit(self.store, table.game, holder, free_name)
