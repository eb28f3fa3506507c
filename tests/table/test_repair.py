import os
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from sixes.store import open_store
from sixes.table.table import Table

from freeze import FORMATS
from terminal import Terminal, npc


def played(*lines):
    """A store on disk, closed, with the sample in its first six entries."""
    with open_store("games.db") as store:
        terminal = Terminal(store, seed=1)
        terminal("sample vital", *lines)
        return terminal.json("show")


def spoil(sql):
    with closing(sqlite3.connect("games.db")) as connection, connection:
        connection.execute(sql)


def repaired():
    """What the repair said, and a terminal on its copy, which also replays and exports."""
    before = Path("games.db").read_bytes()
    said = Terminal()("repair --store games.db")
    assert Path("games.db").read_bytes() == before
    terminal = Terminal(open_store("games-repaired.db"), seed=1)
    game = terminal.table.store.games()[0]
    terminal(f"use {game.name}", "log --all", "export out.sixes")
    copy = Terminal()
    copy("import out.sixes")
    terminal.table.store.drop_snapshots(game.id)
    assert copy.game == terminal.game == Table(terminal.table.store, game).state.game
    return said, terminal


CHAT = [f"say line {n}." for n in range(60)]


def test_a_changed_letter_in_chat_costs_that_line_alone():
    shown = played("say hello", "wound Jo", *CHAT)
    spoil("UPDATE entries SET body = replace(body, 'hello', 'hellp')")
    said, terminal = repaired()
    assert "keeps 67 sound entries, and loses 1" in said
    assert "Entry 7 is lost. It seems to have read 'GM: hellp'." in said
    assert (terminal.json("show"), len(terminal.json("log")["entries"])) == (shown, 68)
    assert terminal("undo").startswith("Undone: Jo loses")


@pytest.mark.parametrize(
    "damage",
    ["UPDATE entries SET body = x'ff'", "UPDATE entries SET action = 'x'", "DELETE FROM entries"],
)
def test_a_snapshot_brings_back_what_a_lost_entry_did(damage):
    shown = played("wound Jo", "wound Jo", "undo", *CHAT, "heal Jo", "wound Reis")
    spoil(f"{damage} WHERE number = 1")
    said, terminal = repaired()
    assert ("from a sound snapshot of entry 50" in said, terminal.json("show")) == (True, shown)
    assert "line 59." in terminal("log")
    assert "nothing to undo" in terminal.refused("undo")
    assert terminal("wound Tamsin", "undo").startswith("Undone: Tamsin")


def test_without_a_snapshot_it_names_the_entries_that_could_not_be_carried_out():
    played(f"add 'Rat: {npc()}'", "wound Rat", "wound Reis")
    spoil("UPDATE entries SET body = '{' WHERE number = 7")
    said, terminal = repaired()
    assert "could not be carried out: 8." in said
    assert ("Rat" in terminal("show"), terminal.sheet("Reis")["vp"]) == (False, 2)


def test_a_page_that_sqlite_cannot_read_costs_only_its_entries():
    shown = played(*(f"describe Jo text {n} {'x' * 200}" for n in range(200)))
    data = bytearray(Path("games.db").read_bytes())
    page = data.index(b"text 100 x") // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    Path("games.db").write_bytes(data)
    said, terminal = repaired()
    assert ("could not be read at all" in said, terminal.json("show")) == (True, shown)
    assert terminal("log").count("is described") > 180


@pytest.mark.parametrize("opened_first", [False, True])
def test_a_damaged_store_of_format_1_is_repaired_from_its_old_snapshot(opened_first):
    with ZipFile(FORMATS / "1-seated.zip") as kept:
        kept.extract("games.db")
        kept.extract("1.sixes")
    spoil("UPDATE entries SET body = replace(body, 'diver', 'dover') WHERE game = 1 AND number = 1")
    if opened_first:
        with open_store("games.db") as store:
            assert "sixes repair" in Terminal(store).attempt("show --game 'The Drowned Chapel'")[1]
    whole = Terminal()
    whole("import 1.sixes")
    assert repaired()[1].json("show")["characters"] == whole.json("show")["characters"]


def test_a_repair_replaces_no_file_and_makes_no_store():
    played()
    assert "replaces nothing" in Terminal().attempt("repair games.db --store games.db")[1]
    assert "Cannot use the store" in Terminal().attempt("repair --store typo.db")[1]
    assert not os.path.exists("typo.db")


def root_page(name):
    with closing(sqlite3.connect("games.db")) as connection:
        return connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [name]
        ).fetchone()[0]


@pytest.mark.parametrize("part", ["sqlite_autoindex_entries_1", "entries_by_action", "games"])
def test_a_damaged_index_or_list_of_games_costs_no_entry(part):
    shown = played("wound Jo", *CHAT)
    with open("games.db", "r+b") as file:
        file.seek((root_page(part) - 1) * 4096)
        file.write(bytes(4096))
    said, terminal = repaired()
    assert ("damaged" in said, terminal.json("show")["characters"]) == (True, shown["characters"])
    assert terminal.table.state.number == 67


def test_a_changed_letter_in_a_games_system_is_put_right():
    shown = played()
    spoil("UPDATE games SET system = 'vitbl'")
    assert repaired()[1].json("show") == shown


def test_entries_that_are_gone_from_the_end_are_known_by_their_snapshot():
    shown = played(*CHAT[:41], "wound Jo", *CHAT[:2])
    spoil("DELETE FROM entries WHERE number > 45")
    said, terminal = repaired()
    assert ("loses 5" in said, terminal.json("show")) == (True, shown)
