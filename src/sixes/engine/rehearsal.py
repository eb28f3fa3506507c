"""Trying a command out on one seat's view, to tell its odds before it is given.

The rolls and prompts of a rehearsal show the pools that play would use, with every effect counted.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, cast

from msgspec.structs import asdict, replace

from sixes import limits
from sixes.dice import Dice
from sixes.engine.character import Character
from sixes.engine.command import Command, Rolling
from sixes.engine.effects import NO_EFFECT
from sixes.engine.game import AnyGame, Event
from sixes.engine.view import View
from sixes.odds.answer import Odds, percent
from sixes.refusal import Forbidden, Illegal
from sixes.text import listed

G = TypeVar("G", bound=AnyGame)


class _SureDice(Dice):
    """They pass whatever can be passed, so that a rehearsal reaches the second roll."""

    def plain(self, count: int, what: str = "") -> tuple[int, ...]:
        return (6,) * count

    def exploding(self, count: int, what: str = "") -> tuple[int, ...]:
        return (10**6,) * count


def rehearse(view: View[G], command: Command) -> tuple[G, list[Event]]:
    """The game afterwards, and the events. Every prompt is left open."""
    given = asdict(command)
    for name, field in command.fields().items():
        if field.about.holds == "character" and given[name]:
            named = view.characters(given[name] if field.many else [given[name]])
            if any(character.veiled for character in named):
                raise Forbidden(
                    "Against a masked NPC there is no chance to show. Roll, and find out."
                )
    if isinstance(command, Rolling):
        command = replace(command, dice="", all=False, audience="public")
    waiting = {key: replace(seat, rolls="real") for key, seat in view.seats.items()}
    last_id = max(view.game.characters, default=0)
    play = view.system.decide(view.game, command, _SureDice(), view.seat, waiting, last_id)
    return cast(G, play.game), play.events


def together(each: Iterable[Odds]) -> Odds:
    answers = list(each)
    if not answers:
        raise Illegal("That has no chance to tell: nothing is rolled against anything.")
    if len(answers) == 1:
        return answers[0]
    lines = [line for odds in answers for line in odds.lines]
    return Odds(lines, {"each": [odds.figures for odds in answers]})


def check_known(characters: Sequence[Character], hidden: bool = False) -> None:
    """A forecast would give away whatever went into it."""
    limits.at_most(len(characters), limits.FORECAST_POOLS, "characters in a forecast")
    if hidden or any(character.veiled for character in characters):
        raise Forbidden("Some of this is the GM's secret, so there is no forecast to show.")


def without_passing_conditions(game: G) -> tuple[G, list[str]]:
    """The game as a forecast takes it, and the names of the conditions that it leaves out."""
    passing: dict[str, None] = {}
    for character in game.characters.values():
        if ending := [c for c in character.conditions if c.runs_out and c.effect != NO_EFFECT]:
            passing |= dict.fromkeys(condition.name for condition in ending)
            lasting = tuple(c for c in character.conditions if c not in ending)
            game = game.put(replace(character, conditions=lasting))
    return game, list(passing)


def minding_conditions(view: View[G], forecast: Callable[[View[G]], Odds]) -> Odds:
    """A forecast without the conditions that will run out, which says what they could change."""
    view = view._replace(game=replace(view.game, prompts=view.prompts))
    game, passing = without_passing_conditions(view.game)
    odds = forecast(view._replace(game=game))
    if passing:
        odds.assumes += f" What will run out is left out: {listed(passing, 'and', 8)}."
        if (chance := forecast(view).figures.get("chance")) is not None:
            odds.figures["chance_if_lasting"] = chance
            odds.assumes += f" If that lasted, the chance would be {percent(chance)}."
    return odds
