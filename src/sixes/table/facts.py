"""A table's answers as plain data, for `--json` and the Python API."""

import msgspec

from sixes.engine.view import AnyView
from sixes.story import plain
from sixes.table.table import Outcome, Table


def of_action(table: Table, outcome: Outcome) -> dict[str, object]:
    """For the GM. A lone roll's figures also stand at the top, as those of `roll` do."""
    entry = outcome.entry
    rolls = [facts for event in entry.events if (facts := event.facts())]
    report = {"action": entry.action, "text": list(map(plain, table.tell(entry))), "rolls": rolls}
    return (rolls[0] if len(rolls) == 1 else {}) | report | table.view().facts()


def of_table(view: AnyView) -> dict[str, object]:
    rest = msgspec.structs.asdict(view.game)
    del rest["characters"], rest["prompts"], rest["bookmark"]
    rest["place"] = view.game.bookmark.scene or None
    board = view.system.board
    rest["stash"] = list(map(board.describe_possession, view.game.stash))
    rest["rules"] = {name: setting for name, (setting, _) in board.house_rules(view.game).items()}
    characters = [{"id": c.id} | view.describe(c) for c in view.game.characters.values()]
    title = {"game": view.name, "system": view.system.key, "characters": characters}
    return (
        title
        | {key: msgspec.to_builtins(value, str_keys=True) for key, value in rest.items()}
        | view.facts()
    )
