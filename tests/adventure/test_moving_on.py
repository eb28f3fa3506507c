"""Going to another scene ends what ran in the last."""

import pytest

from adventuring import HEARTS, at_scene, picture, write

ONWARD = "\n## The lane\nMud."
LEAK = (
    "Maintenance: Leak, Athletics, Challenge 2D, from 6\n\n"
    "Building: Patch, Repair, wears down Leak, 5 successes a die"
)


@pytest.mark.parametrize(
    ("system", "scene", "lines", "told"),
    [
        ("vital", "NPCs: Ghoul", ["encounter start --ask"], "The combat is over."),
        ("vital", "Chase: Ghoul flees", ["adventure do 1"], "The chase is over."),
        ("vital", "Race: against Ghoul, TN 4", ["adventure do 1"], "The race is over."),
        ("vital", "Luck TN 4", ["adventure do 1"], "cancels a prompt to Ada"),
        ("vangogh", "NPCs: Bandit", ["encounter start --fight"], "The scene is over."),
        ("vangogh", "Notice, difficulty 2", ["adventure do 1"], "cancels a prompt to Nell"),
        ("vangogh", LEAK, ["adventure do 1", "adventure do 2", "interval --ask"], "Patch is over."),
    ],
    ids=["combat", "chase", "race", "roll", "fight", "check", "interval"],
)
def test_what_runs_ends_unless_it_is_kept_and_an_undo_brings_it_back(system, scene, lines, told):
    terminal = at_scene(scene + ONWARD, system, seed=1)
    terminal(*lines)
    before = terminal.game
    assert told in terminal("adventure go")
    game = terminal.game
    assert (game.in_scene, game.prompts, getattr(game, "interval", None)) == (False, (), None)
    assert [c.name for c in game.characters.values() if c.npc and c.stage != "off"] == []
    terminal("undo")
    assert terminal.game == before
    terminal("adventure go yard", "adventure go --keep")
    game = terminal.game
    assert (game.in_scene, game.prompts) == (before.in_scene, before.prompts)
    assert game.characters == before.characters


def test_a_group_roll_that_is_called_off_has_no_result():
    terminal = at_scene("group Luck TN 4" + ONWARD, seed=1)
    terminal("adventure do 1 --ask", "answer Marl")
    assert "highest roll" not in terminal("adventure go")
    assert (terminal.game.gatherings, terminal.prompts) == ({}, [])


def test_a_choice_of_links_or_of_a_heart_stays_open():
    terminal = at_scene(f"Dust.{ONWARD}\n## Odo\n{HEARTS}")
    terminal.seat("Ann", "Marl")
    terminal("wound Marl")
    before = terminal.prompts
    terminal("adventure go")
    assert (len(before), terminal.prompts) == (2, before)


def test_players_do_not_hear_the_end_of_what_was_hidden():
    terminal = at_scene("Dust." + ONWARD, "vangogh")
    ann = terminal.seat("Ann", "Nell")
    terminal("building Plot --goal 5 --hidden", "request Bram notice --audience gm", "adventure go")
    assert [word for word in ("Plot", "cancels", "is over") if word in ann.log] == []


def test_a_new_scene_lets_a_passion_give_its_point_again():
    terminal = at_scene("Dust." + ONWARD, "vangogh")
    terminal("passion Nell fear Mud.", "drama passion Nell fear")
    assert terminal.table.view().character("Nell").stirred
    assert terminal("adventure go").startswith("Scene: The lane")
    assert not terminal.table.view().character("Nell").stirred


def test_a_backdrop_with_a_name_ends_no_fight():
    terminal = at_scene("NPCs: Ghoul", seed=1)
    terminal("encounter start", f"backdrop {write(picture(), 'a.png')} Roof")
    assert (terminal.game.bookmark.scene, terminal.game.in_scene) == ("Roof", True)
