"""A change of stance in the middle of a combat."""

import pytest

from adventuring import at_scene


@pytest.fixture
def fight():
    terminal = at_scene("NPCs: Ghoul x2, Rat", seed=1)
    terminal("encounter start")
    return terminal


def hostile(terminal):
    return [terminal.game.who(member.id).name for member in terminal.game.standing("hostile")]


def test_an_ally_and_a_foe_change_sides_at_once(fight):
    fight("stance Ghouls ally")
    assert hostile(fight) == ["Rat"]
    fight("stance 'Ghoul 2' foe")
    assert hostile(fight) == ["Ghoul 2", "Rat"]


def test_a_bystander_leaves(fight):
    assert "Rat leaves the scene." in fight("stance Rat bystander")
    assert hostile(fight) == ["Ghoul 1", "Ghoul 2"]


def test_the_combat_ends_with_its_last_foe(fight):
    assert "The combat is over." in fight("stance npcs ally")
    fight("undo")
    assert len(hostile(fight)) == 3


def test_a_chase_goes_on_whatever_the_stance():
    terminal = at_scene("Chase: Rat flees", seed=1)
    terminal("adventure do 1", "stance Rat ally", "stance Rat bystander")
    assert len(terminal.game.standing("target")) == 1
