"""Odds asked of a game in play, and games played through the engine to check them."""

import statistics

import pytest

from sixes import odds
from sixes.dice import Dice
from sixes.refusal import Forbidden
from sixes.story import plain
from sixes.table import chances, offers
from sixes.table.forecasts import forecast as forecast_of
from sixes.table.foresight import Forecast
from sixes.table.preview import preview

from terminal import GHOUL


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


def test_a_wager_counts_held_advantage_and_the_roll_that_follows(vangogh):
    vangogh("advantage set Knight 5")
    asked = vangogh.json("attack Knight pirate1 --spend Knight --wager 1 --odds")
    typed = odds.detailed("8D", difficulty=2, wager=1, then="2D", then_difficulty=3).facts()
    assert (asked["exact"], asked["best_wager"]) == (typed["exact"], typed["best_wager"])


def test_a_simple_challenge_gives_the_chance_of_each_rung(vangogh):
    asked = vangogh.json("simple Knight fighting --rung 4=well --rung 2=just --sign --odds")
    assert asked["chances"] == [odds.roll("4D", difficulty=needed).chance for needed in (4, 2)]


def test_a_player_gets_no_chance_against_a_masked_npc(vital):
    ann = vital.seat("Ann", "Jo")
    attack = vital.table.commands["attack"].read({"who": "Jo", "targets": "Ghoul"})
    assert preview(ann.view, attack).chance == vital.json("attack Jo Ghoul --odds")["chance"]
    vital("stage Ghoul --show masked")
    for ask in lambda: preview(ann.view, attack), lambda: forecast_of(ann.view, Forecast()):
        with pytest.raises(Forbidden):
            ask()


def test_the_planner_takes_the_party_as_it_stands(vital):
    fresh = vital.json("forecast Ghoul --chance 50%")["count"]
    vital("wound Jo 3", "wound Reis 2")
    assert 0 < vital.json("forecast Ghoul --chance 50%")["count"] < fresh


def played_out(terminal, move, runs=400):
    """Seeded endings from where the game stands: the last lines of each, and its moves."""
    table, dice, endings = terminal.table, Dice.seeded(7), []
    for _ in range(runs):
        game, serial, told = table.state.game, table.state.serial, []
        while order := move(game):
            play = table.system.decide(
                game, table.commands[order[0]].read(order[1]), dice, serial=serial
            )
            game, serial = play.game, play.serial
            told += [plain(line) for event in play.events for line in event.tell()]
        endings.append((game, told))
    return endings


def agree(forecast, chance, wins, lengths):
    """Within three and a half standard errors."""
    for expected, seen in (chance, wins), (forecast["mean_rounds"], lengths):
        error = statistics.pstdev(map(float, seen)) / len(seen) ** 0.5
        assert statistics.fmean(seen) == pytest.approx(expected, abs=3.5 * error + 1e-9)


def count(told, opening):
    return sum(line.startswith(opening) for line in told)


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


@pytest.mark.parametrize(
    ("setup", "win"),
    [
        (["building A --goal 12 --start 3 --difficulty 2 --team Pirates=repair"], "A is won."),
        (["maintenance A --challenge 2D --start 3 --goal 7 --team Knight=might"], "A is won."),
        (
            [
                "maintenance A --challenge 3D --start 4 --max 6 --team Knight=might",
                "building B --wears-down A --per-die 3 --start 2 --team pirate1=repair",
            ],
            "A is won.",
        ),
        (["opposed A Pirates=athletics Navy=3D --lead 1"], "A is won by Pirate 1's side."),
        (
            ["opposed A N=3D S=3D W=2D --goal 3 --tug-of-war", "challenge oppose A W S"],
            "A is won by N.",
        ),
    ],
)
def test_running_challenges(vangogh, setup, win):
    vangogh(*setup)
    forecast, endings = (
        vangogh.json("forecast --seed 1"),
        played_out(vangogh, lambda game: game.challenges and ("interval", {})),
    )
    chance = forecast["chance"] if "chance" in forecast else forecast["chances"][0]
    agree(
        forecast,
        chance,
        [win in told for _, told in endings],
        [count(told, "An interval") for _, told in endings],
    )


def test_a_detailed_challenge(vangogh):
    def move(game):
        return next(moves, None)

    chance, wins = vangogh.json("attack Knight pirate1 --wager 1 --odds")["chance"], []
    moves = iter([("attack", {"who": "Knight", "targets": "Pirate 1", "wager": 1}), None] * 400)
    wins = [
        ": success" in told[-1] and told[-1].startswith("Damage")
        for _, told in played_out(vangogh, move)
    ]
    agree({"mean_rounds": 1}, chance, wins, [1])


def test_there_is_no_forecast_while_rolls_are_coming_in(vital):
    vital("race start Jo Reis --tn 4", "race roll --ask --dice 5,5")
    assert "still coming in" in vital.refused("forecast")


def test_a_wager_is_starred_only_for_a_roll_that_follows_and_every_one_is_offered(vangogh):
    vangogh("trait Knight Lore 5D", "request Knight lore --difficulty 1")
    labels = [offer.label for offer in offers.answers(vangogh.table.view().questions[0])]
    assert labels == ["Lore 5D: No Wager", *(f"Lore 5D: Wager {n}" for n in range(1, 10))]
    steps = chances.of_command(
        vangogh.table.view(), "attack", {"who": "Knight", "targets": "pirate1"}
    )
    starred = [
        o.label for o in offers.wagers(steps, "attack", {}, "to do damage") if "★" in o.label
    ]
    assert [label.partition("★")[2] for label in starred] == [" best to do damage"]
