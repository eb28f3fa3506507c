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
        "Ghoul is out of action.",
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


def test_a_recap_holds_every_passage_and_death_and_what_still_stands(vital):
    vital("wound Gregor 3", "fate Gregor dies", *(f"say Passage {n}." for n in range(20)))
    vital("possession give Jo Key", "possession drop Jo key", "possession give Jo Lamp --uses 3")
    vital("condition Jo,Reis poisoned", "condition Jo poisoned --clear", "possession use Jo lamp")
    vital("wound Reis 3", "heal Reis 1", "initiative start Jo --dice 1", "evening end")
    assert vital.json("recap")["text"] == [
        "Last evening",
        "Gregor is dead.",
        *(f"GM: Passage {n}." for n in range(20)),
        "",
        "As things stand",
        "Gregor: dead.",
        "Jo: has Lamp (2 uses).",
        "Reis: 1 of 3 VPs, poisoned.",
        "Still under way: Scene, round 1.",
    ]


def test_a_recap_says_once_that_several_fell(vital):
    vital(RATS, "stage Rats", "wound Rats 9", "remove Rats", "evening end")
    assert "Rat 1 and Rat 2 are out of action." in vital("recap --players")


def test_the_gms_recap_marks_all_that_the_table_did_not_hear(vangogh):
    vangogh("say Aloud.", "say Not aloud. --secret", "stage pirate1 --show masked")
    vangogh("condition pirate1 cursed", "building Ritual --goal 9 --hidden", "evening end")
    vangogh("evening end")
    told = vangogh.json("recap")["text"]
    assert [line for line in told if line.startswith("Secret: ")] == [
        "Secret: GM: Not aloud.",
        "Secret: Pirate 1: cursed.",
        "Secret: Still under way: Ritual, at 0 of 9.",
    ]
    assert vangogh.json("recap --players")["text"] == ["Last evening", "GM: Aloud."]


def test_preparing_between_evenings_neither_clears_nor_replaces_the_recap(second_evening):
    second_evening(RATS, "add {sheets}/jo.toml", "check Rat1 luck --dice 1,1")
    assert second_evening("show --players").startswith("Last evening")
    assert "The bell rings" in second_evening("evening end", "recap")


def test_any_past_evening_opens(second_evening):
    assert second_evening("recap 1") == "Evening 1\nGM: Long ago.\n"
    assert second_evening("recap 2") == second_evening("recap")
    assert "Only 2 evenings have ended" in second_evening.refused("recap 3")


def test_masking_an_npc_leaves_it_in_its_encounter(vital):
    vital(RATS, "stage Rat1 --show masked", "stage Rat2")
    assert vital.sheet("Rat 1")["encounter"] == "Cellar"
    assert "Cellar" not in vital("show --players --json")
    vital("encounter start Cellar --no-fight")
    assert [
        (vital.sheet(rat)["stage"], vital.sheet(rat)["encounter"]) for rat in ("Rat 1", "Rat 2")
    ] == [("masked", ""), ("open", "")]
