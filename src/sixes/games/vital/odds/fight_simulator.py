"""Many fights at once, as rows of an array, on the same chances that the solver uses."""

from functools import cache

import numpy as np

from sixes.games.vital.odds.blow import damage_dealt
from sixes.games.vital.odds.fight import Fight, Fighter
from sixes.games.vital.rules.initiative import FACES
from sixes.odds.forecast import Array
from sixes.odds.sampling import Batch, Budget

_UNKNOWN, _HARMLESS = 0, -1


_MOST_LISTED = 6


def _turn_orders(faces: Array) -> Array:
    """For each turn of a round, who takes it in each fight. The low bits break ties."""
    keys = np.sort(faces << 7 | np.arange(faces.shape[1], dtype=np.int32))
    return np.ascontiguousarray((keys & 127).T, dtype=np.int8)


@cache
def _every_turn_order(fighters: int) -> Array:
    """Among a few, picking one of all the rolls is far quicker than sorting a new one."""
    return _turn_orders(np.indices((FACES,) * fighters, np.int32).reshape(fighters, -1).T)


class Simulator:
    """Each fighter is a number that stands for a `Fighter`, and a wound adds 1 to it."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.count = fight, len(fight.fighters)
        self.forms: list[Fighter | None] = []
        fresh: dict[tuple[bool, tuple[Fighter, ...]], int] = {}
        for index, forms in enumerate(fight.fighters):
            if (key := (index < fight.party, forms)) not in fresh:
                fresh[key] = len(self.forms)
                self.forms += [*forms, None]
        self.fresh = np.array([fresh[i < fight.party, s] for i, s in enumerate(fight.fighters)])
        self.fallen = np.array([form is None for form in self.forms])
        # The chance to wound is at `row[attacker] + target`, and is worked out when first met.
        ours = self.fresh[fight.party]
        theirs = len(self.forms) - ours
        self.row = np.concatenate(
            [np.arange(ours) * theirs - ours, (theirs + np.arange(theirs)) * ours]
        )
        self.wounding = np.zeros(2 * ours * theirs, np.float32)
        # The next in each fighter's line. The last stays the target, fallen, which ends the fight.
        self.behind = np.arange(1, self.count + 1)
        self.behind[[fight.party - 1, -1]] -= 1
        self._tabulate_damage()

    def _tabulate_damage(self) -> None:
        """`more[weapon, vp, k]` is the chance that a blow which wounds costs over k + 1 VPs."""
        pools = list({form.damage for form in self.forms if form})
        self.weapon = np.array([pools.index(form.damage) if form else 0 for form in self.forms])
        self.vp = np.array([form.vp if form else 0 for form in self.forms])
        self.more = np.zeros((len(pools), self.vp.max() + 1, max(pool.dice for pool in pools) - 1))
        for weapon, pool in enumerate(pools):
            for vp in range(2, self.vp.max() + 1) if pool.dice > 1 else ():
                at_least = np.cumsum(damage_dealt(pool, vp)[::-1])[::-1]
                self.more[weapon, vp, : len(at_least) - 1] = at_least[1:] / (at_least[0] or 1)

    def __call__(self, random: np.random.Generator, fights: int, budget: Budget) -> Batch:
        party = self.fight.party
        wounds, rounds = self.fought(random, np.zeros((fights, party), int), budget)
        down = self.fallen[wounds + self.fresh[:party]]
        return Batch(np.c_[~down.all(axis=1), down], rounds)

    def fought(
        self, random: np.random.Generator, wounds: Array, budget: Budget
    ) -> tuple[Array, Array]:
        """From the party's wounds in each fight, their wounds at its end, and its rounds."""
        fights, party = wounds.shape
        ending, rounds = wounds.copy(), np.zeros(fights, int)
        running, state = np.arange(fights), np.tile(self.fresh, (fights, 1))
        state[:, :party] += wounds
        # Whom each fighter's side is attacking: the party's target, then the foes'.
        fronts = np.tile([party, 0], (fights, 1))
        number, opening = 0, self.fight.opening
        while len(running) and budget.spend(len(running) * self.count, self.count):
            number += 1
            if number == 1 and opening is not None:
                order = np.tile(np.array(opening, int)[:, None], len(running))
            else:
                order = self._initiative(random, len(running))
            self._round(random, state, fronts, order, budget)
            first = np.arange(0, state.size, self.count)[:, None]
            down = self.fallen.take(state.take(fronts + first))
            if len(over := np.flatnonzero(down[:, 0] | down[:, 1])):
                ending[running[over]] = state[over, :party] - self.fresh[:party]
                rounds[running[over]] = number
                going = np.flatnonzero(~(down[:, 0] | down[:, 1]))
                running, state, fronts = running[going], state.take(going, 0), fronts.take(going, 0)
        return ending, rounds

    def _initiative(self, random: np.random.Generator, fights: int) -> Array:
        if self.count > _MOST_LISTED:
            return _turn_orders(random.integers(FACES, size=(fights, self.count), dtype=np.int32))
        orders = _every_turn_order(self.count)
        return orders.take(random.integers(orders.shape[1], size=fights), axis=1)

    def _round(
        self, random: np.random.Generator, state: Array, fronts: Array, order: Array, budget: Budget
    ) -> None:
        flat, aims = state.ravel(), fronts.ravel()
        fights = np.arange(len(state))
        first, pair = fights * self.count, fights * 2
        for attacker in order:
            side = attacker >= self.fight.party
            if self.fight.tactics == "spread":
                target = self._any_standing(random, state, side)
                budget.spend(state.size / 8)
            else:
                target = aims.take(pair + side)
            place = first + target
            striker, struck = flat.take(first + attacker), flat.take(place)
            hurt = np.flatnonzero(
                random.random(len(state), np.float32) < self._wounding(striker, struck, budget)
            )
            struck = struck.take(hurt)
            if self.more.size:
                more = self.more[self.weapon[striker[hurt]], self.vp[struck]]
                struck += (random.random((len(hurt), 1)) < more).sum(axis=1)
                budget.spend(more.size / 8, 0.3)
            struck += 1
            flat[place.take(hurt)] = struck
            felled = hurt.take(np.flatnonzero(self.fallen.take(struck)))
            if self.fight.tactics == "spread":
                onward = self._any_standing(random, state[felled], side[felled])
            else:
                onward = self.behind.take(target.take(felled))
            aims[pair.take(felled) + side.take(felled)] = onward

    def _any_standing(self, random: np.random.Generator, state: Array, side: Array) -> Array:
        """A standing enemy at random, or a fallen one if none is left."""
        enemy = (np.arange(self.count) >= self.fight.party) != side[:, None]
        weights = enemy * (2 - self.fallen[state].view(np.int8))
        return np.asarray((weights + random.random(state.shape, np.float32) * 0.9).argmax(axis=1))

    def _wounding(self, strikers: Array, struck: Array, budget: Budget) -> Array:
        places = self.row.take(strikers) + struck
        chances: Array = self.wounding.take(places)
        if chances.all():
            return chances
        unknown = chances == _UNKNOWN
        for striker, target in set(
            zip(strikers[unknown].tolist(), struck[unknown].tolist(), strict=True)
        ):
            ours, theirs = self.forms[striker], self.forms[target]
            chance = np.float32(sum(self.fight.wounds(ours, theirs)) if ours and theirs else 0)
            self.wounding[self.row[striker] + target] = chance or _HARMLESS
            budget.spend(0)
        return np.asarray(self.wounding.take(places))
