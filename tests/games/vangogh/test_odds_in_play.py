import pytest

from sixes import odds
from sixes.games.vangogh import offers

from playing_out import agree, count, played_out


def test_a_wager_counts_held_advantage_and_the_roll_that_follows(vangogh):
    vangogh("advantage set Knight 5")
    asked = vangogh.json("attack Knight pirate1 --spend Knight --wager 1 --odds")
    typed = odds.detailed("8D", difficulty=2, wager=1, then="2D", then_difficulty=3).facts()
    assert (asked["exact"], asked["best_wager"]) == (typed["exact"], typed["best_wager"])


def test_a_simple_challenge_gives_the_chance_of_each_rung(vangogh):
    asked = vangogh.json("simple Knight fighting --rung 4=well --rung 2=just --sign --odds")
    assert asked["chances"] == [odds.roll("4D", difficulty=needed).chance for needed in (4, 2)]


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


def test_every_wager_that_can_be_won_is_offered(vangogh):
    vangogh("trait Knight Lore 5D", "request Knight lore --difficulty 1")
    view = vangogh.table.view()
    labels = [offer.label for offer in offers.answers(view, view.questions[0])]
    assert labels == ["Lore 5D: No Wager", *(f"Lore 5D: Wager {n}" for n in range(1, 10))]


@pytest.mark.parametrize(
    "setup",
    [
        ["building A --goal 7 --difficulty 2 --team Pirates=repair"],
        ["maintenance A --challenge 2D --start 3 --goal 7 --team Knight=might"],
        [
            "maintenance A --challenge 3D --start 4 --max 6 --team Knight=might",
            "building B --wears-down A --per-die 3 --start 2 --team pirate1=repair",
        ],
        ["opposed A Pirates=athletics Navy=3D --goal 4"],
    ],
)
def test_opening_an_interval_changes_no_forecast(vangogh, setup):
    def figures():
        forecast = vangogh.json("forecast")
        return [*forecast.get("chances", [forecast.get("chance")]), forecast["mean_rounds"]]

    vangogh(*setup)
    before = figures()
    vangogh("interval --ask")
    assert figures() == pytest.approx(before)


def test_a_forecast_counts_bonus_dice_and_the_rolls_so_far(vangogh):
    vangogh("building A --goal 2 --team Knight=might", "challenge bonus Knight 1")
    left = [odds.building(["2D"], goal=goal).mean_rounds for goal in (2, 1)]
    assert vangogh.json("forecast")["mean_rounds"] == pytest.approx(1 + left[0] / 27 + left[1] / 6)
    vangogh("challenge join A pirate1 repair", "interval --ask", "answer Knight --dice 6,1,1")
    assert vangogh.json("forecast")["mean_rounds"] == pytest.approx(1)
