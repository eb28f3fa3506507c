import icepool
import numpy as np
import pytest

from sixes import odds

from slow_odds import near, rolls, walked

DIE = icepool.Die({0: 2, 1: 3, 2: 1})


def test_building():
    team = rolls(*((n @ DIE).map(lambda s: s * (s >= 2)) for n in (3, 2)))
    _, rounds = walked(
        0, lambda t: [(t + sum(r), p) for r, p in team], lambda t: True if t >= 37 else None
    )
    answer = odds.building(["3D", "2D"], goal=37, difficulty=2)
    assert [answer.mean_rounds, sum(bar.chance for bar in answer.picture.bars)] == near(rounds, 1)


@pytest.mark.parametrize(("loses", "goal"), [(True, 9), (False, 9), (True, None)])
def test_maintenance(loses, goal):
    both = rolls(2 @ DIE, 2 @ DIE)
    ends, rounds = walked(
        4,
        lambda t: [(max(0, min(9, t + a - b)), p) for (a, b), p in both],
        lambda t: "won" if t == goal else "lost" if loses and t == 0 else None,
    )
    answer = odds.maintenance(["2D"], challenge="2D", start=4, goal=goal, max=9, no_loss=not loses)
    assert [answer.chance, answer.mean_rounds] == near(ends["won"], rounds)


@pytest.mark.parametrize("most", [6, None])
def test_a_linked_repair(most):
    def step(state):
        work, tally = state
        return [
            ((work + fix, min(most or 99, tally + bail - leak)), p * q)
            for (fix, bail), p in rolls(2 @ DIE, 2 @ DIE)
            for (leak,), q in rolls(max(0, 3 - (work + fix) // 2) @ DIE)
        ]

    ends, rounds = walked(
        (0, 3), step, lambda s: "won" if s[0] >= 6 else "lost" if s[1] <= 0 else None
    )
    answer = odds.maintenance(["2D"], challenge="3D", start=3, max=most, repair=["2D"], per_die=2)
    assert [answer.chance, answer.mean_rounds] == near(ends["won"], rounds)


@pytest.mark.parametrize("tug", [False, True])
def test_opposed(tug):
    def step(state):
        moved = [
            ((state[0] + max(0, a - b), state[1] + max(0, b - a)), p)
            for (a, b), p in rolls(2 @ DIE, 3 @ DIE)
        ]
        return [((a - min(a, b), b - min(a, b)), p) for (a, b), p in moved] if tug else moved

    ends, rounds = walked((2, 0), step, lambda s: 0 if s[0] >= 6 else 1 if s[1] >= 6 else None)
    answer = odds.opposed(["2D", "3D"], goal=6, lead=2, tug_of_war=tug)
    assert [*answer.chances, answer.mean_rounds] == near(ends[0], ends[1], rounds)


def test_the_planner_finds_the_goal_that_comes_nearest():
    lengths = np.array([odds.building(["3D"], goal=goal).mean_rounds for goal in range(1, 40)])
    assert odds.plan_goal(["3D"], intervals=9).figures["goal"] == 1 + abs(lengths - 9).argmin()


def test_a_tug_of_war_of_three_favors_no_place_in_the_list():
    answer = odds.opposed(["3D"] * 3, goal=5, tug_of_war=True, seed=1)
    assert answer.chances == pytest.approx([1 / 3] * 3, abs=answer.figures["margin"] * 1.5)
    assert answer.mean_rounds == pytest.approx(14, abs=1)


def test_unfinished_runs_give_a_range_and_no_chance():
    answer = odds.maintenance(
        ["6D", "6D"], challenge="1D", start=10, max=10, repair=["1D"], per_die=10_000, seed=1
    )
    assert (answer.chance, answer.facts()["range"]) == (None, [0, 1])
    assert "<0.1% to >99.9% that the team wins" in str(answer)
