"""What was typed is carried out or refused, and never dropped or misread."""

import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('say He shouts "run" -- twice', 'He shouts "run" -- twice'),
        ("say It is -5 outside", "It is -5 outside"),
        ("say -5 degrees", "-5 degrees"),
        ('say "Run," he says, "now"', '"Run," he says, "now"'),
        ('say "Run"!', '"Run"!'),
        ('say "The lamps go out."', "The lamps go out."),
        ("say A “fine” day —or not", "A “fine” day —or not"),
        ("say 'tis 6\" of rain", "'tis 6\" of rain"),
        ('say "use --secret to hide"', "use --secret to hide"),
        ("say -- --secret is an option", "--secret is an option"),
        ("say take 3d6 - 2 @ 5", "take 3d6 - 2 @ 5"),
    ],
)
def test_text_is_kept_as_it_was_typed(vital, line, said):
    assert vital(line) == f"GM: {said}\n"


def test_options_stand_before_text_or_after_it(vital):
    vital('say --secret a "b"', "say c -1 --secret", 'note Jo owes -5 "gold"')
    assert ("GM: c -1" in vital("log"), "GM:" in vital("log --players")) == (True, False)
    assert vital.sheet("Jo")["notes"] == 'owes -5 "gold"'


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("say the butler did it --secrt", "--secret"),
        ("say use --secret to hide", "in the middle of the text"),
        ("check Jo luck --tn 4 --tn 5", "--tn is given twice"),
        ("add {sheets}/jo.toml --stage masked", "is a PC"),
        ("add {sheets}/jo.toml --encounter Crypt", "is a PC"),
        ("possession give Jo Rope --range ranged", "Only a weapon"),
        ("wound Jo --lose spirit,agility", "names 2 hearts"),
        ("race start Jo@2 Jo@5", "two distances"),
        ("hazard Jo 1d6 --defense-modifier 3", "no defense to modify"),
        ("odds table --tn 3-4 --vs 1-2", "one of the two"),
    ],
)
def test_what_cannot_be_carried_out_is_refused(vital, line, cause):
    assert cause in vital.refused(line)


def test_a_distance_may_stand_apart_from_its_pool_or_name(vital):
    assert vital("odds race 3d6 @ 5 2d6@ 4 2d6 @4 --tn 4") == vital(
        "odds race 3d6@5 2d6@4 2d6@4 --tn 4"
    )
    members = vital.json("race start Jo @ 2 Gregor,Reis@3") and vital.game.scene.members.values()
    assert [member.distance for member in members] == [2, 6, 3]


def test_a_runners_own_distance_outlasts_a_group(vital):
    vital("race start Jo@2 party")
    assert [member.distance for member in vital.game.scene.members.values()] == [2, 6, 6]
