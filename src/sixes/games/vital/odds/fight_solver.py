"""Solving a fight exactly.

A round needs no list of turn orders. Counting down from 6, a fighter who has not yet acted shows
`v` with chance `1/v`, so a moment in a fight is the wounds, the count, and who has acted.

Wounds only grow, so mass flows one way through them. States with the same fighters standing and
the same total of wounds cannot reach one another, and are swept together as one `_Layer`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

import numpy as np

from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.rules.initiative import FACES
from sixes.odds import progress
from sixes.odds.forecast import Floats, Forecast, chance_of

Wounds: TypeAlias = tuple[int, ...]
Key: TypeAlias = tuple[int, tuple[int, ...]]
"""A layer's total of wounds, and who stands in it."""

CELLS = 4.5e7
_CELLS_PER_BLOW = 150
_CELLS_PER_STEP = 1_000


class _Layer:
    def __init__(self, standing: tuple[int, ...]) -> None:
        self.standing = standing
        self.states: dict[Wounds, int] = {}
        self.blows: dict[tuple[int, Key], list[tuple[int, int, float]]] = defaultdict(list)
        """By attacker and the layer that it leads to: the state here, the one there, the chance."""
        self._flow: Floats | None = None

    @property
    def flow(self) -> Floats:
        """Mass by the moment in the round, the set who have acted (as bits), and the state."""
        if self._flow is None:
            count = len(self.standing)
            self._flow = np.zeros((FACES * count + 1, 2**count, len(self.states)))
        return self._flow


class _Solver:
    def __init__(self, fight: Fight, cells: float, followed: int = 0) -> None:
        """The wounds of the first `followed` fighters are told apart at the end."""
        self.fight, self.cells_left, self.followed = fight, cells, followed
        self.endings: dict[Key, dict[Wounds, int]] = defaultdict(dict)
        self.layers: dict[Key, _Layer] = {}
        self.keys: dict[Wounds, Key] = {}
        self.ended: dict[Key, Floats] = {}
        self.rounds = 0.0

    def standing(self, wounds: Wounds) -> tuple[int, ...]:
        fighters = self.fight.fighters
        return tuple(index for index, lost in enumerate(wounds) if lost < len(fighters[index]))

    def over(self, standing: tuple[int, ...]) -> bool:
        return standing[0] >= self.fight.party or standing[-1] < self.fight.party

    def attacks(
        self, wounds: Wounds, standing: tuple[int, ...], attacker: int
    ) -> Iterator[tuple[Wounds, float]]:
        fighters, party = self.fight.fighters, self.fight.party
        enemies = [other for other in standing if (other < party) != (attacker < party)]
        targets = enemies if self.fight.tactics == "spread" else enemies[:1]
        for target in targets:
            chances = self.fight.wounds(
                fighters[attacker][wounds[attacker]], fighters[target][wounds[target]]
            )
            self.cells_left -= _CELLS_PER_BLOW * (len(chances) + 1)
            for lost, chance in enumerate(chances, wounds[target] + 1):
                if chance:
                    yield (*wounds[:target], lost, *wounds[target + 1 :]), chance / len(targets)

    def opening(self) -> dict[Wounds, float]:
        """Where the fight stands once the round that is under way has been played out."""
        states = {(0,) * len(self.fight.fighters): 1.0}
        for attacker in self.fight.opening or ():
            for wounds, mass in list(states.items()):
                standing = self.standing(wounds)
                if attacker in standing and not self.over(standing) and self.cells_left > 0:
                    for after, chance in self.attacks(wounds, standing, attacker):
                        states[after] = states.get(after, 0) + mass * chance
                        states[wounds] -= mass * chance
        return states

    def place(self, wounds: Wounds, queue: list[Wounds]) -> tuple[Key, int]:
        if (key := self.keys.get(wounds)) is None:
            standing = self.standing(wounds)
            key = self.keys[wounds] = sum(wounds), standing
            if not self.over(standing):
                if key not in self.layers:
                    self.layers[key] = _Layer(standing)
                    self.cells_left -= _CELLS_PER_STEP * FACES * len(standing)
                states = self.layers[key].states
                states[wounds] = len(states)
                self.cells_left -= FACES * len(standing) * 2 ** len(standing)
                queue.append(wounds)
        if key in self.layers:
            return key, self.layers[key].states[wounds]
        endings = self.endings[key]
        return key, endings.setdefault(wounds[: self.followed], len(endings))

    def explore(self, starts: dict[Wounds, float]) -> bool:
        """Find every state, unless there are too many."""
        queue: list[Wounds] = []
        for wounds in starts:
            self.place(wounds, queue)
        for wounds in queue:
            if self.cells_left < 0:
                return False
            layer = self.layers[self.keys[wounds]]
            for bit, attacker in enumerate(layer.standing):
                for after, chance in self.attacks(wounds, layer.standing, attacker):
                    key, there = self.place(after, queue)
                    layer.blows[bit, key].append((layer.states[wounds], there, chance))
        return self.cells_left > 0

    def sweep(self, layer: _Layer) -> None:
        flow, count, states = layer.flow, len(layer.standing), len(layer.states)
        wounding, moves = np.zeros((count, states)), {}
        for (bit, key), blows in layer.blows.items():
            move = moves[bit, key] = np.zeros(
                (states, len(self.layers[key].states if key in self.layers else self.endings[key]))
            )
            for here, there, chance in blows:
                move[here, there] += chance
            wounding[bit] += move.sum(axis=1)
        wounding = np.minimum(wounding, 1)
        harmless = 1 - wounding
        self._begin_rounds(flow, wounding)
        moment = 0
        for face in range(FACES, 0, -1):
            stays = harmless / face
            for bit in range(count):
                now, then = flow[moment : moment + 2].reshape(2, -1, 2, 1 << bit, states)
                then[:, 1] += now[:, 1] + now[:, 0] * stays[bit]
                then[:, 0] += now[:, 0] * (1 - 1 / face)
                moment += 1
        for (bit, key), move in moves.items():
            self._pass_on(layer, bit, key, move)

    def _begin_rounds(self, flow: Floats, wounding: Floats) -> None:
        """Mass that sees a round out unharmed begins another, again and again until a wound."""
        unharmed = flow.sum(axis=0)
        for chance in wounding[::-1]:
            waiting, acted = unharmed.reshape(2, -1, len(chance))
            unharmed = waiting * (1 - chance) + acted
        eventful = -np.expm1(np.log1p(-wounding).sum(axis=0))
        begun = np.where(unharmed[0] > 0, unharmed[0] / eventful, 0)
        self.rounds += begun.sum()
        flow[0, 0] = np.where(np.isfinite(begun), begun, 0)

    def _pass_on(self, layer: _Layer, bit: int, key: Key, move: Floats) -> None:
        count, states = len(layer.standing), len(layer.states)
        waiting = layer.flow[bit:-1:count].reshape(FACES, -1, 2, 1 << bit, states)[:, :, 0]
        faces = np.arange(FACES, 0, -1)[:, None, None]
        wounded = (waiting.reshape(-1, states) @ move).reshape(FACES, 1 << (count - 1), -1) / faces
        if key not in self.layers:
            self.ended[key] += wounded.sum(axis=(0, 1))
            return
        onward, attacker = self.layers[key], layer.standing[bit]
        others = [fighter for fighter in layer.standing if fighter != attacker]
        for fallen, fighter in enumerate(others):
            if fighter not in onward.standing:
                wounded = wounded.reshape(FACES, -1, 2, 1 << fallen, len(onward.states)).sum(axis=2)
        bit = onward.standing.index(attacker)
        after = onward.flow[bit + 1 :: len(onward.standing)]
        shape = FACES, -1, 1 << bit, len(onward.states)
        after.reshape(FACES, -1, 2, *shape[2:])[:, :, 1] += wounded.reshape(shape)

    def play_out(self, starts: dict[Wounds, float]) -> bool:
        """False if the fight is too large."""
        if not self.explore(starts):
            return False
        self.ended = {key: np.zeros(len(endings)) for key, endings in self.endings.items()}
        for wounds, mass in starts.items():
            key, place = self.place(wounds, [])
            if layer := self.layers.get(key):
                layer.flow[-1, -1, place] += max(0.0, mass)
            else:
                self.ended[key][place] += mass
        order = sorted(self.layers)
        with np.errstate(all="ignore"):
            for done, key in enumerate(order):
                self.sweep(self.layers[key])
                del self.layers[key]
                progress.report(done / len(order))
        return True


def solve(fight: Fight, cells: float = CELLS) -> Forecast | None:
    """The chance that the party wins, then that each of it goes down. None if too large."""
    solver = _Solver(fight, cells)
    if not solver.play_out(solver.opening()):
        return None
    ends = [(standing, mass.sum()) for (_, standing), mass in solver.ended.items()]
    won = sum(mass for standing, mass in ends if standing[0] < fight.party)
    down = [sum(mass for standing, mass in ends if pc not in standing) for pc in range(fight.party)]
    return Forecast(
        list(map(chance_of, [won, *down])), float(solver.rounds) + (fight.opening is not None)
    )


def wounds_after(
    fight: Fight, before: Mapping[Wounds, float], cells: float = CELLS
) -> dict[Wounds, float] | None:
    """From the chance of each set of wounds on the first fighters, the same once the fight ends."""
    followed = len(next(iter(before)))
    solver, unhurt = _Solver(fight, cells, followed), (0,) * (len(fight.fighters) - followed)
    if not solver.play_out({wounds + unhurt: mass for wounds, mass in before.items()}):
        return None
    after: dict[Wounds, float] = defaultdict(float)
    for key, endings in solver.endings.items():
        for wounds, place in endings.items():
            after[wounds] += float(solver.ended[key][place])
    return after
