from fractions import Fraction
from itertools import product

import pytest

from sixes import odds, roll


def every_roll(dice, **stakes):
    faces = product("123456", repeat=min(dice, stakes["cap"]))
    return [roll(f"{dice}D", dice=",".join(each), **stakes) for each in faces]


@pytest.mark.parametrize(
    ("dice", "difficulty", "wager", "free"),
    [(3, 2, 0, 0), (4, 1, 2, 0), (6, 2, 1, 1), (1, 3, 0, 0)],
)
def test_successes_agree_with_making_every_roll(dice, difficulty, wager, free):
    stakes = {"difficulty": difficulty, "wager": wager, "free_wagers": free, "cap": 4}
    rolls, answer = every_roll(dice, **stakes), odds.roll(f"{dice}D", **stakes)
    assert answer.exact == Fraction(sum(r.success for r in rolls), len(rolls))
    assert answer.figures["mean_advantage"] == Fraction(sum(r.advantage for r in rolls), len(rolls))


@pytest.mark.parametrize("assist", [False, True])
def test_the_best_wager_agrees_with_making_every_roll(assist):
    def chance(wager):
        setups = every_roll(4, difficulty=1, wager=wager, cap=6)
        then = [
            odds.roll(f"{2 + r.advantage}D", difficulty=4).exact
            for r in setups
            if r.success or assist
        ]
        return sum(then) / len(setups)

    chances = list(map(chance, range(8)))
    answer = odds.detailed("4D", difficulty=1, wager=1, then="2D", then_difficulty=4, assist=assist)
    assert (answer.exact, answer.figures["best_wager"]) == (chances[1], chances.index(max(chances)))
