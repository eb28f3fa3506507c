"""The forecast of an adventure's challenges, for the party as it stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import cast

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.book import Book
from sixes.adventure.forecast import FAIR, Trial, fairest, report, staged
from sixes.adventure.parts import Cue, Scene
from sixes.engine.naming import bare
from sixes.engine.rehearsal import without_passing_conditions
from sixes.engine.view import View
from sixes.games.vangogh.cues import LABELS, THE_PARTY
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.odds.forecast import forecast as forecast_in_play
from sixes.games.vangogh.odds.forecast_command import AskForecast
from sixes.games.vangogh.odds.preview import preview
from sixes.games.vangogh.pool import Stakes
from sixes.games.vangogh.rules.challenges import HIGHEST_RATING, Opposed
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.detailed import Attack
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.simple import RollSimple
from sixes.odds.answer import Odds, amount, spread_of
from sixes.refusal import Illegal, Refusal
from sixes.text import counted, fold

_ASSUMES = (
    "Each rolls their best trait of those named, and whoever is best makes a Simple roll or a"
    " repair. Nobody wagers, or spends Advantage or a Drama Point. What a blow does is the GM's"
    " call, so a fight has no chance of its own."
)


def forecast(view: View[Game], book: Book, scenes: Sequence[Scene], tactics: str) -> Odds:
    game, _ = without_passing_conditions(
        replace(view.game, challenges={}, interval=None, fight=None)
    )
    view = view._replace(game=game, prompts=())
    if not any(c.in_party and not c.fallen for c in game.characters.values()):
        raise Illegal("A forecast is for a party, and nobody is standing. Add a PC, or heal one.")
    trials: list[Trial] = []
    listed: list[Trial] = []
    for scene in scenes:
        own = [*_fight(view, book, scene), *(_trial(view, book, scene, c) for c in _linked(scene))]
        trials += own
        listed += [Trial(scene.name, "scene", _all_of(own))] if own else []
    return report(trials, listed, (_all_of(trials), "to win every challenge."), _ASSUMES)


def _all_of(trials: Sequence[Trial]) -> float | None:
    chances = [trial.chance for trial in trials if trial.chance is not None]
    return prod(chances) if chances else None


def _fight(view: View[Game], book: Book, scene: Scene) -> Iterator[Trial]:
    foes = tuple(
        replace(n, count=1) for n in scene.npcs if n.stance == "foe" and book.character(n.name)
    )
    if not foes:
        return
    # Only these are on stage, so that each is found by its kind.
    party = {key: c for key, c in view.game.characters.items() if c.in_party and not c.fallen}
    alone = view._replace(game=replace(view.game, characters=party))
    table = cast(View[Game], staged(alone, book, scene, [Cue(kind="npcs", label="", npcs=foes)]))
    npcs = [c for c in table.game.characters.values() if c.npc]
    ours, theirs = (
        _blows(table, list(party.values()), npcs),
        _blows(table, npcs, list(party.values())),
    )
    told = [f"the party's blows tell {spread_of(ours)}"] if ours else []
    told += [f"the foes' {spread_of(theirs)}"] if theirs else []
    yield Trial(scene.name, "fight", None, ", ".join(told))


def _blows(view: View[Game], attackers: list[Character], targets: list[Character]) -> list[float]:
    """The chance that each attack both hits and beats Toughness, where it can be made."""
    chances = []
    for attacker, target in product(attackers, targets):
        with suppress(Refusal):
            chances.append(
                preview(view, Attack(who=attacker.name, targets=(target.name,))).chance or 0
            )
    return chances


def _linked(scene: Scene) -> Iterator[list[Cue]]:
    """Each challenge, with those that wear it down."""
    cues = scene.cues_of(*map(str.lower, LABELS))
    for cue in cues:
        if "wears_down" not in cue.terms:
            name = fold(bare(str(cue.terms["name"])))
            yield [
                cue,
                *(c for c in cues if fold(bare(str(c.terms.get("wears_down", "")))) == name),
            ]


def _trial(view: View[Game], book: Book, scene: Scene, cues: list[Cue]) -> Trial:
    first, *repairs = cues

    def tried(cue: Cue) -> tuple[float | None, str]:
        return _chance(cast(View[Game], staged(view, book, scene, [cue, *repairs])), cue)

    kind = f"{first.kind.title()} challenge"
    try:
        chance, remark = tried(first)
    except Refusal as refusal:
        return Trial(scene.name, kind, None, refusal.cause)

    def mend() -> str:
        changes = _changed(first, easier=(chance or 0) < FAIR)
        return fairest(((change, tried(cue)[0]) for change, cue in changes), chance or 0)

    return Trial(scene.name, kind, chance, remark, mend=mend)


def _chance(view: View[Game], cue: Cue) -> tuple[float | None, str]:
    game = view.game
    if cue.kind == "simple":
        (roll,) = (prompt for prompt in view.prompts if isinstance(prompt, RollSimple))
        pool, least = roll.pool(game, roll.traits[0]), roll.ladder[-1][0]
        chance = float(successes.succeeds(pool, Stakes(least)))
        return chance, f"that {game.who(roll.who).name} gets {least} or more"
    challenge = next(iter(game.challenges.values()))
    odds = forecast_in_play(view, AskForecast(against=(challenge.name,), seed=0))
    length = f"{amount(odds.mean_rounds)} intervals on average" if odds.mean_rounds else ""
    if isinstance(challenge, Opposed):
        return odds.chances[[side.name for side in challenge.sides].index(THE_PARTY)], length
    if cue.kind == "maintenance":
        endless = "goal" not in cue.terms and len(game.challenges) == 1
        return (None, "with no goal and no repair") if endless else (odds.chance, length)
    if not (within := cue.number("within")):
        return None, length
    return odds.chance, f"within {counted(within, 'interval')}"


def _changed(cue: Cue, easier: bool) -> Iterator[tuple[str, Cue]]:
    """The same with one figure moved, further and further."""
    sign = -1 if easier else 1
    if cue.kind == "building":
        term, words, step = "goal", "a goal of {}", max(1, cue.number("goal") // 8)
        bounds = range(cue.number("start") + 1, limits.BUILDING_GOAL + 1)
    elif "dice" in cue.terms:
        most = HIGHEST_RATING if cue.kind == "maintenance" else limits.DICE
        term, words, step, bounds = "dice", "{}D against the party", 1, range(1, most + 1)
    elif cue.kind == "opposed":
        goal = cue.number("goal") or 5
        term, words, step, bounds = (
            "lead",
            "a lead of {:+} for the party",
            -1,
            range(1 - goal, goal),
        )
    else:
        return
    for steps in range(1, 7):
        if (value := cue.number(term) + sign * step * steps) in bounds:
            yield words.format(value), replace(cue, terms=cue.terms | {term: value})
