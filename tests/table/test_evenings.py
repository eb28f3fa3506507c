"""What a GM wants by the second evening."""

import pytest

from terminal import GHOUL

RATS = f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 2 --encounter Cellar"


def test_an_encounter_is_unknown_until_one_step_brings_it_into_a_combat(vital):
    ann = vital.seat("Ann", "Jo")
    vital(RATS, "add {sheets}/reis.toml --npc", "encounter prepare cellar reis2")
    assert [word for word in ("Rat", "Cellar") if word in ann.everything()] == []
    vital("encounter start cel --together --dice 1,2,3,6,5")
    assert [vital.game.who(m.id)[1:3] for m in vital.game.turn_order()][:3] == [
        ("Rat 1", "masked"),
        ("Rat 2", "masked"),
        ("Reis 2", "masked"),
    ]
    assert "no prepared encounter" in vital.refused("encounter start Cellar")


def test_an_encounter_joins_the_fight_that_is_running_or_none(vital):
    vital(RATS, "encounter start Cellar --no-fight --show open")
    assert (vital.game.scene, vital.sheet("Rat 1")["stage"]) == (None, "open")
    vital("undo", "combat start Jo Ghoul --dice 6,5", "encounter start Cellar --dice 1,1")
    assert len(vital.game.turn_order()) == 4


def test_an_encounter_is_forecast_by_its_name(vital):
    assert vital(RATS, "forecast cellar") == vital("forecast Rats") != vital("forecast Ghoul")


def test_only_those_off_stage_can_wait_in_an_encounter(vital):
    assert "is on stage" in vital.refused("encounter prepare Cellar Ghoul")


def test_a_copy_arrives_unhurt_and_without_the_gms_notes(vital):
    vital(
        "wound Jo",
        "note Jo MARKER",
        "new vangogh Sea",
        "new vital Moor",
        "use Test",
        "copy Jo moor",
    )
    copied = vital.json("show Jo --game Moor")
    assert (
        copied["vp"],
        copied["notes"],
        copied["possessions"][0]["name"],
        vital.sheet("Jo")["vp"],
    ) == (3, "", "Revolver", 2)
    assert "Van Gogh game" in vital.refused("copy Jo Sea")


@pytest.fixture
def second_evening(vital):
    vital(
        "say Long ago.",
        "evening end",
        "say The bell rings.",
        "say MARKER --secret",
        "check Jo luck --dice 3",
    )
    vital(
        "condition Jo cursed",
        "undo",
        "combat start --dice 1,2,3,4",
        "wound Ghoul 2",
        "evening end We hold the chapel.",
    )
    return vital


def test_a_recap_keeps_what_mattered_in_the_last_evening(second_evening):
    assert second_evening.json("recap --players")["text"] == [
        "Last evening",
        "GM: The bell rings.",
        "Ghoul loses 2 VPs and is out of action.",
        "The combat is over. No hostile is left standing.",
        "The evening ends. We hold the chapel.",
    ]


def test_a_recap_leaves_out_the_arrival_of_numbered_extras(vital):
    vital(RATS, "encounter start Cellar --no-fight", "evening end")
    assert "Rat" not in vital("recap")


def test_ending_an_evening_twice_keeps_its_recap(second_evening):
    assert "The bell rings" in second_evening("evening end And rest.", "recap")


def test_reopening_shows_the_recap_until_play_goes_on(second_evening):
    assert second_evening("say hello again", "use Test").startswith("Last evening")
    assert second_evening("wound Jo", "show").startswith("Test")
    assert "Long ago" in second_evening("undo", "undo", "recap")
