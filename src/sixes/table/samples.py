"""A game of each system, ready to play."""

from importlib.resources import files

import msgspec

from sixes.games import GameFolder, game_named
from sixes.store.store import Store, StoredGame
from sixes.table.games import new_game
from sixes.table.table import Table


class Sample(msgspec.Struct):
    name: str
    pitch: str
    """What its game is like, for someone who is choosing."""
    first_step: str
    """A line to try at the terminal."""
    steps: list[dict[str, object]]


def sample_of(game: GameFolder) -> Sample:
    return msgspec.toml.decode(_read(game, "game.toml"), type=Sample)


def _read(game: GameFolder, name: str) -> str:
    return (files(game.package) / "sample" / name).read_text("utf-8")


def start_sample(store: Store, system: str) -> StoredGame:
    game = game_named(system)
    sample = sample_of(game)
    with store.writing():
        table = Table(store, new_game(store, system, sample.name, renumber=True))
        for step in sample.steps:
            if "file" in step:
                step["sheet"] = _read(game, str(step.pop("file")))
            table.act(table.commands[str(step.pop("command"))].read(step))
    return table.game
