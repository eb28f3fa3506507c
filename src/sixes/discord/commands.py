"""The commands and options that only Discord has, declared as the games' are."""

from collections.abc import Callable

from sixes.discord import games, help
from sixes.discord.replies import Reply
from sixes.engine.command import Command
from sixes.fields import REQUIRED, About, Field
from sixes.games import TITLES
from sixes.table.queries import Copy, Log, Recap, Save, Show


def _field(
    name: str, kind: type, about: About, default: object = REQUIRED, choices: tuple[str, ...] = ()
) -> Field:
    return Field(name, about, kind, choices, many=False, default=default, positional=False)


_SYSTEM = _field("system", str, About("The rules."), choices=tuple(TITLES.values()))
POOL = _field("pool", str, About("The pool, in its game's notation.", "pool"))
ODDS = _field("odds", bool, About("Tell the chance, and do nothing."), False)
DICE = _field("dice", str, About("Real dice, such as 2,5,6+3.", "dice"), "")
COMMANDS: dict[str, tuple[str, Callable[..., Reply], list[Field]]] = {
    "help": ("What you can do now, and how the game goes.", help.tell, []),
    "game new": (
        "Start a game in this channel, as its GM.",
        games.new,
        [_SYSTEM, _field("name", str, About("What to call it.", "name"))],
    ),
    "game sample": ("Start a game that is ready to play.", games.sample, [_SYSTEM]),
    "game join": (
        "Bring your game to this channel, or take your web seat here.",
        games.join,
        [
            _field(
                "secret", str, About("The GM's link, your seat's, or the name of a game of yours.")
            )
        ],
    ),
    "game leave": ("Take the game out of this channel. It is kept.", games.leave, []),
    "game link": ("Get your seat on the web table too.", games.link, []),
    "game export": ("Save the whole game as a file.", games.export, []),
    "game import": (
        "Bring an exported game to this channel, as its GM.",
        games.bring_in,
        [_field("file", bytes, About("The export."))],
    ),
    "game admit": (
        "Let in someone who is waiting for a seat.",
        games.admit,
        [
            _field("code", str, About("The code that they were given.")),
            _field("turn_away", bool, About("Refuse them."), False),
        ],
    ),
}
QUERIES: dict[type[Command], Callable[..., Reply]] = {
    Show: games.show,
    Log: games.log,
    Recap: games.show_recap,
    Save: games.save,
    Copy: games.copy,
}
