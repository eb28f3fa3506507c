"""The odds of a check, an opposed action, an attack or a hazard before it is made."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.engine.rehearsal import rehearse, together
from sixes.engine.view import View
from sixes.games.vital.odds import exploding, rolls
from sixes.games.vital.odds.blow import Blow, blow, mixed
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.attack import Attacked, GapSought
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.defense import Defend, RollDamage
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.opposed import Opposed, React
from sixes.games.vital.rules.rolls import Throw
from sixes.games.vital.rules.unopposed import Checked
from sixes.odds.answer import Odds, headline, percent
from sixes.story import Line


def preview(view: View[Game], command: Command) -> Odds:
    # Whose turn it is does not change a chance.
    return together(_each(*rehearse(view._replace(game=replace(view.game, scene=None)), command)))


def _each(game: Game, events: list[Event]) -> Iterator[Odds]:
    acting, intelligence = None, None
    for event in events:
        match event:
            case Checked(throw=made):
                yield rolls.of_pool(made.roll.pool, made.roll.tn)
            case GapSought(throw=made):
                intelligence = made.roll.pool
            case Opposed(throw=made) | Attacked(throw=made):
                acting = made
            case React() if acting:
                for trait in event.traits:
                    reaction = event.pool(game, trait)
                    yield rolls.of_opposed(acting.roll.pool, reaction, acting.roll.tn, game.rules)
            case Defend():
                attack = acting.roll.pool if acting else event.tn or 0
                chances = _against(game, event, attack, intelligence)
                yield _told(acting, game.characters[event.who], chances)
            case RollDamage():
                target = game.characters[event.target]
                yield _told(acting, target, blow(0, None, event.damage, target.vp, game.rules))


def _against(game: Game, defend: Defend, attack: Pool | int, intelligence: Pool | None) -> Blow:
    """In a backstab, each result of the Intelligence roll leaves another defense."""
    target = game.characters[defend.who]

    def after(gap: int) -> Blow:
        defense = replace(defend, backstab=gap).pool(game, "defense")
        return blow(attack, defense, defend.damage, target.vp, game.rules)

    if intelligence is None:
        return after(0)
    reaching = [*(exploding.meets(intelligence, gap) for gap in range(target.armor + 1)), 0.0]
    return mixed([(a - b, after(gap)) for gap, (a, b) in enumerate(pairwise(reaching))])


def _told(attack: Throw | None, target: Character, chances: Blow) -> Odds:
    who: Line = (attack.who, " hits ") if attack else ("the hazard hits ",)
    fells = f", {percent(chances.fells)} to put them out of action" if chances.fells else ""
    harm = f", {percent(chances.wound)} to wound{fells}"
    if target.out_of_action:
        harm = ", who is out of action already"
    figures = {
        "target": target.name,
        "chance": chances.hit,
        "wound": chances.wound,
        "out_of_action": chances.fells,
    }
    return Odds([(*headline(chances.hit, "that "), *who, target.who, harm)], figures)
