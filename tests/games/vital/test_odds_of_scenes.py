from collections import Counter
from functools import cache
from itertools import product

import icepool
import pytest

from sixes import odds
from sixes.games.vital.odds import fight_solver
from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.fight_simulator import Simulator
from sixes.games.vital.sheet import read_character
from sixes.odds.sampling import sample

from slow_odds import near, rolls, walked
from terminal import JO, npc

EXPLODING = icepool.d6.explode(depth=14)


def test_chase():
    tn = icepool.lowest(EXPLODING, EXPLODING.highest(2))
    met = Counter()
    for (number,), p in rolls(tn):
        for pattern, q in rolls(EXPLODING.highest(2) >= number, number <= EXPLODING + 1):
            met[pattern] += p * q

    def step(state):
        return [
            (
                tuple(
                    6 if d == 6 else max(1, d - 1) if m else d + 1
                    for d, m in zip(state, ms, strict=True)
                ),
                p,
            )
            for ms, p in met.items()
        ]

    ends, rounds = walked(
        (1, 4), step, lambda s: "caught" if 1 in s else "gone" if s == (6, 6) else None
    )
    answer = odds.chase(["2d6@1", "1d6+1@4"], target=["1d6", "2d6"], lowest=True)
    assert [answer.chance, answer.mean_rounds] == near(ends["caught"], rounds)


def test_race():
    dice = [EXPLODING, EXPLODING.highest(2), (EXPLODING.highest(3) - 2).clip(0)]

    def roll_off(tied):
        def again(tied):
            joint = rolls(*(dice[racer] for racer in tied))
            return [
                (tuple(r for r, v in zip(tied, values, strict=True) if v == max(values)), p)
                for values, p in joint
            ]

        return walked(tied, again, lambda left: left[0] if len(left) == 1 else None)[0]

    met = rolls(*(die >= 4 for die in dice))
    ends, rounds = walked(
        (2, 3, 2),
        lambda s: [(tuple(d - m for d, m in zip(s, ms, strict=True)), p) for ms, p in met],
        lambda s: tuple(racer for racer, d in enumerate(s) if d == 0) or None,
    )
    offs = {tied: roll_off(tied) for tied in ends}
    wins = [sum(p * offs[tied][racer] for tied, p in ends.items()) for racer in range(3)]
    answer = odds.race(["1d6@2", "2d6@3", "3d6-2@2"], tn=4)
    assert [*answer.chances, answer.mean_rounds] == near(*wins, rounds)


UNEVEN = [JO, npc(1, "2d6+1", "2d6")], [npc(3, damage="3d6-1"), npc(2, defense="2d6")]


def uneven(tactics, opening=None):
    fight = Fight.between(*(list(map(read_character, side)) for side in UNEVEN), tactics)
    return fight._replace(opening=opening)


@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_a_fight_agrees_with_listing_every_turn_order(tactics):
    fight = uneven(tactics)
    fighters = fight.fighters
    orders = Counter(
        tuple(sorted(range(4), key=lambda f: -faces[f])) for faces in product(range(6), repeat=4)
    )

    def standing(lost):
        return tuple(f for f in range(4) if lost[f] < len(fighters[f]))

    def turn(lost, attacker):
        enemies = [f for f in standing(lost) if f // 2 != attacker // 2][
            : 1 if tactics == "focus" else 2
        ]
        after = Counter()
        for target in enemies if attacker in standing(lost) else ():
            wounds = fight.wounds(
                fighters[attacker][lost[attacker]], fighters[target][lost[target]]
            )
            for count, p in enumerate(wounds, 1):
                after[tuple(n + count * (f == target) for f, n in enumerate(lost))] += p / len(
                    enemies
                )
        return [*after.items(), (lost, 1 - after.total())]

    def step(lost):
        ended = Counter()
        for order, ways in orders.items():
            mass = {lost: ways / 6**4}
            for attacker in order:
                before, mass = mass, Counter()
                for state, weight in before.items():
                    for after, p in turn(state, attacker):
                        mass[after] += weight * p
            ended.update(mass)
        return ended.items()

    turn = cache(turn)
    ends, rounds = walked(
        (0,) * 4, step, lambda s: standing(s) if len({f // 2 for f in standing(s)}) == 1 else None
    )
    won = sum(p for left, p in ends.items() if left[0] < 2)
    down = [sum(p for left, p in ends.items() if pc not in left) for pc in (0, 1)]
    answer = odds.fight(party=UNEVEN[0], foe=UNEVEN[1], tactics=tactics)
    assert [
        answer.chance,
        *(pc["chance"] for pc in answer.figures["down"]),
        answer.mean_rounds,
    ] == near(won, *down, rounds)


def test_a_blow_agrees_with_icepool():
    ogre, jo = uneven("focus").fighters[2][1], uneven("focus").fighters[0][1]
    hit = (EXPLODING.highest(3) - 1).clip(0) > EXPLODING.highest(3)
    wounds = hit.if_else(3 @ (EXPLODING - 1 > 2), 0).clip(0, 2)
    assert uneven("focus").wounds(ogre, jo) == near(
        *(float(wounds.probability(count)) for count in (1, 2))
    )


@pytest.mark.parametrize("opening", [None, [2, 0]])
@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_simulated_fights_agree_with_solved_ones(tactics, opening):
    solved, sampled = (
        fight_solver.solve(uneven(tactics, opening)),
        sample(Simulator(uneven(tactics, opening)), 1, 60_000),
    )
    assert sampled.chances == pytest.approx(solved.chances, abs=2 * sampled.sampling.margin)
    assert sampled.mean_rounds == pytest.approx(solved.mean_rounds, rel=0.01)


def test_six_against_six_is_solved_to_nine_digits():
    grunts = [npc(3, defense="2d6")] * 6
    assert [odds.fight(party=grunts, foe=grunts).chance] == near(0.5249918800564731)


def test_a_seed_repeats_a_simulation():
    def ask(seed):
        return odds.fight(party=[JO] * 20, foe=[npc()] * 40, seed=seed).chance

    assert ask(1) == ask(1) != ask(2)


@pytest.mark.parametrize("chance", ["99.9%", "80%", "30%"])
def test_the_planner_finds_the_most_foes_that_leave_the_chance(chance):
    wins = [odds.fight(party=[JO] * 2, foe=[npc()], count=count).chance for count in range(1, 7)]
    expected = sum(won >= float(chance[:-1]) / 100 for won in wins)
    assert odds.plan_foes(party=[JO] * 2, foe=npc(), chance=chance).figures["count"] == expected


def test_the_planner_never_takes_unfinished_fights_for_losses():
    giant = "VCs 2d6, Attack 2d6, Defense 2d6, Health 100"
    assert odds.plan_foes(party=[giant], foe=giant, chance="40%").figures["count"] == 1
