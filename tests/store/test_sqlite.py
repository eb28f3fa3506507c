import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sixes.refusal import Refusal
from sixes.store import open_store


def foreign_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def newer_store(path):
    open_store(str(path)).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (foreign_database, "another program's database"),
        (newer_store, "newer Sixes"),
        (lambda path: path.write_text("Dear diary. " * 99), "not a Sixes store"),
        (lambda path: path.write_text("x"), "not a Sixes store"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, make, cause):
    path = tmp_path / "other.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        open_store(str(path))
    assert path.read_bytes() == before


def test_a_new_store_needs_no_set_up_and_is_private_and_synced(tmp_path):
    path = tmp_path / "new" / "folder" / "games.db"
    with open_store(str(path)) as store:
        pragmas = [store.database.run(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    assert (pragmas, path.stat().st_mode & 0o777) == ([[("wal",)], [(2,)]], 0o600)


def test_processes_that_start_together_all_get_in(tmp_path):
    command = [sys.executable, "-m", "sixes", "new", "vital"]
    racing = [subprocess.Popen([*command, f"G{n}"], stdout=subprocess.DEVNULL) for n in range(6)]
    assert [process.wait() for process in racing] == [0] * 6
    with open_store(str(tmp_path / "games.db")) as store:
        assert len(store.games()) == 6


def test_sqlite_is_past_its_wal_reset_bug(store):
    [(version,)] = store.database.run("SELECT sqlite_version()")
    assert tuple(map(int, version.split("."))) >= (3, 51, 3)
