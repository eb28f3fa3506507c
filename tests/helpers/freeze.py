"""Keeps today's format for tests/store/test_formats.py: its shape, and games that use all of it.

Run it when a new format has its number, and again until that format is released. Never after.
Random evenings are played until the games hold every kind of event and prompt between them.
"""

import json
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sixes.adventure import folders
from sixes.adventure.events import LeftAsItWas
from sixes.engine.seat import SCREEN
from sixes.store import open_store
from sixes.store.channels import Channel
from sixes.store.keys import Place
from sixes.store.schema import FORMAT
from sixes.table import access

from random_play import evening
from stored_shape import stored_shape
from terminal import Terminal

FORMATS = Path(__file__).parents[1] / "formats"
MILL = Path(__file__).parents[1] / "adventures/mill.md"
# What chance seldom comes to.
OPENINGS = {
    "vital": [
        "seat claim Jo --player Ann",
        "stage Sexton --show masked",
        "attack Jo Sexton",
        "attack Sexton Jo --audience private --all",
        "appeal Jo 'I know the way'",
        "answer Jo allow --tn 4 --ask",
        "cancel",
        "heart Jo luck",
        "possession give Sexton Plate --armor heavy",
        "possession pass Jo stash potion",
        "attack Reis Sexton --backstab",
        "condition Jo blessed --bonus 1 --rounds 3",
        "combat start Jo Sexton",
        "hazard Jo 1d6-9 --tn 4",
        "defend Jo",
        "say Hush. --to Ann",
        "check Tamsin luck --why 'for a coin'",
        "auto",
        "auto --stop",
        "scene end",
        f"adventure load {MILL}",
        "adventure go millrace",
        "adventure show",
        "adventure do 3",
        "adventure do 4",
        "stance Sexton ally",
        f"adventure load {MILL.with_name('mill-revised.md')}",
        "add 'Ned: Vigor ♥♥♥, Intelligence, Technique, Agility, Luck, Spirit' --ask",
        "answer Ned",
        "chase start Jo Reis",
        "chase roll --ask --hold Reis",
    ],
    "vangogh": [
        "seat claim Bram --player Ann",
        "stage Captain --show masked",
        "attack Captain Bram --audience private --all",
        "check Bram notice --difficulty 1 --wager 1 --free-wagers 2",
        "drama set party 9",
        "talent Bram Tinkerer 1",
        "harm Bram wound",
        "drama heal Bram",
        "passion Bram rage Bullies.",
        "drama passion Bram rage",
        "drama detail Bram 'A rope hangs there.'",
        "answer Bram allow",
        "scene end",
        "building Raft --goal 90 --team Nell=helm",
        "interval",
        "drama reroll Nell",
        "challenge end Raft",
        "adventure go toll",
        "adventure do 4",
        "adventure go reeds",
        "adventure do 1",
        "stance Bandits ally",
        f"portrait Bram {MILL.with_name('dot.webp')}",
        f"backdrop {MILL.with_name('dot.webp')}",
        "opposed Race Crew Tide=2D --goal 30",
        "challenge join Race party athletics --side crew",
        "interval",
    ],
}


def logs(table):
    seats = (SCREEN.id, *table.state.seats)
    return {str(seat): [chapter.facts() for chapter in table.log(seat)] for seat in seats}


def play(store, system, seed):
    terminal = Terminal(store, seed)
    terminal(f"sample {system}", "seat add Bo", "seat remove Bo", "seat add Ann", *OPENINGS[system])
    list(evening(terminal.table, seed, 500))
    return terminal


def kinds_in(table):
    return {type(e) for entry in table.history.entries(0, table.state.number) for e in entry.events}


def seeds_that_cover(system):
    tables = [play(None, system, seed).table for seed in range(60)]
    kinds, missing = [kinds_in(table) for table in tables], set(tables[0].system.events)
    # Van Gogh takes whatever figures an adventure gives.
    missing -= {LeftAsItWas} if system == "vangogh" else set()
    while missing:
        best = max(range(len(kinds)), key=lambda seed: len(kinds[seed] & missing))
        assert kinds[best] & missing, f"Add an opening that leads to {missing}"
        missing -= kinds[best]
        yield best


def keep(terminal, number):
    """Give the game its ways in, and note all that a later release must find."""
    table = terminal.table
    store, game = table.store, table.game.id
    places = [access.HOST, *(Place(game, role) for role in ("gm", "guest", "screen"))]
    passes = {f"discord:{number}": Place(game, "gm")}
    store.keys.add_pass(*next(iter(passes.items())))
    store.channels.bind(channel := Channel(1000 + number, game, table.state.number, 2000 + number))
    return {
        "show": terminal.json("show"),
        "logs": logs(table),
        "links": {access.link(store, place): place for place in places},
        "passes": passes,
        "channel": channel,
    }


def freeze(archive, folder):
    expected = {}
    with open_store(f"{folder}/games.db") as store:
        games = [play(store, key, seed) for key in OPENINGS for seed in seeds_that_cover(key)]
        for number, terminal in enumerate(games, 1):
            export = f"{number}.sixes"
            terminal(f"use '{terminal.table.game.name}'", f"export {folder}/{export}")
            archive.write(f"{folder}/{export}", export)
            expected[export] = keep(terminal, number)
        store.database.run("DELETE FROM settings")
    archive.write(f"{folder}/games.db", "games.db")
    archive.writestr("expected.json", json.dumps(expected))


if __name__ == "__main__":
    # The samples' pictures would make this a large file.
    folders._in_folder = lambda folder, path: MILL.with_name("dot.webp").open("rb")
    (FORMATS / f"{FORMAT}.json").write_text(json.dumps(stored_shape(), indent=1) + "\n")
    with (
        tempfile.TemporaryDirectory() as work,
        ZipFile(FORMATS / f"{FORMAT}.zip", "w", ZIP_DEFLATED) as kept,
    ):
        freeze(kept, work)
