"""A game of each system, with a whole adventure, ready to play."""

from importlib.resources import files

import msgspec

from sixes.games import GameFolder, game_named
from sixes.store import Store, StoredGame


class Sample(msgspec.Struct):
    name: str
    pitch: str
    """What its game is like, for someone who is choosing."""
    cover: str
    """A picture in its folder."""
    first_step: str
    """A line to try at the terminal."""
    steps: list[dict[str, object]]
    """The commands that set its first scene."""


def sample_of(game: GameFolder) -> Sample:
    return msgspec.toml.decode((files(game.package) / "sample/game.toml").read_bytes(), type=Sample)


def start_sample(store: Store, system: str) -> StoredGame:
    from sixes.adventure.folders import opened
    from sixes.table import adventures, bestiary

    game = game_named(system)
    with (
        opened(str(files(game.package) / "sample")) as manuscript,
        adventures.drafted(manuscript._replace(ready=True)) as draft,
        store.writing(),
    ):
        table = adventures.start(store, draft)
        for step in sample_of(game).steps:
            if (command := str(step.pop("command"))) == "bestiary add":
                bestiary.add(table, bestiary.the_one(bestiary.search(table, []), str(step["name"])))
            else:
                table.act(table.commands[command].read(step))
    return table.game
