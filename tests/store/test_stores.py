"""What both kinds of store must do."""

import os
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from sixes import Refusal
from sixes.store import Row, open_store
from sixes.store.keys import Place
from sixes.table import access

from terminal import Terminal


@pytest.fixture
def store(location):
    with open_store(location) as store:
        yield store


def test_a_transaction_that_fails_leaves_nothing(store):
    def add_and_fail():
        with store.writing():
            store.append(store.add_game("A", "vital").id, Row(1, 1, "{}"))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add_and_fail()
    assert (store.games(), store.last_number(1)) == ([], 0)


def test_stores_that_open_and_write_together_take_turns(location):
    def count(_):
        with open_store(location) as store:
            for _ in range(60):
                with store.writing(1):
                    number = store.last_number(1) + 1
                    store.append(1, Row(number, number, "100% é?"))

    with ThreadPoolExecutor(4) as pool, open_store(location) as store:
        list(pool.map(count, range(4)))
        assert list(store.all_rows(1)) == [Row(n, n, "100% é?") for n in range(1, 241)]


def test_a_store_hears_of_anothers_write(vital, location):
    heard, stop = threading.Semaphore(0), threading.Event()
    with open_store(location) as other:
        watcher = threading.Thread(
            target=other.database.watch, args=(lambda game: heard.release(), stop)
        )
        watcher.start()
        assert heard.acquire(timeout=20)
        vital("say hello")
        assert heard.acquire(timeout=20)
        stop.set()
        watcher.join()


def test_a_game_moves_to_the_other_kind_of_store_and_back(vital, postgres):
    vital("attack Ghoul Jo --ask --dice 5,1,1", "export out.sixes")
    for location in postgres.database(), "back.db":
        with open_store(location) as store:
            moved = Terminal(store)
            moved("import out.sixes", "export out.sixes")
            assert (moved.table.state, moved("log")) == (vital.table.state, vital("log"))


def test_a_backup_taken_in_mid_play_restores_with_its_links(vital, location, postgres):
    secret, stop = access.link(vital.table.store, Place(1, "gm")), threading.Event()

    def play():
        with open_store(location) as store:
            table = Terminal(store).table
            while not stop.is_set() and table.state.number < 3_000:
                table.act(table.commands["say"].read({"text": "on"}))

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        before = vital.json("wound Jo")["action"]
        vital("backup monday.db")
        stop.set()
        playing.result()
    for target in "restored.db", postgres.database():
        with open_store(target) as store:
            restored = Terminal(store)
            restored("restore monday.db")
            state = restored.table.state
            assert (state.number >= before, state) == (True, vital.table.history.at(state.number))
            assert access.follow(store, secret) == Place(1, "gm")
            assert "replaces nothing" in restored.refused("restore monday.db")
    assert "replaces nothing" in vital.refused("backup monday.db")


def spoil_an_entry(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM entries WHERE number = 2")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9_000]), "monday.db"),
        (lambda path: path.write_bytes(b""), "monday.db"),
        (lambda path: path.write_text("Dear diary. " * 99), "monday.db"),
        (spoil_an_entry, "Entry 2 is lost"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b'"two"', b'"twn"')),
            "Entry 2 is lost. It seems to have read 'GM: twn'",
        ),
    ],
)
def test_a_bad_backup_is_refused_by_name_and_restores_nothing(store, tmp_path, spoil, cause):
    Terminal()("new vital Test", "say one", "say two", "say three", "backup monday.db")
    spoil(tmp_path / "monday.db")
    assert (cause in Terminal(store).attempt("restore monday.db")[1], store.games()) == (True, [])


def test_a_damaged_game_fails_its_backup_and_export_but_the_rest_is_saved(vital, tmp_path):
    vital.table.store.database.run("UPDATE entries SET body = replace(body, 'Reis', 'Reiz')")
    assert "Entry 3 of the game Test" in vital.attempt("export out.sixes")[1]
    vital("new vital Fine", "say hello")
    assert "holds all that is sound" in vital.refused("backup monday.db")
    rescued, before = Terminal(), (tmp_path / "monday.db").read_bytes()
    rescued("restore monday.db")
    assert [rescued.table.store.last_number(game) for game in (1, 2)] == [4, 1]
    assert ((tmp_path / "monday.db").read_bytes(), (tmp_path / "out.sixes").exists()) == (
        before,
        False,
    )


def test_a_request_counts_once_across_a_restore(vital):
    say, restored = vital.table.commands["say"].read({"text": "once"}), Terminal()
    vital.table.act(say, request="tap")
    vital("backup monday.db")
    restored("restore monday.db")
    assert restored.table.act(say, request="tap").repeated


def test_a_mistyped_store_is_not_backed_up():
    assert "no games" in Terminal().attempt("backup monday.db")[1]


def test_deleting_asks_first_shuts_the_links_and_can_be_taken_back(vital):
    store, state = vital.table.store, vital.table.state
    secret = vital("link gm")
    assert "--yes" in vital.refused("delete Test")
    vital("delete Test --yes", "new vangogh Test")
    with pytest.raises(Refusal, match="no longer good"):
        access.follow(store, secret)
    vital("undelete Test", "use Test (2)")
    assert (vital.table.state, access.follow(store, secret)) == (state, Place(1, "gm"))
    assert vital("link gm --renew") != secret


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE sixes_format SET version = 99", "newer Sixes"),
        ("DROP TABLE sixes_format", "another program's"),
    ],
)
def test_a_newer_or_foreign_postgresql_schema_is_refused(postgres, change, cause):
    with open_store(url := postgres.database()) as store:
        store.database.run(change)
    with pytest.raises(Refusal, match=cause):
        open_store(url)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:{}/absent",
        "postgresql://me:hunter2%zz@[",
        "postgresql://me:x@hunter2@127.0.0.1:{}/absent",
        "postgresql://me:1/hunter2@127.0.0.1:{}/absent",
        "postgres:/me:hunter2@127.0.0.1",
        "host=127.0.0.1 port={} user=me password=hunter2 dbname=absent",
        "mysql://me:hunter2@localhost",
    ],
)
def test_a_store_that_cannot_be_reached_keeps_its_password(postgres, url):
    with pytest.raises(Refusal, match=r"(?i)postgresql") as refusal:
        open_store(url.format(postgres.port))
    assert ("hunter2" in str(refusal.value), os.listdir()) == (False, [])


@pytest.mark.parametrize(
    "form",
    ["POSTGRES://sixes:p@ss@127.0.0.1:{}/{}", "host=127.0.0.1 port={} dbname={} user=sixes"],
)
def test_postgresql_as_people_name_it(postgres, form):
    name = postgres.database().rpartition("/")[2]
    with open_store(form.format(postgres.port, name)) as store:
        assert store.database.run("SELECT current_database()") == [(name,)]


def test_a_role_that_owns_only_a_ready_made_schema_is_enough(postgres):
    url = postgres.database()
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute("CREATE ROLE humble LOGIN; CREATE SCHEMA sixes AUTHORIZATION humble")
    with open_store(url.replace("sixes:hunter2", "humble")) as store:
        assert "Jo" in Terminal(store)("sample vital")


def test_a_database_that_cannot_hold_emoji_is_refused_at_once(postgres):
    with pytest.raises(Refusal, match=r"WIN1252.*UTF8"):
        open_store(postgres.database("ENCODING 'WIN1252' TEMPLATE template0"))


def replace_by_backup(location):
    if "://" in location:
        with psycopg.connect(location, autocommit=True) as admin:
            admin.execute("DROP SCHEMA sixes CASCADE")
    else:
        os.rename(location, "moved.db")
    subprocess.run(
        [sys.executable, "-m", "sixes", "restore", "monday.db", "--store", location], check=True
    )


def test_a_writer_notices_that_a_backup_was_restored_under_it(vital, location):
    vital("backup monday.db", "wound Jo", "wound Reis")
    table, say = vital.table, vital.table.commands["say"].read({"text": "after"})
    replace_by_backup(location)
    with pytest.raises(Refusal, match="restored from a backup"):
        table.act(say)
    table.act(say)
    with open_store(location) as restored:
        assert [row.number for row in restored.all_rows(1)] == [1, 2, 3, 4, 5]
        assert Terminal(restored).table.state == table.state
    if "://" not in location:
        with open_store("moved.db") as moved:
            assert moved.last_number(1) == 6
