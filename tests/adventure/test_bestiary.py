from pathlib import Path

import pytest

from sixes.games import GAMES
from sixes.table import bestiary

from adventuring import RAT, at_scene, files_of, picture, write
from random_play import evening
from terminal import Terminal, npc

BEASTS = f"# Beasts\n\n## Wolf\n\n![](wolf.png)\n\nIt limps.\n\n{npc(3)}\n\n## Rat\n\n{npc(5)}\n"


@pytest.fixture
def yard():
    write(picture(), "wolf.png")
    write(BEASTS, "beasts.md")
    return at_scene("NPCs: Wolves x2, Rat")


def found(terminal, words):
    return [(c["name"], c["source"]) for c in terminal.json(f"bestiary find {words}")["characters"]]


def test_a_text_with_no_scenes_is_a_bestiary_and_leaves_the_adventure(yard):
    assert len(yard.json("adventure")["problems"]) == 1
    assert "The bestiary Beasts is loaded." in yard("adventure load beasts.md")
    assert yard("adventure").splitlines()[-2:] == [
        "▶  1  The yard (Wolves ×2, Rat)",
        "Bestiary: Beasts (2 in it)",
    ]
    assert list(yard.game.characters) == [1, 2]


def test_a_scene_draws_on_a_bestiary_but_its_own_characters_come_first(yard):
    yard("adventure load beasts.md", "adventure do 1")
    assert [yard.sheet(name)["vp"] for name in ("Wolf 1", "Wolf 2", "Rat")] == [3, 3, 1]


def test_a_newer_bestiary_takes_the_place_of_the_one_with_its_title(yard):
    yard("adventure load beasts.md", "bestiary add Wolf", "wound Wolf")
    assert "is updated" in yard(f"adventure load {write(BEASTS.replace('Health 3', 'Health 6'))}")
    assert (list(yard.game.bookmark.bestiaries), yard.sheet("Wolf")["vp"]) == (["Beasts"], 5)


def test_a_bestiary_is_saved_by_its_title(yard):
    yard("adventure load beasts.md", "adventure save out/a.md --bestiary beasts")
    assert Path("out/a.md").read_text() == BEASTS


def test_two_of_a_name_that_differ_are_told_apart_by_their_source(yard):
    yard("adventure load beasts.md")
    assert found(yard, "RA") == [("Rat", "Test"), ("Rat", "Beasts")]
    assert "--source" in yard.refused("bestiary add Rat")
    yard("bestiary add Rat --source beasts --count 2 --stage masked")
    assert (yard.sheet("Rat 2")["vp"], yard.sheet("Rat 2")["stage"]) == (5, "masked")


def test_other_games_of_the_same_rules_are_searched_and_copies_are_one(vital):
    vital(f"add 'Ghoul King: {RAT}' --count 3", "sample vangogh", "new vital Moor")
    assert found(vital, "ghoul") == [("Ghoul", "Test"), ("Ghoul King", "Test")]
    assert vital("bestiary find bandit") == "Nobody is found.\n"
    assert "Did you mean Gregor" in vital.refused("bestiary add Gergor")


def test_one_from_another_game_comes_unhurt_with_its_portrait(vital):
    vital(f"portrait Ghoul {write(picture(), 'a.png')}", "wound Ghoul", "condition Ghoul wet")
    vital("new vital Moor", "bestiary add Ghoul")
    (ghoul,) = vital.game.characters.values()
    assert (ghoul.vp, ghoul.conditions, ghoul.stage, [ghoul.portrait]) == (
        2,
        (),
        "off",
        list(files_of(vital)),
    )


def test_a_damaged_game_does_not_stop_the_search(vital):
    vital("new vital Moor", f"add 'Moth: {RAT}'", "new vital Fen")
    store = vital.table.store
    with store.writing():
        store.database.run("UPDATE entries SET body = '{' WHERE game = 1")
    assert found(vital, "o") == [("Moth", "Moor")]


@pytest.mark.parametrize("system", GAMES)
def test_whatever_play_has_done_to_a_character_it_can_be_added_elsewhere(system):
    terminal = Terminal()
    terminal(f"sample {system}")
    played = terminal.table
    for _ in evening(played, 1, 400):
        pass
    terminal(f"new {system} Other")
    everyone = bestiary.search(terminal.table, [played.game])
    for one in everyone:
        bestiary.add(terminal.table, one)
    assert [c.fallen for c in terminal.game.characters.values()] == [False] * len(everyone)
