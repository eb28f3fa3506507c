"""The forecast of an adventure's fights, chases and races, for the party as it stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast, get_args

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.book import Book, waiting_in
from sixes.adventure.forecast import FAIR, Trial, fairest, report, staged
from sixes.adventure.parts import PARTY, Cue, Scene
from sixes.engine.rehearsal import without_passing_conditions
from sixes.engine.view import View
from sixes.games.vital.odds.answers import fight_assumptions, forecast_fight
from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.fights_in_a_row import in_a_row
from sixes.games.vital.odds.forecast import forecast as forecast_in_play
from sixes.games.vital.odds.forecast_command import AskForecast
from sixes.games.vital.rules.character import Character, SimplifiedSheet
from sixes.games.vital.rules.chase import FARTHEST_START
from sixes.games.vital.rules.distances import FARTHEST, read_distance
from sixes.games.vital.rules.game import Game, Tactics
from sixes.odds.answer import Odds, rounded
from sixes.odds.forecast import Forecast
from sixes.refusal import Illegal, Refusal
from sixes.text import pick_name

# A mend asks about several fights, in the time of one.
_EFFORT = 0.15
_MOST_CHANGE = 8


def forecast(view: View[Game], book: Book, scenes: Sequence[Scene], tactics: str) -> Odds:
    game, _ = without_passing_conditions(replace(view.game, scene=None, gatherings={}))
    view = view._replace(game=game, prompts=())
    fights = _Fights(game, book, cast(Tactics, pick_name(tactics, get_args(Tactics), "tactics")))
    trials: list[Trial] = []
    for scene in scenes:
        trials += fights.trials(scene)
        trials += (_run(view, book, scene, cue) for cue in scene.cues_of("chase", "race"))
    listed = [trial for trial in trials if trial.kind == "fight"]
    assumes = f"{fight_assumptions(fights.tactics)} An ally counts in the scenes that list it."
    return report(trials, listed, fights.overall(), f"The party is as it stands now. {assumes}")


class _Fights:
    def __init__(self, game: Game, book: Book, tactics: Tactics) -> None:
        self._game, self._book, self.tactics = game, book, tactics
        self._party = [c for c in game.characters.values() if c.in_party and not c.fallen]
        self._in_order: list[Fight] = []
        self._known: dict[object, Forecast] = {}
        if not self._party:
            raise Illegal(
                "A forecast is for a party, and nobody is standing. Add a PC, or heal one."
            )

    def _sides(self, scene: Scene) -> tuple[list[Character], list[Character]]:
        waiting = {c.group or c.name: c for c in waiting_in(self._game, scene)}
        sides: dict[str, list[Character]] = {"ally": [], "foe": [], "bystander": []}
        for listed in scene.npcs:
            sheet = waiting.get(listed.name) or self._book.character(listed.name)
            if isinstance(sheet, Character) and not sheet.fallen:
                sides[listed.stance] += [replace(sheet, name=listed.name)] * listed.count
        return sides["ally"], sides["foe"]

    def _fight(self, allies: list[Character], foes: list[Character]) -> Fight:
        return Fight.between([*self._party, *allies], foes, self.tactics, self._game.rules)

    def _forecast(self, fight: Fight, effort: float = 1) -> Forecast:
        key = tuple(fight.fighters), fight.party
        if key not in self._known:
            self._known[key] = forecast_fight(fight, 0, effort)
        return self._known[key]

    def trials(self, scene: Scene) -> Iterator[Trial]:
        allies, foes = self._sides(scene)
        if not foes:
            return
        count = len(self._party) + len(allies) + len(foes)
        limits.at_most(
            count, limits.FORECAST_POOLS, f"fighters in a forecast, and {scene.name} has more"
        )
        self._in_order.append(fight := self._fight(allies, foes))
        told = self._forecast(fight)
        won, *down = told.chances
        falls = {pc.name: float(chance) for pc, chance in zip(self._party, down, strict=False)}
        likeliest = max(falls, key=falls.__getitem__)
        remark = f"{likeliest} falls {rounded(falls[likeliest])} of the time"
        if told.sampling:
            remark += f"; simulated, ±{max(0.1, 100 * told.sampling.margin):.1f} points"
        figures: dict[str, object] = {
            "down": [{"name": name, "chance": chance} for name, chance in falls.items()],
            "method": "simulated" if told.sampling else "solved",
        }
        chance = None if told.figure(won) is None else float(won)
        mend = partial(self._mend, allies, foes, float(won))
        yield Trial(scene.name, "fight", chance, remark, figures, mend)

    def _mend(self, allies: list[Character], foes: list[Character], chance: float) -> str:
        def tried(
            changes: Iterator[tuple[str, list[Character]]],
        ) -> Iterator[tuple[str, float | None]]:
            for change, others in changes:
                told = self._forecast(self._fight(allies, others), _EFFORT)
                yield (
                    change,
                    None if told.figure(told.chances[0]) is None else float(told.chances[0]),
                )

        room = limits.FORECAST_POOLS - len(self._party) - len(allies) - len(foes)
        return fairest(tried(_more(foes, room) if chance > FAIR else _less(foes)), chance)

    def overall(self) -> tuple[float | None, str]:
        if not self._in_order:
            return None, ""
        chance, down, margin = in_a_row(self._in_order, len(self._party))
        falls = ", ".join(f"{c.name} {rounded(d)}" for c, d in zip(self._party, down, strict=False))
        text = "to come through every fight in order, with no rest"
        if margin:
            text += f" (simulated, ±{100 * margin:.1f} points)"
        return chance, f"{text}. Down by the end: {falls}"


def _commonest(foes: list[Character]) -> tuple[Character, int]:
    name, count = Counter(foe.name for foe in foes).most_common(1)[0]
    return next(foe for foe in foes if foe.name == name), count


def _more(foes: list[Character], room: int) -> Iterator[tuple[str, list[Character]]]:
    """More of the commonest, or more health for one who stands alone."""
    foe, count = _commonest(foes)
    if len(foes) == 1 and isinstance(foe.sheet, SimplifiedSheet):
        healths = range(foe.vp + 1, min(limits.HEALTH, foe.vp + 2 * _MOST_CHANGE) + 1, 2)
        yield from (_with_health(foe, foe.sheet, health) for health in healths)
        return
    step, place = max(1, count // 4), foes.index(foe)
    for more in range(step, min(room, step * _MOST_CHANGE) + 1, step):
        yield f"{foe.name} ×{count + more}", [*foes[:place], *[foe] * more, *foes[place:]]


def _less(foes: list[Character]) -> Iterator[tuple[str, list[Character]]]:
    """Fewer of the commonest, and then less health for whoever is left alone."""
    foe, count = _commonest(foes)
    place, others = foes.index(foe), [other for other in foes if other.name != foe.name]
    for left in range(count - 1, -1 if others else 0, -max(1, count // _MOST_CHANGE)):
        change = f"{foe.name} ×{left}" if left else f"no {foe.name}"
        yield change, [*others[:place], *[foe] * left, *others[place:]]
    if not others and isinstance(foe.sheet, SimplifiedSheet):
        healths = range(foe.vp - 1, 0, -max(1, foe.vp // _MOST_CHANGE))
        yield from (_with_health(foe, foe.sheet, health) for health in healths)


def _with_health(
    foe: Character, sheet: SimplifiedSheet, health: int
) -> tuple[str, list[Character]]:
    changed = replace(foe, sheet=replace(sheet, health=health), lost=())
    return f"one {foe.name} of Health {health}", [changed]


def _run(view: View[Game], book: Book, scene: Scene, cue: Cue) -> Trial:
    """A chase or a race, with the chance that it goes the party's way."""

    def chance_with(cue: Cue) -> float | None:
        table = cast(View[Game], staged(view, book, scene, [cue]))
        odds = forecast_in_play(table, AskForecast(seed=0))
        if cue.kind == "chase":
            fleeing = PARTY in cue.names("fleeing")
            return 1 - odds.chance if fleeing and odds.chance is not None else odds.chance
        racers = (table.game.characters[member.id] for member in table.game.standing("racer"))
        ours = [c for racer, c in zip(racers, odds.chances, strict=True) if not racer.npc]
        return None if None in ours or not cue.npcs else min(1.0, sum(filter(None, ours)))

    try:
        chance = chance_with(cue)
    except Refusal as refusal:
        return Trial(scene.name, cue.kind, None, refusal.cause)
    remark = "that one of the party is first" if cue.kind == "race" else "to catch up"
    remark = "to get away" if PARTY in cue.names("fleeing") and cue.kind == "chase" else remark

    def mend() -> str:
        tries = (
            (change, chance_with(other)) for change, other in _moved(cue, (chance or 0) < FAIR)
        )
        return fairest(tries, chance or 0)

    return Trial(scene.name, cue.kind, chance, remark if chance is not None else "", mend=mend)


def _moved(cue: Cue, easier: bool) -> Iterator[tuple[str, Cue]]:
    """The same with the party's start moved, or else that of whoever chases them."""
    placed = dict(map(read_distance, cue.names("running")))
    movers = [PARTY] if PARTY in placed else list(placed)
    farthest = FARTHEST if cue.kind == "race" else FARTHEST_START
    start = placed[movers[0]] or cue.number("distance") or (FARTHEST if cue.kind == "race" else 3)
    nearer = easier == (PARTY in placed)
    for distance in range(start - 1, 0, -1) if nearer else range(start + 1, farthest + 1):
        at = placed | dict.fromkeys(movers, distance)
        running = tuple(f"{name}@{far}" if far else name for name, far in at.items())
        whom = "the party" if PARTY in placed else "the chasers"
        yield f"{whom} at distance {distance}", replace(cue, terms=cue.terms | {"running": running})
