"""A game of each system, ready to play."""

from importlib.resources import files
from typing import Any

from sixes.store import Store, StoredGame
from sixes.table.games import new_game
from sixes.table.systems import system_named
from sixes.table.table import Table


def start_sample(store: Store, system: str) -> StoredGame:
    import tomllib

    folder = files(__package__) / system_named(system).key
    sample: dict[str, Any] = tomllib.loads((folder / "game.toml").read_text("utf-8"))
    with store.writing():
        table = Table(store, new_game(store, system, sample["name"], renumber=True))
        for step in sample["steps"]:
            if "file" in step:
                step["sheet"] = (folder / step.pop("file")).read_text("utf-8")
            table.act(table.commands[step.pop("command")].read(step))
    return table.game
