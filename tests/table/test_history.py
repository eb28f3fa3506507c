import io

import pytest

from sixes import Refusal
from sixes.store import Row, open_store, scratch_store
from sixes.table import history
from sixes.table.archive import export_game, import_game
from sixes.table.table import Table

from terminal import GHOUL


@pytest.fixture
def store(location):
    with open_store(location) as store:
        yield store


def test_undo_keeps_the_action_struck_out_and_redo_restores_its_faces(vital):
    vital("damage Ghoul 1d6 --seed 4", "damage Jo 1d6 --dice 5")
    after = vital.game
    vital("undo", "undo")
    assert [entry["undone"] for entry in vital.json("log")["entries"]] == [False] * 4 + [True] * 2
    vital("redo", "redo")
    assert vital.game == after
    assert "nothing to redo" in vital.refused("redo")


def test_a_new_action_clears_redo(vital):
    vital("wound Jo", "undo", "wound Reis")
    assert "nothing to redo" in vital.refused("redo")


def test_an_action_is_undone_with_the_answers_to_its_prompts(vital):
    before = vital.game
    vital("attack Ghoul Jo --ask --dice 5,1,1", "say brace", "answer --dice '1,1,1 / 5'", "undo")
    assert vital.game == before


def test_an_answer_after_another_action_is_undone_by_itself(vital):
    vital("request Jo luck", "wound Reis", "answer --dice 3", "undo")
    assert (vital.prompts, vital.sheet("Reis")["vp"]) == (["Jo rolls Luck"], 2)


def test_chat_and_seats_are_never_undone(vital):
    vital("wound Jo", "say hello")
    vital.seat("Ann", "Jo")
    vital("undo")
    assert (vital.sheet("Jo")["vp"], vital.sheet("Jo")["player"]) == (3, "Ann")
    assert "hello" in vital("log")


def test_a_late_undo_cannot_take_back_the_next_action(vital):
    action = vital.json("wound Jo")["action"]
    vital("wound Reis")
    assert "moved on" in vital.refused(f"undo --action {action}")


def test_an_undone_prompts_number_is_not_given_out_again(vital):
    stale = vital.json("request Jo luck")["prompts"][0]["id"]
    vital("undo", "request Reis luck")
    assert "already answered" in vital.refused(f"answer --prompt {stale}")


def test_a_request_acts_once(vital):
    table = vital.table
    wound = table.commands["wound"].read({"who": "Jo"})
    first, second = table.act(wound, request="tap"), table.act(wound, request="tap")
    assert (second.entry, second.repeated, vital.sheet("Jo")["vp"]) == (first.entry, True, 2)


@pytest.fixture
def long_game(vital):
    for count in range(40):
        vital(f"describe Jo {count}", *["wound Jo", "undo"] * (count % 7 == 0))
    vital("attack Ghoul Jo --ask --dice 5,1,1")
    return vital


@pytest.mark.parametrize(
    "spoil", ["DELETE FROM snapshots", "UPDATE snapshots SET body = 'junk'", None]
)
def test_snapshots_are_only_a_cache(long_game, spoil, monkeypatch):
    store, state = long_game.table.store, long_game.table.state
    if spoil:
        store.database.run(spoil)
    else:
        monkeypatch.setattr(history, "code_version", lambda system: "other code")
    assert Table(store, long_game.table.game).state == state
    assert store.snapshot(long_game.table.game.id, history.code_version("vital"), state.number)


def test_a_damaged_entry_is_named(vital):
    vital.table.store.database.run("UPDATE entries SET body = '{' WHERE number = 2")
    with pytest.raises(Refusal, match="Entry 2 of the game Test is damaged"):
        Table(vital.table.store, vital.table.game)


def exported(terminal):
    return b"".join(export_game(terminal.table.store, terminal.table.game))


def test_an_import_gets_a_numbered_name_a_history_and_its_players(long_game):
    long_game.seat("Ann", "Jo")
    long_game("export game.sixes")
    assert long_game.json("import game.sixes")["name"] == "Test (2)"
    long_game("undo", "undo")
    assert (long_game.sheet("Jo")["description"], long_game.sheet("Jo")["player"]) == ("38", "Ann")


def test_an_export_survives_a_windows_editor(vital):
    store = scratch_store()
    saved = b"\xef\xbb\xbf" + exported(vital).replace(b"\n", b"\r\n\r\n")
    assert Table(store, import_game(store, io.BytesIO(saved), "x")).state == vital.table.state


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a game"),
        (lambda data: b"\x00\xff" * 99, "not a game"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[: data.rindex(b'{"sha')], "cut off"),
        (lambda data: data.replace(b"Quick", b"Quack"), "altered"),
        (lambda data: data + data, "altered"),
        (lambda data: data.replace(b'"health":2', b'"health":9999999999'), "1 to 100"),
        (lambda data: data.replace(b'"version":2', b'"version":99'), "newer Sixes"),
        (lambda data: data.replace(b"Quick", b"Q" * 2**20), "1 MB"),
    ],
)
def test_a_bad_import_changes_nothing(vital, tmp_path, spoil, cause):
    (tmp_path / "bad.sixes").write_bytes(spoil(exported(vital)))
    assert cause in vital.refused("import bad.sixes")
    assert len(vital.json("games")["games"]) == 1


def room_taken(store):
    sums = (
        "SELECT (SELECT sum(length(body)) FROM snapshots), (SELECT sum(length(body)) FROM entries)"
    )
    return store.database.run(sums)[0]


def test_snapshots_take_no_more_room_than_the_entries(vital):
    vital(f"add '{GHOUL}' --count 200", *["wound Jo", "undo"] * 60, *["redo", "undo"] * 30)
    snapshots, entries = room_taken(vital.table.store)
    assert 0 < snapshots <= entries


def test_undo_and_redo_reach_far_behind_the_snapshots(vital):
    vital(*(f"describe Jo {count}" for count in range(90)), *["undo"] * 80)
    assert Table(vital.table.store, vital.table.game).state == vital.table.state
    vital(*["redo"] * 70, *["undo"] * 5)
    assert vital.sheet("Jo")["description"] == "74"
    assert Table(vital.table.store, vital.table.game).state == vital.table.state


def test_an_entry_from_a_newer_sixes_is_not_called_damaged(vital, tmp_path):
    body = '{"number":5,"action":5,"at":1,"by":"GM","serial":4,"events":[{"event":"teleported"}]}'
    vital.table.store.append(vital.table.game.id, Row(5, 5, body))
    assert "newer Sixes" in vital.attempt("show")[1]
    vital("export new.sixes")
    assert "newer Sixes" in vital.attempt("import new.sixes")[1]
