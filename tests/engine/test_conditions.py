import pytest

from sixes import odds


def test_cover_counts_in_the_odds_and_for_one_roll(vital):
    vital("condition Ghoul cover --modifier 3 --on defence --once", "check Ghoul luck --dice 1,1")
    assert vital.json("attack Jo Ghoul --odds")["chance"] == pytest.approx(
        odds.roll("4d6", vs="1d6+3").chance
    )
    assert "1d6+3 (cover +3)" in vital("attack Jo Ghoul --dice '5,1,1,1 / 2'")
    assert vital.sheet("Ghoul")["conditions"] == []


def test_an_effect_on_everything_spares_damage_and_stops_at_one_die(vital):
    vital("condition Jo poisoned --bonus -3")
    assert [vital.sheet("Jo")[key] for key in ("attack", "defense", "damage")] == ["1d6"] * 3
    vital("condition Jo keen --bonus 1 --modifier 2 --on damage")
    assert vital.sheet("Jo")["damage"] == "2d6+2"


def test_rounds_count_the_current_one_and_end_with_the_scene(vital):
    vital("condition Jo blessed --bonus 1 --rounds 2", "condition Jo slow --rounds 9")
    vital("combat start Jo Ghoul --dice 6,1", "next", "next --dice 6,1", "next")
    assert vital.sheet("Jo")["attack"] == "5d6"
    assert "Jo loses the condition: blessed" in vital("next --dice 6,1")
    assert "Jo loses the condition: slow" in vital("scene end")


def test_a_forecast_says_what_it_assumes_of_a_condition_that_will_run_out(vital):
    plain = vital.json("forecast")["chance"]
    vital("condition Ghoul enraged --bonus 3")
    lasting = vital.json("forecast")["chance"]
    vital("condition Ghoul enraged --bonus 3 --rounds 1")
    passing = vital.json("forecast")
    assert (passing["chance"], passing["chance_if_lasting"]) == (plain, lasting) != (plain, plain)
    assert "left out: enraged" in " ".join(vital("forecast").split())


def test_van_gogh_conditions_reach_rolls_and_named_passives(vangogh):
    vangogh(
        "condition Knight blessed --bonus 1",
        "condition pirate1 cover --bonus 2 --on defense --once",
    )
    hit, damage = vangogh.json("attack Knight pirate1 --dice '3,3,3,3 / 1,1'")["rolls"]
    assert (hit["pool"], hit["difficulty"], damage["pool"]) == ("4D", 4, "2D")
    assert vangogh.sheet("pirate1")["conditions"] == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--once --rounds 2", "Choose one"),
        ("--on defense", "Give it a size"),
        ("--bonus 1 --on agilty", "Did you mean agility"),
        ("--clear --bonus 1", "only its name"),
    ],
)
def test_a_condition_that_makes_no_sense(vital, options, cause):
    assert cause in vital.refused(f"condition Jo odd {options}")
