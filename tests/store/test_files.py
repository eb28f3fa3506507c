"""Adventures and pictures, in both kinds of store and in all that copies one."""

import hashlib
import json
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from sixes.engine.seat import SCREEN
from sixes.store import open_store
from sixes.table.pictures import picture_for

from adventuring import MILL, files_of, picture, started, write
from terminal import Terminal


@pytest.fixture
def mill(location):
    write(picture(), "dot.webp")
    with open_store(location) as store:
        yield started(MILL, "adventure go", "adventure show", store=store)


def whole(terminal):
    backdrop = picture_for(terminal.table, SCREEN.id, terminal.game.bookmark.backdrop, "small")
    return terminal.game, files_of(terminal), terminal("adventure read"), backdrop


def spoil(terminal, name):
    store = terminal.table.store
    with store.writing():
        store.database.run("UPDATE files SET body = ? WHERE name = ?", b"spoiled", name)
        store.files.drop_made(terminal.table.game.id, name)


def test_an_export_carries_them_to_either_store_even_in_pieces(mill, postgres):
    Image.frombytes("RGB", (1_100, 900), Random(1).randbytes(2_970_000)).save("noise.bmp")
    mill("handout noise.bmp")
    before = whole(mill)
    mill("export out.sixes")
    assert Path("out.sixes").read_text().count('{"file"') > len(files_of(mill)) == 3
    for location in postgres.database(), "other.db":
        with open_store(location) as store:
            moved = Terminal(store)
            moved("import out.sixes", "export out.sixes")
            assert whole(moved) == before


def test_a_backup_carries_them_to_either_store(mill, postgres):
    mill("backup monday.db")
    for location in postgres.database(), "other.db":
        with open_store(location) as store:
            restored = Terminal(store)
            restored("restore monday.db")
            assert whole(restored) == whole(mill)


@pytest.mark.parametrize(
    "change", [lambda line: line.replace(b'"data":"', b'"data":"AAAA'), lambda line: line[:-9]]
)
def test_an_import_with_a_changed_file_is_refused_even_under_a_fitting_seal(mill, change):
    mill("export out.sixes")
    heading, file, *rest, _ = Path("out.sixes").read_bytes().splitlines()
    lines = [heading, change(file), *rest]
    seal = json.dumps({"sha256": hashlib.sha256(b"".join(lines)).hexdigest()}).encode()
    write(b"\n".join([*lines, seal]), "out.sixes")
    assert "damaged in a picture or an adventure" in mill.refused("import out.sixes")
    assert len(mill.table.store.games()) == 1


def test_an_export_does_not_replace_one_with_a_file_that_the_game_has_lost(mill):
    mill("export out.sixes")
    spoil(mill, mill.game.bookmark.backdrop)
    assert "--force" in mill.refused("export out.sixes")


def test_a_damaged_picture_is_not_served_or_saved_and_loading_again_mends_it(mill):
    before = files_of(mill)
    spoil(mill, backdrop := mill.game.bookmark.backdrop)
    assert picture_for(mill.table, SCREEN.id, backdrop, "large") is None
    assert "'dot.webp' is damaged" in mill.refused("adventure save a.zip")
    mill("adventure load test.md")
    assert files_of(mill) == before


def test_a_repair_drops_a_damaged_text_which_loading_again_brings_back(mill, location):
    before = whole(mill)
    spoil(mill, mill.game.bookmark.adventure)
    assert "The Idle Mill loses 1 picture or text." in Terminal()(
        f"repair mended.db --store '{location}'"
    )
    with open_store("mended.db") as store:
        mended = Terminal(store)
        mended("use 'The Idle Mill'", "say Play goes on.")
        assert "adventure load" in mended.refused("adventure read")
        mended("adventure load test.md")
        assert whole(mended) == before


def test_a_games_files_are_bounded_and_the_same_picture_counts_once(mill, monkeypatch):
    monkeypatch.setattr("sixes.limits.FILES_BYTES", sum(map(len, files_of(mill).values())))
    mill("handout dot.webp")
    assert "500 MB" in mill.refused(f"handout {write(picture('blue'), 'a.png')}")
    assert len(files_of(mill)) == 2
