"""What each released format stored and exported opens whole. tests/helpers/freeze.py made the files."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from sixes import Refusal
from sixes.store import connect, open_store
from sixes.store.backup import copy_database
from sixes.store.schema import FORMAT
from sixes.table import access

from freeze import FORMATS, logs
from stored_shape import stored_shape
from terminal import Terminal

FROZEN = sorted(path.stem for path in FORMATS.glob("*.zip"))


def thaw(name):
    with ZipFile(FORMATS / f"{name}.zip") as kept:
        kept.extractall("frozen")
    return json.loads(Path("frozen/expected.json").read_text())


def thaw_into(location):
    """The frozen store, in its own format, in either kind of database."""
    with (
        closing(connect("frozen/games.db", read_only=True)) as old,
        closing(connect(location)) as new,
    ):
        copy_database(old, new)


def shaped_like(old, new):
    """Without the keys that `--json` has gained since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: shaped_like(value, new.get(key)) for key, value in old.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(shaped_like, old, new))
    return new


def check_game(terminal, old):
    assert shaped_like(old["show"], terminal.json("show")) == old["show"]
    if "logs" in old:
        assert logs(terminal.table) == old["logs"]
    if "undone" in old:
        terminal("undo")
        assert shaped_like(old["undone"], terminal.json("show")) == old["undone"]
    terminal("log --all", "say onward", "evening end", "recap")


def test_a_change_to_what_is_stored_needs_a_new_format():
    """Give it a number, a migration and an upgrade, and then run tests/helpers/freeze.py."""
    assert stored_shape() == json.loads((FORMATS / f"{FORMAT}.json").read_text())
    assert {name.partition("-")[0] for name in FROZEN} == set(map(str, range(1, FORMAT + 1)))


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_store_opens_whole(name, location):
    expected = thaw(name)
    thaw_into(location)
    with open_store(location) as store:
        terminal = Terminal(store)
        for old in expected.values():
            terminal(f"use '{old['show']['game']}'")
            check_game(terminal, old)
            for secret, place in old.get("links", {}).items():
                assert list(access.follow(store, secret)) == place
            for holder, place in old.get("passes", {}).items():
                assert store.keys.places_of(holder) == [tuple(place)]
            if channel := old.get("channel"):
                assert list(store.channels.get(channel[0])) == channel


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_export_opens_whole(name):
    terminal = Terminal()
    for file, old in thaw(name).items():
        terminal(f"import frozen/{file}")
        check_game(terminal, old)
        # It holds nothing that the game lacks, so a new export may take its place.
        terminal(f"export frozen/{file}")


def test_a_backup_of_format_1_restores_untouched(location):
    old, before = thaw("1-seated")["1.sixes"], Path("frozen/games.db").read_bytes()
    with open_store(location) as store:
        terminal = Terminal(store)
        terminal("restore frozen/games.db", f"use '{old['show']['game']}'")
        check_game(terminal, old)
    assert Path("frozen/games.db").read_bytes() == before


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = ("games", "entries", "links", "passes", "channels")
        rows = [sorted(connection.execute(f"SELECT * FROM {table}"), key=repr) for table in tables]
        return connection.execute("PRAGMA user_version").fetchone(), rows


KILLED_MIDWAY = """
import os, signal, sys
from sixes.store import migrations, open_store

upgrade = migrations._upgrade_entries
def upgrade_two_and_die(database, game, how):
    upgrade(database, game, how)
    if game == 2:
        os.kill(os.getpid(), signal.SIGKILL)

migrations._upgrade_entries = upgrade_two_and_die
open_store(sys.argv[1])
"""


def test_a_migration_is_backed_up_and_a_kill_in_its_middle_loses_nothing(location, tmp_path):
    expected = thaw("1-seated")
    thaw_into(location)
    killed = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, location])
    [backup] = tmp_path.rglob("*-format-1.db")
    assert (killed.returncode, contents(backup)) == (-signal.SIGKILL, contents("frozen/games.db"))
    assert os.stat(backup).st_mode & 0o777 == 0o600
    with closing(connect(location)) as database:
        assert database.format() == 1
    with open_store(location) as store:
        terminal = Terminal(store)
        for old in expected.values():
            terminal(f"use '{old['show']['game']}'")
            check_game(terminal, old)


def test_an_earlier_release_that_is_still_running_cannot_write(location):
    with open_store(location) as store, pytest.raises(Refusal), store.writing():
        store.database.run("INSERT INTO entries VALUES (1, 1, 1, '{}', NULL, 0)")


def test_a_running_sixes_notices_that_a_newer_one_migrated_its_store(vital):
    table = vital.table
    table.store.database.run("UPDATE entries SET format = format + 1")
    with pytest.raises(Refusal, match="newer Sixes"):
        table.act(table.commands["say"].read({"text": "hello"}))
