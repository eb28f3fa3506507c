import pytest

from sixes.refusal import Forbidden


def tally(vangogh, name):
    challenge = vangogh.game.challenge(name)
    return list(challenge.tallies) if hasattr(challenge, "sides") else challenge.tally


def test_a_roll_below_the_difficulty_adds_nothing_and_none_earns_advantage(vangogh):
    vangogh(
        "building Wall --goal 20 --difficulty 2 --team Pirates=repair",
        "interval --dice 3,1/3,3/6,6",
    )
    assert (tally(vangogh, "Wall"), vangogh.sheet("Pirate 3")["advantage"]) == (6, 0)


def test_dice_past_the_cap_add_nothing(vangogh):
    vangogh("building Route --goal 20 --team Knight=piloting", "interval --dice 3,3,3,3,3,3")
    assert tally(vangogh, "Route") == 6


def test_bonus_dice_and_advantage_serve_once(vangogh):
    vangogh(
        "building Wall --goal 20 --team Knight=might",
        "challenge bonus Knight 1",
        "advantage set Knight 2",
    )
    vangogh("interval --spend Knight --dice 3,3,3,3,3", "interval --dice 3,3")
    assert tally(vangogh, "Wall") == 7


def test_a_character_works_on_one_challenge(vangogh):
    vangogh(
        "building A --goal 9 --team Knight=might",
        "building B --goal 9 --team Knight=will",
        "interval --dice 3,3",
    )
    assert (tally(vangogh, "A"), tally(vangogh, "B")) == (0, 2)


def test_the_books_mechanic_steps_away_and_loses_nothing(vangogh):
    vangogh(
        "building Car --goal 5 --interval 'a round' --team pirate1=repair",
        "interval --dice 6,3",
        "challenge leave pirate1",
    )
    assert "Nobody is at work" in vangogh.refused("interval")
    assert "Car is won" in vangogh("challenge join Car pirate1", "interval --dice 3,3")


def test_one_who_gave_up_must_join_afresh(vangogh):
    vangogh("building Car --goal 5 --team pirate1=repair", "challenge leave pirate1 --give-up")
    assert "which trait" in vangogh.refused("challenge join Car pirate1")


def test_the_difference_moves_the_tally_before_the_maximum_holds_it(vangogh):
    vangogh("maintenance Fire --challenge 2D --start 9 --max 10 --team Knight=might")
    vangogh("interval --dice 6,6/3,3")
    assert tally(vangogh, "Fire") == 10


def test_an_even_contest_at_one_is_not_lost(vangogh):
    vangogh(
        "maintenance Fire --challenge 2D --start 1 --goal 3 --team Knight=might",
        "interval --dice 6,6/6,6",
    )
    assert "Fire is lost" in vangogh("interval --dice 1,1/3,1")
    assert "Fire is won" in vangogh("undo", "interval --dice 6,1/1,1")


def test_with_no_loss_the_tally_stops_at_zero(vangogh):
    vangogh("maintenance Fire --goal 3 --no-loss", "interval --dice 6")
    assert tally(vangogh, "Fire") == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("maintenance Fire --start 3 --no-loss", "With no goal"),
        ("maintenance Fire --goal 3", "start of 1 or more"),
        ("maintenance Fire --start 3 --challenge 6D", "1 to 5"),
        ("maintenance Fire --start 3 --goal 9 --max 5", "out of reach"),
        ("maintenance Fire --start 3 --goal 1001", "1,000"),
        ("building Wall --goal 10001", "10,000"),
        ("building Wall", "either a goal"),
        ("opposed War A=2D B=2D --goal 101", "100"),
        ("opposed War A=2D", "sides"),
    ],
)
def test_challenges_that_cannot_be(vangogh, line, cause):
    assert cause in vangogh.refused(line)


def test_the_books_leaking_boat(vangogh):
    vangogh(
        "maintenance Leak --challenge 2D --start 8 --max 10 --difficulty 2 --team pirate1,pirate2=athletics"
    )
    vangogh("building Plug --wears-down Leak --per-die 5 --team pirate3=repair")
    vangogh("interval --dice '3,1 / 1,1 / 6,3 / 6,3'")
    # The sixth success takes a die off before the leak is rolled.
    vangogh("interval --dice '3,1 / 2,3 / 6,3 / 3'")
    assert (
        tally(vangogh, "Leak"),
        tally(vangogh, "Plug"),
        vangogh.game.challenge("Leak").rating,
    ) == (4, 6, 1)
    vangogh("challenge join Leak pirate3 athletics", "interval --dice '3,3 / 1,1 / 3,3 / 3'")
    assert tally(vangogh, "Leak") == 7
    told = vangogh("challenge join Plug pirate3", "interval Plug --dice '1,1 / 1,1 / 6,6'")
    assert "Leak is won.\nPlug is won." in told
    assert vangogh.game.challenges == {}


def test_rolls_cancel_and_tallies_never_fall(vangogh):
    vangogh("opposed Race A=2D B=2D --lead 1", "interval --dice 3,1/6,6")
    assert tally(vangogh, "Race") == [1, 3]
    assert "won by B" in vangogh("interval --dice 1,1/6,1")


def test_a_tug_of_war_erases_first(vangogh):
    vangogh("opposed Rope A=2D B=2D --lead 2 --tug-of-war", "interval --dice 1,1/6,3")
    assert tally(vangogh, "Rope") == [0, 1]


def test_a_side_makes_one_roll_which_others_assist(vangogh):
    vangogh(
        "opposed Run Crowd Knight=athletics --goal 9",
        "challenge join Run Pirates athletics --side crowd",
    )
    assert "Athletics 3D (assistance +1D)" in vangogh("interval --dice '3,3 / 3,1 / 3,3,3 / 3,1'")
    assert tally(vangogh, "Run") == [2, 0]


def test_the_gm_may_sum_a_sides_rolls(vangogh):
    vangogh(
        "opposed Run Crowd B=1D --goal 9 --summed",
        "challenge join Run Pirates athletics --side crowd",
    )
    vangogh("interval --dice '3,3 / 3,3 / 3,3 / 3'")
    assert tally(vangogh, "Run") == [5, 0]


def battle(vangogh, *rivals, goal=9):
    vangogh(f"opposed War A=3D B=3D C=3D --goal {goal}")
    vangogh(
        *(f"challenge oppose War {side} {rival}" for side, rival in zip("ABC", rivals, strict=True))
    )


def test_ganging_up_works(vangogh):
    battle(vangogh, "B", "A", "A")
    vangogh("interval --dice '6,6,3 / 6,1,1 / 6,1,1'")
    assert tally(vangogh, "War") == [1, 0, 0]


def test_a_ring_does_not_stall(vangogh):
    battle(vangogh, "B", "C", "A")
    vangogh("interval --dice '6,6,1 / 6,3,1 / 6,1,1'")
    assert tally(vangogh, "War") == [1, 0, 0]


def test_at_the_goal_the_highest_wins_and_a_tie_plays_on(vangogh):
    battle(vangogh, "C", "C", "A", goal=2)
    vangogh("interval --dice '6,1,1 / 6,1,1 / 1,1,1'")
    assert tally(vangogh, "War") == [2, 2, 0]
    assert "won by B" in vangogh("interval --dice '3,1,1 / 6,1,1 / 1,1,1'")


def test_an_eliminated_side_neither_rolls_nor_is_opposed(vangogh):
    battle(vangogh, "C", "C", "A")
    vangogh("challenge eliminate War C", "interval --dice '6,6,1 / 3,1,1'")
    assert tally(vangogh, "War") == [3, 0, 0]
    assert "won by B" in vangogh("challenge eliminate War A")


def test_the_books_samurai_turn_a_duel_into_a_bonus_for_the_battle(vangogh):
    vangogh("opposed Battle East=2D West=2D", "building Bridge --goal 9 --team pirate1=repair")
    vangogh(
        "simple Knight fighting --difficulty 2 --dice 3,3,1",
        "attack Knight pirate2 --dice '3,3,1 / 6,6'",
    )
    vangogh("challenge bonus East 1 --advantage Knight --reason 'the officer falls'")
    vangogh("interval --dice '3,3,3,3 / 3,1 / 3,3'")
    assert (tally(vangogh, "Battle"), tally(vangogh, "Bridge")) == ([3, 0], 2)


def test_the_gm_sets_a_number_and_the_log_shows_it(vangogh):
    vangogh("maintenance Fire --start 5")
    assert "the GM sets the tally to 2 and the rating to 4" in vangogh(
        "challenge set Fire --tally 2 --rating 4"
    )
    assert "Fire is over" in vangogh("challenge end Fire")


def test_an_interval_waits_for_its_rolls_and_survives_a_removal(vangogh):
    vangogh(
        "building Wall --goal 9 --team Pirates=repair",
        "interval --ask",
        "answer pirate1 --dice 3,3",
        "remove pirate2",
    )
    assert "still being rolled" in vangogh.refused("interval")
    vangogh("answer --dice 3,1")
    assert tally(vangogh, "Wall") == 3


@pytest.mark.parametrize(
    "sides", ["pirate1,pirate2,pirate3=athletics Navy=2D", "'Pirates=athletics, Navy=2D'"]
)
def test_names_before_a_trait_are_one_side(vangogh, sides):
    vangogh(f"opposed Run {sides}")
    run = vangogh.game.challenge("Run")
    assert ([side.name for side in run.sides], len(run.at_work(0))) == (
        ["Pirate 1's side", "Navy"],
        3,
    )


def test_a_side_is_out_when_its_last_member_gives_up(vangogh):
    vangogh(
        "opposed Run pirate1,pirate2=athletics Knight=athletics",
        "challenge leave pirate1 --give-up",
    )
    assert "won by Knight" in vangogh("challenge leave pirate2 --give-up")


def test_a_masked_sides_successes_stay_out_of_the_summary(vangogh):
    vangogh(
        "stage Pirate1 --show masked", "opposed Row Knight=athletics Pirate1=athletics --goal 9"
    )
    vangogh("interval --dice '6,3 / 3,1'")
    assert "Knight keeps 2 of 3 and has 2; Pirate 1 keeps 0 and has 0" in vangogh("log --players")


def sides(terminal, name):
    return terminal.game.challenge(name).sides


@pytest.mark.parametrize(
    "raiders", ["Raiders 4D", "'Raiders 4D'", "Raiders:4d", "'Raiders (4D)'", "'Raiders = 4D'"]
)
def test_a_side_as_people_type_it(vangogh, raiders):
    vangogh(f"opposed Row {raiders} 'Pirate 1 athletics' 'Team 2'")
    assert [(side.name, side.dice) for side in sides(vangogh, "Row")] == [
        ("Raiders", 4),
        ("Pirate 1", None),
        ("Team 2", None),
    ]
    assert len(vangogh.game.challenge("Row").at_work(1)) == 1


def test_a_goal_cannot_be_set_above_the_maximum(vangogh):
    vangogh("maintenance Leak --start 5 --max 8")
    assert "out of reach" in vangogh.refused("challenge set Leak --goal 9")


def test_giving_up_one_challenge_leaves_the_others_alone(vangogh):
    vangogh("opposed Row pirate1=athletics Tide=2D --lead 4")
    vangogh("building Raft --goal 9 --team pirate1=repair", "challenge leave pirate1 --give-up")
    assert (vangogh.game.challenge("Raft").workers, sides(vangogh, "Row")[0].tally) == ({}, 4)
    vangogh("challenge join Raft pirate1 repair", "challenge leave pirate1")
    assert "Row and Raft" in vangogh.refused("challenge leave pirate1 --give-up")
    assert "won by Tide" in vangogh("challenge leave pirate1 --give-up --challenge Row")


def test_bonus_dice_go_to_the_side_in_the_challenge_that_is_meant(vangogh):
    vangogh("opposed North Raiders=2D Guard=2D", "opposed South Raiders=2D Navy=2D")
    assert "Raiders in North or Raiders in South" in vangogh.refused("challenge bonus Raiders 2")
    vangogh("challenge bonus Raiders 2 --challenge South")
    assert [sides(vangogh, name)[0].bonus for name in ("North", "South")] == [0, 2]


def test_bonus_dice_for_a_side_reach_whoever_rolls_for_it(vangogh):
    vangogh("opposed Row pirate1=athletics Tide=1D", "challenge bonus pirate1 2")
    vangogh("challenge join Row pirate2 athletics --side pirate1", "challenge leave pirate1")
    assert "Pirate 2 rolls Athletics 4D (bonus +2D)" in vangogh("interval --dice '1,1,1,1 / 1'")


def test_a_side_follows_its_members_name_and_falls_with_its_last(vangogh):
    vangogh("opposed Row pirate1,pirate2=athletics Tide=1D Wind=1D", "rename pirate1 Anne")
    assert sides(vangogh, "Row")[0].name == "Anne's side"
    assert "eliminated" not in vangogh("remove Anne")
    assert "Anne's side is eliminated" in vangogh("remove pirate2")


def test_a_player_cannot_change_sides(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    vangogh("opposed Row Knight=might Tide=1D")
    with pytest.raises(Forbidden, match="Changing sides"):
        ann("challenge join", challenge="Row", who="Knight", side="Tide")


def test_in_a_tug_of_war_of_three_all_move_at_once(vangogh):
    vangogh("opposed Pull A=3D B=3D C=3D --goal 9 --tug-of-war")
    vangogh(*(f"challenge set Pull --side {side} --tally 2" for side in "ABC"))
    vangogh("challenge oppose Pull A C", "challenge oppose Pull B C", "challenge oppose Pull C A")
    vangogh("interval --dice '6,6,1 / 6,1,1 / 3,1,1'")
    assert vangogh.game.challenge("Pull").tallies == (5, 3, 0)


def test_an_interval_lists_the_rolls_of_sides_with_their_own_dice(vangogh):
    vangogh("opposed Row Tide=2D Wind=1D")
    assert [roll["successes"] for roll in vangogh.json("interval --dice '6,3 / 1'")["rolls"]] == [
        3,
        0,
    ]


def test_a_rename_leaves_alone_a_side_that_only_shares_the_name(vangogh):
    vangogh("opposed Row Raiders=4D Tide=1D", "rename Knight Raiders", "rename Raiders Nell")
    assert sides(vangogh, "Row")[0].name == "Raiders"


def test_nobody_is_in_a_team_twice(vangogh):
    line = "building Raft --goal 9 --team pirate1=repair --team pirate1=athletics"
    assert "in the team twice" in vangogh.refused(line)
