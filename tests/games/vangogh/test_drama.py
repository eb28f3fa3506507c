import pytest


@pytest.fixture
def knight(vangogh):
    vangogh("drama set Knight 1")
    return vangogh


def test_doubling_and_what_it_would_buy(knight):
    asked = knight.json("check Knight might --difficulty 3 --odds")
    assert (asked["chance"], asked["with_drama"]) == pytest.approx((7 / 36, 4 / 9))
    assert knight.json("check Knight might --drama --dice 3,6")["successes"] == 4
    assert "no Drama Point" in knight.refused("check Knight might --drama")


def test_a_reroll_takes_back_the_advantage_and_the_log_keeps_both(knight):
    knight(
        "check Knight might --difficulty 1 --dice 6,6",
        "say Wait.",
        "drama reroll Knight --dice 1,1",
    )
    assert (knight.sheet("Knight")["advantage"], knight.sheet("Knight")["drama"]) == (0, 0)
    assert knight("log").count("Knight rolls Might") == 2


def test_a_rerolled_attack_goes_on_to_damage_and_rerolled_damage_takes_back_its_hit(knight):
    knight("attack Knight pirate1 --dice 1,1,1", "drama reroll Knight --dice '3,3,1 / 6,3'")
    assert knight.sheet("pirate1")["hits"] == [0]
    knight("drama give Knight", "drama reroll Knight --dice 6,6")
    assert knight.sheet("pirate1")["hits"] == [1]


def test_a_reroll_is_offered_until_somebody_else_is_seen_to_act(knight):
    knight(
        "check Knight might --difficulty 3 --dice 1,1",
        "check pirate1 might --audience gm --dice 1,1",
    )
    assert knight.json("drama reroll Knight --odds")["chance"] == pytest.approx(7 / 36)
    knight("check pirate1 might --dice 1,1")
    assert "play has moved on" in knight.refused("drama reroll Knight")


def test_a_reroll_settles_its_interval_anew_even_one_that_was_lost(knight):
    knight("maintenance Leak --challenge 1D --start 2 --goal 9 --team Knight=might")
    assert "Leak is lost" in knight("interval --dice '1,1 / 6'")
    knight("drama reroll Knight --dice '6,6 / 3'")
    (leak,) = knight.game.challenges.values()
    assert (leak.tally, leak.intervals) == (5, 1)
    knight("drama give Knight", "challenge set Leak --tally 4")
    assert "moved on" in knight.refused("drama reroll Knight --dice 1,1")


def test_a_simple_challenge_is_rerolled_on_the_same_ladder(knight):
    knight("simple Knight might --rung 2=leaps --dice 1,1")
    assert knight.json("drama reroll Knight --dice 3,3")["outcome"] == "leaps"


def test_a_point_eases_a_wound_or_ends_a_daze(knight):
    assert "Keep the point" in knight.refused("drama heal Knight")
    knight("harm Knight wound", "harm Knight stunned", "drama heal Knight")
    assert "no Drama Point" in knight.refused("drama recover Knight")
    knight("drama give Knight", "drama recover Knight")
    assert (knight.sheet("Knight")["wounds"], knight.sheet("Knight")["conditions"]) == (0, [])


@pytest.mark.parametrize(("verdict", "left"), [("allow", 0), ("refuse", 1)])
def test_a_detail_costs_its_point_only_with_consent(knight, verdict, left):
    knight.seat("Ann", "Knight")("drama detail", who="Knight", detail="The door is ajar.")
    knight(f"answer Knight {verdict}")
    assert knight.sheet("Knight")["drama"] == left


def test_a_passion_gives_one_point_a_scene_which_is_spent_first(knight):
    knight("passion Knight rage Bullies.", "drama passion Knight rage")
    assert "in this scene" in knight.refused("drama passion Knight rage")
    knight("check Knight might --drama --dice 1,1", "scene end")
    assert knight.sheet("Knight")["drama"] == 1
    knight("drama passion Knight rage", "scene end")
    assert knight.sheet("Knight")["drama"] == 1


def test_a_talent_counts_only_when_it_is_ticked(knight):
    knight("talent Knight Brawny 2", "talent Knight Sly 1", "talent Knight Quick 1")
    assert "3 Talents" in knight.refused("talent Knight Tall 1")
    assert "4D (Brawny +2D)" in knight("check Knight might --talent brawn --dice 1,1,1,1")
    assert knight.json("check Knight might --dice 1,1")["pool"] == "2D"


def test_a_player_is_shown_what_a_reroll_would_buy_unless_its_difficulty_is_secret(knight):
    ann, table = knight.seat("Ann", "Knight"), knight.table
    reroll = table.commands["drama reroll"].read({"who": "Knight"})
    knight("check Knight might --difficulty 3 --dice 1,1", "add 'Spy: Might 1D'")
    knight("check Spy might --dice 1", "harm Spy wound")
    assert table.folder.offers.preview(ann.view, reroll).chance == pytest.approx(7 / 36)
    knight("check Knight might --difficulty 917 --hide-difficulty --dice 1,1")
    assert "917" not in ann.everything()


def test_the_gm_never_rerolls_the_roll_before_a_secret_one(knight):
    knight("check Knight might --dice 1,1", "check Knight might --audience gm --dice 1,1")
    assert "was secret" in knight.refused("drama reroll Knight")
