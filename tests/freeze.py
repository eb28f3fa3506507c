"""Keeps games of today's format for test_formats.py. Run once for each new format version.

Random evenings are played until the games hold every kind of event and prompt between them.
"""

import itertools
import json
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sixes.store import open_store
from sixes.store.database import FORMAT

from monkey import evening
from terminal import Terminal

FORMATS = Path(__file__).parent / "formats"
# What chance seldom comes to.
OPENINGS = {
    "vital": [
        "appeal Jo 'I know the way'",
        "answer Jo allow --tn 4 --ask",
        "cancel",
        "chase start Jo Reis",
        "chase roll --ask",
    ],
    "vangogh": [
        "opposed Race Crew Tide=2D --goal 30",
        "challenge join Race party athletics --side crew",
        "interval",
    ],
}


def facts(terminal):
    """The game as `--json` gives it, and again after an undo, which reads its past."""
    shown = terminal.json("show")
    return {"show": shown, "undone": terminal("undo") and terminal.json("show")}


def kinds_in(table):
    return {type(e) for entry in table.history.entries(0, table.state.number) for e in entry.events}


def play(store, system, seed):
    terminal = Terminal(store, seed)
    terminal(f"sample {system}", "seat add Ann", *OPENINGS[system])
    list(evening(terminal.table, seed, 500))
    # An import leaves the seats behind, so with none left both tests can expect the same.
    terminal(
        *(
            f"seat remove '{seat.name}'"
            for seat in terminal.table.state.seats.values()
            if not seat.is_gm
        ),
        "show",
    )
    return terminal


def seeds_that_cover(system):
    tables = [play(None, system, seed).table for seed in range(60)]
    kinds, missing = [kinds_in(table) for table in tables], set(tables[0].system.events)
    while missing:
        best = max(range(len(kinds)), key=lambda seed: len(kinds[seed] & missing))
        assert kinds[best] & missing, f"Add an opening that leads to {missing}"
        missing -= kinds[best]
        yield best


def freeze(archive, folder):
    expected, numbers = {}, itertools.count(1)
    with open_store(f"{folder}/played.db") as store:
        games = [play(store, key, seed) for key in OPENINGS for seed in seeds_that_cover(key)]
        games[0](f"backup {folder}/games.db")
        for terminal in games:
            export = f"{next(numbers)}.sixes"
            terminal(f"use '{terminal.table.game.name}'", f"export {folder}/{export}")
            archive.write(f"{folder}/{export}", export)
            expected[export] = facts(terminal)
    archive.write(f"{folder}/games.db", "games.db")
    archive.writestr("expected.json", json.dumps(expected))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as work,
        ZipFile(FORMATS / f"{FORMAT}.zip", "x", ZIP_DEFLATED) as kept,
    ):
        freeze(kept, work)
