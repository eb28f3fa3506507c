"""Random evenings of both games, by the GM and by players."""

import io

import pytest

from sixes.engine.cast import Written
from sixes.engine.seat import GM, SCREEN
from sixes.games import GAMES
from sixes.store import scratch_store
from sixes.story import plain
from sixes.table.archive import export_game, import_game
from sixes.table.samples import start_sample
from sixes.table.table import Table

from freeze import logs
from random_play import ODD, evening


@pytest.fixture(params=["vital", "vangogh"])
def table(request, store):
    return Table(store, start_sample(store, request.param))


seeds = pytest.mark.parametrize("seed", range(5))


@seeds
def test_a_refusal_changes_nothing_and_replay_gives_the_same_state(table, seed):
    for before, _, outcome in evening(table, seed):
        if outcome is None:
            assert (table.state, table.store.last_number(table.game.id)) == (before, before.number)
        else:
            assert Table(table.store, table.game).state == table.state
    table.store.drop_snapshots(table.game.id)
    assert Table(table.store, table.game).state == table.state
    assert table.state.number > 90


@seeds
def test_undo_restores_the_game_before_and_redo_the_one_after(table, seed):
    done = [table.history.at(number).game for number in range(table.state.latest)]
    undone = []
    for before, name, outcome in evening(table, 10 + seed):
        if outcome and name == "undo":
            assert table.state.game == done.pop()
            undone.append(before.game)
        elif outcome and name == "redo":
            assert table.state.game == undone.pop()
            done.append(before.game)
        elif outcome and table.state.latest != before.latest:
            done.append(before.game)


@pytest.mark.parametrize("seed", range(20, 32))
def test_every_game_exports_imports_and_reads_the_same_whatever_its_words(table, seed):
    for _, _, outcome in evening(table, seed, words=ODD):
        for written in (
            (e for e in outcome.entry.events if isinstance(e, Written)) if outcome else ()
        ):
            check_saves_and_loads(table.system, written.character)
    for character in table.state.game.characters.values():
        check_saves_and_loads(table.system, character)
    store = scratch_store()
    file = io.BytesIO(b"".join(export_game(table.store, table.game)))
    copy = Table(store, import_game(store, file, "the export"))
    assert (copy.state, logs(copy)) == (table.state, logs(table))


def check_saves_and_loads(system, character):
    sheet = system.write_sheet(character)
    assert system.write_sheet(*GAMES[system.key].grammar.stat_lines.read_all(sheet)) == sheet


@seeds
def test_every_seat_can_be_drawn_and_nobody_off_stage_shows(table, seed):
    for _, _, outcome in evening(table, 30 + seed):
        if outcome:
            assert table.view().draw()
            cast = table.state.game.characters.values()
            hidden = [
                c.name for c in cast if c.stage == "off" and c.name in ("Sexton", "Captain Orrow")
            ]
            for seat in {SCREEN.id, *table.state.seats} - {GM.id}:
                drawn = " ".join(map(plain, table.view(seat).draw()))
                assert not [name for name in hidden if name in drawn]
