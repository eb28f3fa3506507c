import pytest

from sixes import odds


def test_armor_can_be_ignored_but_a_shield_cannot(vital):
    vital(
        "possession give Ghoul Shell --armor light", "possession give Ghoul 'Shield (+1 Defense)'"
    )
    assert "1d6+1 (Shell +1, Shield +1, armor ignored -1)" in vital(
        "attack Jo Ghoul --ignore-armor --dice '1,1,1,1 / 1'"
    )
    assert "armor ignored" in vital("hazard Ghoul 1d6 --tn 1 --ignore-armor --dice 1")
    vital("possession give Jo 'Wand (1d6 ranged damage, ignores armor)'")
    chance = vital.json("attack Jo Ghoul --weapon wand --odds")["chance"]
    assert chance == pytest.approx(odds.roll("4d6", vs="1d6+1").chance)


@pytest.mark.parametrize(("roll", "defense"), [("3", "1d6+1"), ("9", "1d6")])
def test_a_backstab_comes_off_armor_down_to_nothing(vital, roll, defense):
    vital("possession give Ghoul Plate --armor heavy")
    rolls = vital.json(f"attack Reis Ghoul --backstab --dice '{roll} / 1,1 / 1'")["rolls"]
    assert rolls[2]["pool"] == defense


def test_the_odds_of_a_backstab_count_each_intelligence_result(vital):
    assert "No body armor" in vital.refused("attack Reis Ghoul --backstab")
    vital("possession give Ghoul Mail --armor medium")
    expected = odds.roll("2d6", vs="1d6+1").chance / 6 + odds.roll("2d6", vs="1d6").chance * 5 / 6
    assert vital.json("attack Reis Ghoul --backstab --odds")["chance"] == pytest.approx(expected)


def test_only_a_throw_spends_a_knife(vital):
    vital("possession give Jo 'Dirk x2 (1d6 melee damage)'")
    stab = "attack Jo Ghoul --weapon dirk --dice '1,1,1,1 / 1'"
    vital(stab, f"{stab} --thrown")
    assert vital.sheet("Jo")["possessions"][-1]["count"] == 1
    vital(f"{stab} --thrown")
    assert "dirk" in vital.refused(f"{stab} --thrown")


def test_a_further_heart_and_gear_go_to_a_file_and_back(vital):
    vital("heart Jo luck", "possession give Jo 'Dirk x2 (1d6 melee, ignores armor, bone hilt)'")
    vital("possession give Jo Elixir --healing all --uses 2", "save Jo jo.toml", "add jo.toml")
    jo, copy = vital.sheet("Jo"), vital.sheet("Jo 2")
    assert (jo["vp"], jo["characteristics"]["luck"]) == (4, "2d6")
    assert copy == jo | {"name": "Jo 2"}


def test_the_fallen_can_be_cleared_after_a_combat_has_ended_itself(vital):
    vital("combat start Jo Ghoul --dice 6,1", "wound Ghoul 2", "scene end --clear")
    assert vital.sheet("Ghoul")["stage"] == "off"
    assert "No scene is running" in vital.refused("scene end --clear")


def test_printed_armor_is_armor_and_a_printed_potion_is_used_up(vital):
    vital(
        "possession give Ghoul 'Shell (armor +3)'",
        *["possession give Reis 'Tonic (heals all VP)'"] * 2,
    )
    assert (vital.sheet("Ghoul")["defense"], vital.game.characters[4].armor) == ("1d6+3", 3)
    assert "has 1 use left" in vital("wound Reis", "possession use Reis tonic")
