"""The commands and options that only Discord has, declared as the games' are."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from sixes.discord import games
from sixes.discord.replies import Reply
from sixes.fields import REQUIRED, About, Field


def _field(name: str, kind: Any, about: About, default: object = REQUIRED) -> Field:
    return Field.of(name, Annotated[kind, about], default, positional=False)


_SYSTEM = _field("system", Literal["VitalRPG", "Van Gogh"], About("The rules."))
_WHO = About("A character.", "character")
ODDS = _field("odds", bool, About("Tell the chance, and do nothing."), False)
DICE = _field("dice", str, About("Real dice, such as 2,5,6+3.", "dice"), "")
COMMANDS: dict[str, tuple[str, Callable[..., Reply], list[Field]]] = {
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
    "show": (
        "Show the table, or one character's sheet.",
        games.show,
        [_field("who", str, _WHO, "")],
    ),
    "log": (
        "Read what has happened.",
        games.log,
        [_field("last", int, About("How many actions.", low=1, high=200), None)],
    ),
    "recap": (
        "Recall the last evening, or an earlier one.",
        games.show_recap,
        [_field("evening", int, About("Its number.", low=1, high=2**31), None)],
    ),
    "game admit": (
        "Let in someone who is waiting for a seat.",
        games.admit,
        [
            _field("code", str, About("The code that they were given.")),
            _field("turn_away", bool, About("Refuse them."), False),
        ],
    ),
    "copy": (
        "Copy a character to another game of yours.",
        games.copy,
        [_field("who", str, _WHO), _field("game", str, About("The other game.", "name"))],
    ),
    "save": ("Save a character as a sheet.", games.save, [_field("who", str, _WHO)]),
}
