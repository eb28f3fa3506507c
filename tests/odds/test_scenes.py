import json
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import icepool
import numpy as np
import pytest

from sixes import odds
from sixes.odds import combat_solver, contest, extended, progress, pursuit
from sixes.odds.combat import Fight, blow
from sixes.odds.combat_simulator import Simulator
from sixes.odds.sampling import sample
from sixes.vital.sheet import read_character

from terminal import SHEETS, Terminal

JO = (SHEETS / "jo.toml").read_text()
DIE = icepool.Die({0: 2, 1: 3, 2: 1})
EXPLODING = icepool.d6.explode(depth=14)


def npc(health=2, attack="3d6", damage="1d6", defense="1d6"):
    return f"VCs 1d6, Attack {attack}, Damage {damage}, Defense {defense}, Health {health}"


def walked(start, step, ending):
    """The slow twin of every chain: push all the mass along, a round at a time."""
    step = cache(step)
    mass, ends, rounds = {start: 1.0}, Counter(), 0.0
    while sum(mass.values()) > 1e-13:
        rounds += sum(mass.values())
        following = defaultdict(float)
        for state, weight in mass.items():
            for after, chance in step(state):
                (following if ending(after) is None else ends)[
                    after if ending(after) is None else ending(after)
                ] += weight * chance
        mass = following
    return ends, rounds


def rolls(*dice):
    joint = icepool.tupleize(*dice)
    return [(faces, count / joint.denominator()) for faces, count in joint.items()]


def near(*values):
    return pytest.approx(list(values), rel=1e-9)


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
    fighters = uneven(tactics).fighters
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
            for count, p in enumerate(
                blow(fighters[attacker][lost[attacker]], fighters[target][lost[target]]), 1
            ):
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
    assert blow(ogre, jo) == near(*(float(wounds.probability(count)) for count in (1, 2)))


@pytest.mark.parametrize("opening", [None, [2, 0]])
@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_simulated_fights_agree_with_solved_ones(tactics, opening):
    solved, sampled = (
        combat_solver.solve(uneven(tactics, opening)),
        sample(Simulator(uneven(tactics, opening)), 1, 60_000),
    )
    assert sampled.chances == pytest.approx(solved.chances, abs=2 * sampled.sampling.margin)
    assert sampled.mean_rounds == pytest.approx(solved.mean_rounds, rel=0.01)


@pytest.mark.parametrize(
    ("module", "bound", "ask"),
    [
        (
            pursuit,
            "_MOST_CHASERS_SOLVED",
            lambda: odds.chase(["2d6@4", "1d6@2"], target=["3d6"], seed=1),
        ),
        (
            pursuit,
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


def test_six_against_six_is_solved_to_nine_digits():
    grunts = [npc(3, defense="2d6")] * 6
    assert [odds.fight(party=grunts, foe=grunts).chance] == near(0.5249918800564731)


def test_a_seed_repeats_a_simulation():
    def ask(seed):
        return odds.fight(party=[JO] * 20, foe=[npc()] * 40, seed=seed).chance

    assert ask(1) == ask(1) != ask(2)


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


@pytest.mark.parametrize("chance", ["99.9%", "80%", "30%"])
def test_the_planner_finds_the_most_foes_that_leave_the_chance(chance):
    wins = [odds.fight(party=[JO] * 2, foe=[npc()], count=count).chance for count in range(1, 7)]
    expected = sum(won >= float(chance[:-1]) / 100 for won in wins)
    assert odds.plan_foes(party=[JO] * 2, foe=npc(), chance=chance).figures["count"] == expected


def test_the_planner_never_takes_unfinished_fights_for_losses():
    giant = "VCs 2d6, Attack 2d6, Defense 2d6, Health 100"
    assert odds.plan_foes(party=[giant], foe=giant, chance="40%").figures["count"] == 1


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
