import json
from fractions import Fraction

import pytest

from sixes import Refusal, odds
from sixes.games.vangogh.odds import contest, extended
from sixes.games.vital.odds import chase_and_race
from sixes.odds import progress
from sixes.odds.answer import percent

from terminal import JO, Terminal, npc


@pytest.mark.parametrize(
    ("module", "bound", "ask"),
    [
        (
            chase_and_race,
            "_MOST_CHASERS_SOLVED",
            lambda: odds.chase(["2d6@4", "1d6@2"], target=["3d6"], seed=1),
        ),
        (
            chase_and_race,
            "_MOST_RACERS_SOLVED",
            lambda: odds.race(["1d6-3@2", "2d6-4@2", "1d6@5"], tn=1, seed=1),
        ),
        (
            extended,
            "_LINKED_WORK",
            lambda: odds.maintenance(
                ["2D"], challenge="4D", start=5, max=8, repair=["2D"], per_die=3, seed=1
            ),
        ),
        (contest, "_MOST_JOINT_ROLLS", lambda: odds.opposed(["4D", "3D"], goal=4, lead=1, seed=1)),
    ],
)
def test_each_simulator_agrees_with_its_solver(monkeypatch, module, bound, ask):
    solved = ask().facts()
    monkeypatch.setattr(module, bound, 0)
    sampled = ask().facts()
    key = "chance" if "chance" in solved else "chances"
    assert (solved["method"], sampled["method"]) == ("solved", "simulated")
    assert sampled[key] == pytest.approx(solved[key], abs=2 * sampled["margin"])
    assert sampled["mean_rounds"] == pytest.approx(solved["mean_rounds"], rel=0.02)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("odds building 1D --goal 5 --difficulty 3", "cannot be reached"),
        ("odds maintenance 2D --challenge 2D --start 5 --goal 20 --max 10", "above the maximum"),
        ("odds maintenance 3D --challenge 2D --start 5", "may never end"),
        ("odds maintenance 1D --challenge 5D --goal 1000 --no-loss", "never ends"),
        ("odds opposed 1D 1D --goal 5 --difficulty 3", "cannot be reached"),
        ("odds race" + " 1d6-900@1" * 12 + " --tn 0", "takes 1.0 rounds"),
        (
            f"odds fight --party '{npc(3, '1d6-1000', '1d6-1000', '1d6+1000')}' --foe '{npc(3, '1d6-1000', '1d6-1000', '1d6+1000')}'",
            "never ends",
        ),
        (
            f"odds fight --party '{npc(100)}' --foe '{npc(100, defense='9d6+99')}' --count 20",
            "unfinished",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_what_may_never_end_gets_a_plain_answer(line, answer):
    facts = Terminal().json(line)
    assert answer in " ".join(facts["text"])
    json.dumps(facts, allow_nan=False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds 3d6 --vs 2D", "Van Gogh pool"),
        ("odds 3D --tn 2", "takes a difficulty"),
        ("odds bulding 3D", "Did you mean building"),
        ("odds building 3D --goal 10001", "10,000"),
        ("odds building --goal 5" + " 1D" * 101, "1 to 100"),
        ("odds maintenance 3D --challenge 2D --goal 5", "start of 1 or more"),
        ("odds maintenance 3D --challenge 2D --start 5 --repair 2D", "--per-die"),
        ("odds opposed 3D --goal 5", "two sides"),
        ("odds chase --target 2d6 3d6", "no distance"),
        ("odds race 3d6@7 --tn 3", "1 to 6"),
        (f"odds fight --party '{npc()}' --foe '{npc()}' --count 100", "100 fighters"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_questions(line, cause):
    assert cause in Terminal().attempt(line)[1]


def test_long_work_reports_its_progress():
    shares = []
    listening = progress.listener.set(shares.append)
    odds.fight(party=[JO] * 2, foe=[npc()] * 2)
    progress.listener.reset(listening)
    assert (shares[0], shares == sorted(shares), len(shares) > 5) == (0, True, True)


def test_only_certainty_reads_as_0_or_100_percent():
    chances = [
        Fraction(0),
        0.0,
        Fraction(1, 10**400),
        0.5,
        1 - Fraction(1, 10**400),
        1.0,
        Fraction(1),
    ]
    assert list(map(percent, chances)) == [
        "0%",
        "<0.1%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        ">99.9%",
        "100%",
    ]


@pytest.mark.parametrize("pool", ["1d6", "3d6-20", "100d6+1000", "1D", "100D"])
def test_a_chart_accounts_for_everything(pool):
    assert sum(bar.chance for bar in odds.roll(pool).picture.bars) == pytest.approx(1)


@pytest.mark.parametrize(
    ("pool", "chance", "key", "number"),
    [
        ("1d6", "50%", "tn", 4),
        ("1d6", 0.51, "tn", 3),
        ("3D", "79", "difficulty", 2),
        ("2d6+3", "100%", "tn", 4),
    ],
)
def test_the_planner_finds_the_highest_number_that_leaves_the_chance(pool, chance, key, number):
    assert odds.plan_tn(pool, chance=chance).figures[key] == number


@pytest.mark.parametrize("chance", ["0", "1", "101%", "likely", "nan"])
def test_what_is_no_chance_to_aim_for(chance):
    with pytest.raises(Refusal, match="75%"):
        odds.plan_tn("1d6", chance=chance)
