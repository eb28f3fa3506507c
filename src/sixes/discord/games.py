"""`/game`, and the commands that look at one. All of this reads the store."""

import io

from sixes import limits
from sixes.discord import text
from sixes.discord.playing import own_moves
from sixes.discord.replies import Interaction, Reply, said
from sixes.discord.seats import Tables, holder_of
from sixes.engine.seat import GM
from sixes.refusal import Forbidden, Illegal, PastLimit
from sixes.store import StoredGame
from sixes.store.channels import Channel
from sixes.store.keys import Place
from sixes.story import aside
from sixes.table import access
from sixes.table.archive import export_game, import_game
from sixes.table.games import new_game, unnumbered
from sixes.table.queries import Copy, Log, Recap, Save, Show
from sixes.table.samples import start_sample
from sixes.table.table import Table
from sixes.text import fold, pick

_RECENT, _LONGEST_LOG = 15, 200


def _check_free(tables: Tables, interaction: Interaction) -> None:
    if tables.in_channel(interaction.channel_id):
        raise Illegal("A game is in this channel already. Its GM can take it out with /game leave.")


def _bring(
    tables: Tables, interaction: Interaction, game: StoredGame, retell: bool = False
) -> Reply:
    """With `retell`, the channel also gets what has happened so far."""
    store = tables.store
    with store.writing():
        _check_free(tables, interaction)
        store.keys.add_pass(holder_of(interaction), Place(game.id, "gm"))
        posted = 0 if retell else store.last_number(game.id)
        store.channels.bind(Channel(interaction.channel_id or 0, game.id, posted))
    return said("You are this game's GM. Players take a character with /seat claim, or /build one.")


def new(tables: Tables, interaction: Interaction, system: str, name: str) -> Reply:
    with tables.store.writing():
        return _bring(tables, interaction, new_game(tables.store, system, name, renumber=True))


def sample(tables: Tables, interaction: Interaction, system: str) -> Reply:
    with tables.store.writing():
        return _bring(tables, interaction, start_sample(tables.store, system), retell=True)


def bring_in(tables: Tables, interaction: Interaction, file: bytes) -> Reply:
    _check_free(tables, interaction)
    return _bring(tables, interaction, import_game(tables.store, io.BytesIO(file), "The file"))


def _by_name(games: list[StoredGame]) -> dict[str, StoredGame]:
    """A game keeps its number only where that tells it from another of these."""
    names = [unnumbered(game.name) for game in games]
    return {
        n if names.count(n) == 1 else game.name: game for n, game in zip(names, games, strict=True)
    }


def join(tables: Tables, interaction: Interaction, secret: str) -> Reply:
    own = _by_name(access.games_run_by(tables.store, holder_of(interaction)))
    named = (Place(game.id, "gm") for name, game in own.items() if fold(name) == fold(secret))
    known = next(named, None)
    place = known or access.follow(tables.store, secret, holder_of(interaction))
    table, here = tables.of_game(place.game), tables.in_channel(interaction.channel_id)
    if table is None or place.role not in ("gm", "player"):
        raise Forbidden("That is neither a GM's link nor a seat's. Both are on the web table.")
    if place.role == "gm" and not (here and here.game == table.game):
        with tables.store.writing():
            if not known:
                access.enter(tables.store, place, holder_of(interaction))
            return _bring(tables, interaction, table.game)
    if not known:
        access.enter(tables.store, place, holder_of(interaction))
    return said("You have the same seat in Discord now, in the channel that has the game.")


def leave(tables: Tables, interaction: Interaction) -> Reply:
    sitting = tables.sitting(interaction)
    if sitting.seat != GM.id and not interaction.permissions.manage_channels:
        raise Forbidden("Only the GM, or someone who manages this channel, can take the game out.")
    tables.store.channels.unbind(interaction.channel_id or 0)
    if sitting.seat != GM.id:
        return said("The game is kept. Its GM brings it back by its name, with /game join.")
    own = _by_name(access.games_run_by(tables.store, holder_of(interaction)))
    name = next(name for name, game in own.items() if game == sitting.table.game)
    return said(f"The game is kept. Bring it back with: /game join {name}")


def link(tables: Tables, interaction: Interaction) -> Reply:
    sitting = table, seat = tables.sitting(interaction)
    sitting.check_seated()
    secret = access.link(
        tables.store, Place(table.game.id, "gm" if seat == GM.id else "player", seat)
    )
    return Reply(
        [
            "For the same seat on the web table, add this to its address. Keep it to yourself."
            f"\n`/enter#{secret}`"
        ]
    )


def export(tables: Tables, interaction: Interaction) -> Reply:
    game, file = tables.sitting(interaction).as_gm().game, io.BytesIO()
    for line in export_game(tables.store, game):
        if file.write(line) and file.tell() > interaction.filesize_limit:
            raise PastLimit("The game is too large for Discord. Export it from the web table.")
    file.seek(0)
    return Reply(["This holds the GM's secrets."], file=("game.sixes", file))


def show(tables: Tables, interaction: Interaction, asked: Show) -> Reply:
    sitting = tables.sitting(interaction)
    return own_moves(sitting)._replace(messages=text.pictures(asked.lines(sitting.view())))


def log(tables: Tables, interaction: Interaction, asked: Log) -> Reply:
    limits.at_most(asked.last or 0, _LONGEST_LOG, "actions at a time in Discord")
    chapters = asked.chapters(*tables.sitting(interaction), _RECENT)
    lines = [(*line, *aside(told.remark)) for told in chapters for line in told.lines]
    return Reply(text.messages(lines or [("Nothing has happened yet.",)]))


def save(tables: Tables, interaction: Interaction, asked: Save) -> Reply:
    sheet = asked.sheet(tables.sitting(interaction).view())
    return Reply(["The sheet:"], file=("sheet.toml", io.BytesIO(sheet.encode())))


def show_recap(tables: Tables, interaction: Interaction, asked: Recap) -> Reply:
    return Reply(text.messages(asked.lines(*tables.sitting(interaction))))


def admit(tables: Tables, interaction: Interaction, code: str, turn_away: bool = False) -> Reply:
    game = tables.sitting(interaction).as_gm().game
    knock = access.answer_knock(tables.store, game, code, not turn_away)
    return said(f"{knock.name} is {'turned away' if turn_away else 'let in'}.")


def copy(tables: Tables, interaction: Interaction, asked: Copy) -> Reply:
    table = tables.sitting(interaction).as_gm()
    games = access.other_games(tables.store, holder_of(interaction), table.game)
    target = Table(tables.store, pick(asked.game, _by_name(games), "game of yours"))
    return Reply(text.messages([asked.carry_out(table, target, str(interaction.id))]))
