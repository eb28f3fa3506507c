import pytest

from sixes import odds
from sixes.refusal import Forbidden

from playing_out import agree, count, played_out
from terminal import GHOUL, npc


def test_a_check_counts_wounds_and_armor_and_asking_changes_nothing(vital):
    vital(
        "possession give Jo Mail --armor medium",
        "wound Jo --lose agility",
        "combat start --dice 6,1,1,1",
    )
    before = vital.table.state
    assert vital.json("check Jo agility --tn 4 --odds")["exact"] == "1/3"
    assert vital.table.state == before


def test_an_attack_gives_its_chance_to_hit_to_wound_and_to_fell(vital):
    vital("wound Ghoul")
    answer, hit = (
        vital.json("attack Jo Ghoul --modifier 1 --odds"),
        odds.roll("4d6+1", vs="1d6-1").chance,
    )
    assert [answer[key] for key in ("chance", "wound", "out_of_action")] == pytest.approx(
        [hit, hit * 5 / 6, hit * 5 / 6]
    )


def test_an_opposed_action_and_a_hazard(vital):
    assert (
        vital.json("oppose Gregor vigor Ghoul agility --tn 5 --odds")["exact"]
        == odds.roll("2d6", vs="2d6", tn=5).facts()["exact"]
    )
    assert vital.json("hazard Ghoul 1d6 --tn 4 --odds")["wound"] == pytest.approx(1 / 2 * 2 / 3)
    assert len(vital.json("hazard party 1d6 --odds")["each"]) == 3


def test_a_player_gets_no_chance_against_a_masked_npc(vital):
    ann, folder = vital.seat("Ann", "Jo"), vital.table.folder
    attack = vital.table.commands["attack"].read({"who": "Jo", "targets": "Ghoul"})
    assert (
        folder.offers.preview(ann.view, attack).chance
        == vital.json("attack Jo Ghoul --odds")["chance"]
    )
    vital("stage Ghoul --show masked")
    for ask in (
        lambda: folder.offers.preview(ann.view, attack),
        lambda: folder.forecast(ann.view, folder.offers.forecast()),
    ):
        with pytest.raises(Forbidden):
            ask()


def test_the_planner_takes_the_party_as_it_stands(vital):
    fresh = vital.json("forecast Ghoul --chance 50%")["count"]
    vital("wound Jo 3", "wound Reis 2")
    assert 0 < vital.json("forecast Ghoul --chance 50%")["count"] < fresh


def test_a_running_fight(vital):
    vital(
        f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 2",
        "wound Jo",
        "combat start Jo Reis Ghoul Rats --dice 2,6,4,3,1",
        "next",
    )

    def move(game):
        if game.scene is None or not game.standing("friend"):
            return None
        current = game.scene.members[game.scene.current]
        enemy = game.standing("friend" if current.role == "hostile" else "hostile")[0]
        return (
            ("next", {})
            if current.acted
            else ("attack", {"who": game.who(current.id).name, "targets": game.who(enemy.id).name})
        )

    forecast, endings = vital.json("forecast"), played_out(vital, move, 250)
    agree(
        forecast,
        forecast["chance"],
        [game.scene is None for game, _ in endings],
        [1 + count(told, "Round") for _, told in endings],
    )


def test_a_running_chase(vital):
    vital("chase start Ghoul Jo@4 Reis@3", "chase roll --dice '3,1 / 4,1 / 1'")

    def move(game):
        return (
            game.scene
            and all(m.distance > 1 for m in game.standing("chaser"))
            and ("chase roll", {})
        )

    forecast, endings = vital.json("forecast"), played_out(vital, move)
    agree(
        forecast,
        forecast["chance"],
        [bool(game.scene) for game, _ in endings],
        [count(told, "Round") for _, told in endings],
    )


def test_a_running_race(vital):
    vital("race start Jo@4 Reis@3 Ghoul@4 --tn 4")
    forecast, endings = (
        vital.json("forecast"),
        played_out(vital, lambda game: game.scene and ("race roll", {})),
    )
    agree(
        forecast,
        forecast["chances"][0],
        [told[-1].endswith("Jo wins.") for _, told in endings],
        [count(told, "Round") for _, told in endings],
    )


def test_a_forecast_counts_the_rolls_of_a_race_that_are_open(vital):
    vital("race start Jo@2 Reis@1 --tn 4")
    before = vital.json("forecast")
    vital("race roll --ask")
    assert vital.json("forecast")["chances"] == pytest.approx(before["chances"])
    assert vital.json("forecast")["mean_rounds"] == pytest.approx(before["mean_rounds"])
    vital("answer Jo --dice 1,1")
    onward = odds.race(["2d6@2", "1d6@1"], tn=4).chances[0]
    assert vital.json("forecast")["chances"][0] == pytest.approx(onward / 2)


def test_a_forecast_counts_the_rolls_of_a_chase_that_are_open(vital):
    vital("chase start Ghoul Reis@2", "chase roll --ask", "answer Ghoul --ask --dice 4,1")
    onward = odds.chase(["1d6@3"], target=["2d6"]).chance
    assert vital.json("forecast")["chance"] == pytest.approx(1 / 2 + onward / 2)


def test_each_racer_rolls_their_best_in_play_and_in_the_forecast(vital):
    vital("race start Jo@1 Gregor@1 --trait agility,vigor --tn 4")
    chances = pytest.approx([1 / 2, 1 / 2])
    assert vital.json("forecast")["chances"] == chances
    vital("race roll --ask")
    assert vital.json("forecast")["chances"] == chances
    assert "Gregor rolls Vigor 2d6" in vital("answer Gregor --dice 4,1")
    vital("answer Jo --ask --dice 4,1")
    assert vital.prompts == [
        "Jo rolls Agility or Vigor in a roll off",
        "Gregor rolls Vigor or Agility in a roll off",
    ]


def test_both_sides_of_a_chase_roll_their_best(vital):
    vital("chase start Gregor Jo@2 --trait vigor,agility --target-trait agility,vigor")
    assert vital.json("forecast")["chance"] == odds.chase(["2d6@2"], target=["2d6"]).chance
    told = vital("chase roll --dice '4,1 / 5,1'")
    assert "Gregor rolls Vigor 2d6" in told
    assert "Jo rolls Agility 2d6" in told


@pytest.fixture
def hare(vital):
    """Its Vigor is the likelier up to TN 4, and its Agility from TN 5."""
    vital(f"add 'Hare: {npc()}, Vigor 1d6+3, Agility 6d6' --stage open")
    return vital


@pytest.mark.parametrize(
    ("terms", "trait", "pool"),
    [
        ("--tn 4", "Vigor", "1d6+3"),
        ("--tn 5", "Agility", "6d6"),
        ("--tn 5 --hide-tn", "Vigor", "1d6+3"),
    ],
)
def test_the_best_depends_on_the_tn_unless_that_is_secret(hare, terms, trait, pool):
    hare(f"race start Hare Jo --trait agility,vigor {terms}")
    expected = odds.race([f"{pool}@6", "2d6@6"], tn=hare.game.scene.tn)
    assert hare.json("forecast")["chances"] == pytest.approx(expected.chances)
    hare("race roll --ask")
    assert hare.prompts[0].startswith(f"Hare rolls {trait} or")


def test_a_chaser_picks_again_for_each_tn(hare):
    hare("chase start Jo Hare --trait agility,vigor")
    alone = [odds.chase([f"{pool}@3"], target=["2d6"]).chance for pool in ("1d6+3", "6d6")]
    assert hare.json("forecast")["chance"] > max(alone)
    assert "Hare rolls Vigor" in hare("chase roll --dice '4,1 / 1'")
    assert "Hare rolls Agility" in hare("chase roll --dice '5,1 / 5,1,1,1,1,1'")


def test_an_appeal_that_is_allowed_stays_a_runners_default(vital):
    vital("race start Jo Reis --tn 4", "race roll --ask", "appeal Jo --trait vigor")
    vital("answer Jo allow")
    assert "Jo rolls Vigor 1d6" in vital("answer Jo --dice 4")


def test_a_forecast_counts_an_attack_that_is_pending(vital):
    vital("wound Ghoul", "combat start Reis Ghoul --dice 6,1", "attack Reis Ghoul --ask --dice 3,1")
    pending = vital.json("forecast")["chance"]
    vital("cancel")
    fells = 1 / 2 * 5 / 6
    assert pending == pytest.approx(fells + (1 - fells) * vital.json("forecast")["chance"])


def test_a_forecast_answers_while_initiative_is_open(vital):
    before = vital.json("forecast")["chance"]
    vital("combat start --ask")
    assert vital.json("forecast")["chance"] == before
