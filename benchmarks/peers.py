"""The odds questions in each peer's own idiom, and in Sixes'. Each returns floats to compare.

A function does its imports, and returns the work that is timed.
"""

import itertools
import random

GRUNT = "VCs 2d6, Attack 3d6, Damage 1d6, Defense 2d6, Health 3"
SUCCESSES = {0: 2, 1: 3, 2: 1}
TAIL = 1e-12


def exploding(library, depth):
    """A function from a count of dice to the highest of them."""
    if library == "dyce":
        from dyce import H, explode_n

        def make():
            die = explode_n(H(6), n=depth)
            return lambda count: die.order_stat_for_n_at_pos(count, count - 1)
    else:
        import icepool

        def make():
            die = icepool.d6.explode(depth=depth)
            return lambda count: die.highest(count)

    return make


def tn_table(library):
    if library == "sixes":
        from sixes.odds import table

        return lambda: table(dice="1-20", tn="2-60").figures["table"][-1]
    make = exploding(library, 10)

    def work():
        highest, rows = make(), []
        for count in range(1, 21):
            counts = dict(highest(count).items())
            tails = list(itertools.accumulate(counts.get(tn, 0) for tn in range(66, 0, -1)))
            rows.append([tails[66 - tn] / tails[-1] for tn in range(2, 61)])
        return [row[-1] for row in rows]

    return work


def opposed_table(library):
    if library == "sixes":
        from sixes.odds import table

        return lambda: table(dice="1-12", vs="1-12").figures["table"][-1]
    make = exploding(library, 8)

    def work():
        pools = list(map(make(), range(1, 13)))
        beats = (lambda a, b: a.gt(b)) if library == "dyce" else (lambda a, b: a > b)
        return [[float(beats(actor, target).mean()) for actor in pools] for target in pools][-1]

    return work


def summing(library):
    """How a peer makes a distribution from counts, adds two, and gives the counts back."""
    if library == "dicetables":
        from dicetables import AdditiveEvents

        return AdditiveEvents, lambda a, b: a.combine_by_dictionary(b), lambda a: a.get_dict()
    if library == "dyce":
        from dyce import H as Make
    else:
        from icepool import Die as Make
    return Make, lambda a, b: a + b, lambda a: dict(a.items())


def hundred_dice(library):
    if library == "sixes":
        from sixes.odds import roll

        return lambda: roll("100D", cap="none").figures["distribution"]
    if library == "dice-calc":
        from dice_calc import RV, roll

        return lambda: [p for _, p in roll(100, RV([0, 1, 2], [2, 3, 1])).get_vals_probs()]
    make, _, counts = summing(library)

    def work():
        die = make(SUCCESSES)
        pool = make({0: 1}).combine(die, 100) if library == "dicetables" else 100 @ die
        return [count / 6**100 for _, count in sorted(counts(pool).items())]

    return work


def walk(library, steps, start, going):
    """The chance of ending above, and the mean rounds, by adding a round at a time."""
    make, add, counts = summing(library)

    def work():
        step = make({0: 1})
        for die in steps:
            step = add(step, make(die))
        ways = sum(counts(step).values())
        tallies, total, above, rounds = {start: 1}, 1, 0.0, 0.0
        while tallies and (left := sum(tallies.values()) / total) > TAIL:
            rounds, total = rounds + left, total * ways
            moved = counts(add(make(tallies), step))
            above += sum(n for tally, n in moved.items() if tally >= going.stop) / total
            tallies = {tally: n for tally, n in moved.items() if tally in going}
        return [above, rounds]

    return work


def building(goal):
    def question(library):
        if library != "sixes":
            return walk(library, [SUCCESSES] * 3, 0, range(goal))
        from sixes.odds import building

        def work():
            odds = building(["3D"], goal=goal)
            assert odds.picture
            return [odds.chance, odds.mean_rounds]

        return work

    return question


def maintenance(library):
    if library != "sixes":
        drain = {-successes: ways for successes, ways in SUCCESSES.items()}
        return walk(library, [SUCCESSES] * 3 + [drain] * 2, 50, range(1, 100))
    from sixes.odds import maintenance

    def work():
        odds = maintenance(["3D"], challenge="2D", start=50, goal=100)
        return [odds.chance, odds.mean_rounds]

    return work


def fight(library):
    if library == "sixes":
        from sixes.odds import fight

        return lambda: [fight(party=[GRUNT] * 3, foe=[GRUNT] * 3).chance]
    from functools import cache

    import icepool

    def work():
        die = icepool.d6.explode(depth=8)
        attack, defense = die.highest(3), die.highest(2)

        @cache
        def wound(mine, theirs):
            hit = (attack - mine).clip(0) > (defense - theirs).clip(0)
            chance = float(hit.mean() * (die > 3 - theirs).mean())
            # Rounding keeps icepool's whole numbers short, which makes it several times faster.
            return round(chance * 2**30)

        def turn(fighter, face):
            side, place = divmod(fighter, 3)

            @cache
            def step(state):
                *lost, acted = state
                mine, theirs = lost[side] - 3 * place, lost[1 - side]
                if acted >> fighter & 1 or mine >= 3 or 9 in lost:
                    return state
                harmless = (*lost, acted | 1 << fighter)
                lost[1 - side] += 1
                ways = wound(max(0, mine), theirs % 3)
                outcomes = {harmless: 2**30 - ways, (*lost, harmless[2]): ways}
                return icepool.Die(outcomes | {state: 2**30 * (face - 1)})

            return step

        turns = [turn(fighter, face) for face in range(6, 0, -1) for fighter in range(6)]

        @cache
        def wins(party, foes):
            if 9 in (party, foes):
                return float(foes == 9)
            state = icepool.Die([(party, foes, 0)])
            for step in turns:
                state = state.map(step, star=False)
            after = state.marginals[:2].reroll([(party, foes)], depth="inf")
            return sum(n / after.denominator() * wins(*lost) for lost, n in after.items())

        return [wins(0, 0)]

    return work


def plain_fights(count):
    """The share of 3 against 3 fights that the party wins, with every die rolled in Python."""

    def die():
        total = face = int(random.random() * 6) + 1
        while face == 6:
            face = int(random.random() * 6) + 1
            total += face
        return total

    won = 0
    for _ in range(count):
        lost, front = [0] * 6, [3, 0]
        while front[0] < 6 and front[1] < 3:
            for _, fighter in sorted((int(random.random() * 6), f) for f in range(6)):
                side = fighter // 3
                if lost[fighter] < 3 and front[0] < 6 and front[1] < 3:
                    target = front[side]
                    attack = max(die(), die(), die()) - lost[fighter]
                    if (
                        attack > max(0, max(die(), die()) - lost[target])
                        and die() > 3 - lost[target]
                    ):
                        lost[target] += 1
                        front[side] += lost[target] == 3
        won += front[0] == 6
    return won / count


QUESTIONS = {
    "TN table, 1 to 20 dice, TN up to 60": (tn_table, ["dyce", "icepool"]),
    "opposed table, 12 by 12": (opposed_table, ["dyce", "icepool"]),
    "successes of 100D, no cap": (hundred_dice, ["dice-calc", "dicetables", "dyce", "icepool"]),
    "Building, 3D to 100, with its spread": (building(100), ["dicetables", "dyce", "icepool"]),
    "Building, 3D to 1,000, with its spread": (building(1000), ["dicetables", "dyce"]),
    "Maintenance, 3D against 2D, 50 to 100": (maintenance, ["dicetables", "dyce", "icepool"]),
    "fight, 3 against 3": (fight, ["icepool"]),
}
