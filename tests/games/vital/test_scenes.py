import pytest

from terminal import GHOUL

MISS = "--dice '1,1,1,1 / 5'"


def order(vital):
    return [vital.game.who(member.id).name for member in vital.game.turn_order()]


def current(vital):
    turn = vital.game.scene.current
    return turn and vital.game.who(turn).name


def distances(vital):
    return {
        vital.game.who(m.id).name: m.distance
        for m in vital.game.scene.members.values()
        if m.distance
    }


@pytest.fixture
def combat(vital):
    vital("combat start --dice 6,5,4,3")
    return vital


def test_highest_first_then_pcs_then_as_listed(vital):
    vital("add {sheets}/jo.toml --npc --stage open", "combat start --dice 2,4,4,4,4")
    assert order(vital) == ["Jo", "Reis", "Ghoul", "Jo 2", "Gregor"]


def test_initiative_does_not_explode(vital):
    assert "do not explode" in vital.refused("combat start --dice 6+1,1,1,1")


def test_those_tied_choose_their_order_but_an_npc_never_passes_a_pc(vital):
    vital("combat start --dice 4,4,4,4", "initiative first Reis")
    assert (order(vital), current(vital)) == (["Reis", "Gregor", "Jo", "Ghoul"], "Reis")
    assert "ties with nobody" in vital.refused("initiative first Ghoul")


def test_npcs_share_a_die_and_attack_in_one_command(vital):
    vital(
        f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 2",
        "combat start Jo Rats --together --dice 1,5",
    )
    assert order(vital) == ["Rat 1", "Rat 2", "Jo"]
    told = vital("attack Rats Jo --dice '1,1,1 / 5,1,1 / 1,1,1 / 5,1,1'")
    assert told.strip().endswith("Rat 2 has acted. Jo is next.")


def test_every_round_is_rolled_anew(combat):
    combat("next", "next", "next", "next --dice 1,2,3,4")
    assert (combat.game.scene.round, order(combat)) == (2, ["Ghoul", "Reis", "Jo", "Gregor"])


def test_the_gm_sets_a_number_and_the_log_shows_it(combat):
    assert "The GM sets Gregor's initiative to 1" in combat("initiative set Gregor 1")
    assert current(combat) == "Jo"


def test_one_move_one_full_action_and_any_free_ones(combat):
    combat(
        "act Gregor shouts --free",
        f"attack Gregor Ghoul {MISS}",
        "move Gregor",
        "check Gregor luck --free --dice 1,1",
    )
    assert "has taken a full action" in combat.refused("attack Gregor Ghoul")
    assert "movement" in combat.refused("move Gregor")
    assert "GM's call: Gregor takes another full action" in combat("act Gregor ducks --anyway")


def test_defending_costs_nothing(combat):
    combat("attack Gregor Jo --dice '1,1,1,1 / 5,1,1'", f"attack Jo Ghoul {MISS}")
    assert current(combat) == "Jo"


def test_acting_out_of_turn_is_the_gms_call(combat):
    assert "It is Gregor's turn, not Jo's" in combat.refused("attack Jo Ghoul")
    assert "GM's call: Jo acts out of turn" in combat(f"attack Jo Ghoul --anyway {MISS}")
    assert current(combat) == "Gregor"


def test_an_interrupted_turn_resumes(combat):
    combat("wait", "move Jo", "interrupt Gregor")
    assert current(combat) == "Gregor"
    combat(f"attack Gregor Ghoul {MISS}", "next")
    assert current(combat) == "Jo"
    assert "movement" in combat.refused("move Jo")
    assert "not waiting" in combat.refused("interrupt Gregor")


def test_an_action_that_is_rolled_cannot_be_interrupted(combat):
    combat("wait", "attack Jo Ghoul --ask --dice 1,1,1,1")
    assert "too late" in combat.refused("interrupt Gregor")
    combat("answer --dice 5", "interrupt Gregor")


def test_waiting_out_the_round_gives_a_six_and_any_time(combat):
    combat("next", "wait", "next")
    assert "Jo may still interrupt" in combat("next")
    combat("next --dice 6,2,1")
    assert (order(combat), current(combat)) == (["Gregor", "Jo", "Reis", "Ghoul"], "Gregor")
    combat("interrupt Jo")
    assert current(combat) == "Jo"


def test_a_turn_that_has_begun_cannot_be_held(combat):
    combat("move Gregor")
    assert "cannot wait" in combat.refused("wait")


def test_surprise_is_a_bonus_round(vital):
    vital("combat start --surprise Ghoul --dice 1")
    assert (vital.game.scene.round, order(vital)) == (0, ["Ghoul"])
    vital("next --dice 4,3,2,1")
    assert (vital.game.scene.round, len(order(vital))) == (1, 4)


def test_combat_ends_when_the_hostiles_are_down_whatever_the_allies(vital):
    vital(
        f"add '{GHOUL.replace('Ghoul', 'Hound')}'",
        "combat start Jo Ghoul --ally Hound --dice 3,2,1",
    )
    assert "No hostile is left standing" in vital("wound Ghoul 2")
    assert vital.game.scene is None


def test_joining_and_leaving_keep_the_turn(vital):
    vital(
        "combat start Jo Reis Ghoul --dice 5,4,3", "next", "scene join Gregor --dice 6", "remove Jo"
    )
    assert (order(vital), current(vital)) == (["Gregor", "Reis", "Ghoul"], "Reis")
    vital("scene leave Reis")
    assert current(vital) == "Gregor"


def test_the_gm_ends_it_and_its_prompts_close(combat):
    combat("attack Gregor Ghoul --ask --dice 1,1,1,1", "scene end")
    assert (combat.game.scene, combat.prompts) == (None, [])


def test_a_scene_in_turns_needs_no_hostile(vital):
    assert "needs a hostile" in vital.refused("combat start party")
    vital("initiative start party --dice 1,2,3")
    assert order(vital) == ["Reis", "Jo", "Gregor"]


def test_the_fallen_take_no_turn_and_roll_no_initiative(combat):
    combat("wound Gregor 3", "wound Reis 3")
    assert current(combat) == "Jo"
    combat("next", "next --dice 1,2")
    assert order(combat) == ["Ghoul", "Jo"]


@pytest.fixture
def chase(vital):
    vital("chase start Ghoul Gregor@5 Reis@2")
    return vital


def test_meeting_the_tn_closes_in_and_six_drops_out(chase):
    assert "Gregor drops out" in chase("chase roll --dice '4,1 / 3 / 4'")
    assert distances(chase) == {"Reis": 1}
    chase("chase roll --dice '2,1 / 5'")
    assert distances(chase) == {"Reis": 1}


def test_closing_in_is_a_choice(chase):
    chase("chase roll --hold Reis --dice '2,1 / 3 / 3'")
    assert distances(chase) == {"Gregor": 4, "Reis": 2}


def test_the_target_escapes_when_all_have_dropped_out(chase):
    assert "The target escapes" in chase("scene distance Reis 5", "chase roll --dice '5,1 / 1 / 1'")


def test_initiative_is_the_tn_or_the_distance_and_nobody_waits_or_moves(chase):
    chase("chase roll --dice '4,1 / 4 / 1'")
    assert order(chase) == ["Gregor", "Ghoul", "Reis"]
    assert "Nobody waits" in chase.refused("wait")
    assert "movement" in chase.refused("move Gregor")


def test_contact_needs_distance_one(vital):
    vital("chase start Ghoul Jo@4 Reis@3", "chase roll --dice '1,1 / 2,2 / 2'")
    vital(f"attack Jo Ghoul {MISS}")
    assert "at distance 2" in vital.refused("attack Reis Ghoul")
    assert "at distance 2" in vital.refused("oppose Reis vigor Ghoul vigor --contact")
    vital("scene distance Reis 1", "attack Reis Ghoul --dice '1,1 / 5'")


@pytest.mark.parametrize(("option", "tn"), [("", 5), ("--lowest", 2)])
def test_several_targets_roll_as_a_group(vital, option, tn):
    vital(f"chase start Gregor,Reis Ghoul {option}", "chase roll --dice '5 / 2 / 1,1'")
    assert vital.game.scene.tn == tn


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("chase caught", "is caught"),
        ("wound Ghoul 2", "No target is left"),
        ("chase settle --dice '5,1 / 2 / 3'", "escapes"),
        ("chase settle --dice '1,1 / 2 / 3'", "is caught"),
    ],
)
def test_how_a_chase_ends(chase, line, ending):
    assert ending in chase(line)
    assert chase.game.scene is None


def test_starting_distances(vital):
    assert "1 to 5" in vital.refused("chase start Ghoul Jo@6")
    assert "1 to 6" in vital.refused("race start Jo@7")


def test_a_miss_stays_and_the_farthest_acts_first(vital):
    vital("race start Gregor@2 Reis@4")
    assert "no TN" in vital.refused("race roll")
    vital("race roll --tn 4 --dice 4/3")
    assert (distances(vital), order(vital)) == ({"Gregor": 1, "Reis": 4}, ["Reis", "Gregor"])
    assert "Nobody waits" in vital.refused("wait")
    assert "Gregor wins" in vital("race roll --tn 2 --dice 2/2")


def test_those_who_arrive_together_roll_off(vital):
    vital("race start Gregor@1 Jo@2 Reis@1 --tn 3")
    assert "The race is over. Reis wins." in vital("race roll --dice '3 / 5,5 / 3 / 2 / 2 / 1 / 4'")


def test_surprise_for_the_party_brings_in_nobody_who_was_left_out(vital):
    vital("combat start Jo Ghoul --surprise party --dice 3")
    assert order(vital) == ["Jo"]


def test_a_race_with_nobody_standing_is_over(vital):
    assert "The race is over" in vital("race start Jo", "wound Jo 3")


def test_a_group_keeps_its_die_when_one_of_it_is_removed(vital):
    vital(
        f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 2", "combat start Jo Rats --together --ask"
    )
    vital("remove rat1", "answer --dice 1,5")
    assert order(vital) == ["Rat 2", "Jo"]


def test_only_leaves_the_party_out_of_a_combat(vital):
    vital("combat start Ghoul --only --dice 3")
    assert [vital.game.who(key).name for key in vital.game.scene.members] == ["Ghoul"]


def test_the_target_keeps_a_trait_of_its_own_when_the_chasers_change(vital):
    vital("chase start Ghoul Jo --target-trait vigor", "chase roll --trait luck --ask")
    assert (vital.game.scene.traits, vital.game.scene.target_traits) == (("luck",), ("vigor",))


@pytest.mark.parametrize("start", ["race start Jo Reis --distance 2", "chase start Ghoul Jo@2"])
def test_a_latecomer_starts_where_the_others_did(vital, start):
    vital(start, "scene distance Jo 1", "scene join Gregor")
    assert list(vital.game.scene.members.values())[-1].distance == 2


def test_a_defense_that_is_open_ends_with_its_combat_but_a_hazard_goes_on(vital):
    vital("combat start --dice 1,1,1,6", "attack Ghoul Jo --ask --dice 5,1,1")
    vital("hazard Reis 1d6 --tn 4 --ask", "wound Ghoul 2")
    assert vital.prompts == ["Reis rolls Defense against TN 4 to escape the hazard"]


@pytest.mark.parametrize(
    ("start", "option"), [("race start Jo", "--target"), ("chase start Ghoul Jo", "--ally")]
)
def test_joining_refuses_an_option_that_the_scene_has_no_use_for(vital, start, option):
    vital(start)
    assert vital.refused(f"scene join Reis {option}")
