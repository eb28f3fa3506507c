"""The odds of a command before it is given, from what one seat may see.

The command is rehearsed on that seat's view and then dropped. Its rolls and prompts show the
pools that play would use, with wounds, armor and Advantage counted.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sixes.dice import Dice
from sixes.engine.command import Command
from sixes.engine.play import Play
from sixes.odds import exploding, rolls, successes
from sixes.odds.answer import ALWAYS, Chance, Odds, headline, percent
from sixes.odds.combat import damage_dealt
from sixes.odds.successes import Then
from sixes.pools.vangogh import Pool as VanGoghPool
from sixes.pools.vangogh import Stakes
from sixes.pools.vital import Pool
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Who
from sixes.table.view import View
from sixes.vangogh import detailed, simple
from sixes.vangogh import rolls as vangogh
from sixes.vital import actions, attack
from sixes.vital.character import Character


class _Sixes(Dice):
    """Dice that pass whatever can be passed, so that the rehearsal reaches the second roll."""

    def plain(self, count: int, what: str = "") -> tuple[int, ...]:
        return (6,) * count

    def exploding(self, count: int, what: str = "") -> tuple[int, ...]:
        return (10**6,) * count


def preview(view: View, command: Command) -> Odds:
    game = replace(view.game, scene=None) if view.system.key == "vital" else view.game
    named = [getattr(command, field, "") for field in ("target", "against", "then_who")]
    others = view.characters([*filter(None, named), *getattr(command, "targets", ())])
    if any(character.veiled for character in others):
        raise Forbidden("Against a masked NPC there is no chance to show. Roll, and find out.")
    waiting = {key: replace(seat, rolls="real") for key, seat in view.seats.items()}
    command = replace(command, dice="", all=False, audience="public")
    play = view.system.decide(
        game, command, _Sixes(), view.seat, waiting, max(game.characters, default=0)
    )
    answers = list(_vital(play) if view.system.key == "vital" else _vangogh(play, command))
    if not answers:
        raise Illegal("That has no chance to tell: nothing is rolled against anything.")
    if len(answers) == 1:
        return answers[0]
    return Odds(
        [line for odds in answers for line in odds.lines],
        {"each": [odds.figures for odds in answers]},
    )


def wounding(hit: Chance, damage: Pool, target: Character) -> list[float]:
    """The chance that a blow costs 1, 2 ... VPs."""
    return [hit * chance for chance in damage_dealt(damage, target.vp)] if target.vp else []


def _blow(attacker: Who | None, hit: Chance, damage: Pool, target: Character) -> Odds:
    wounds = wounding(hit, damage, target)
    felled = wounds[-1] if len(wounds) == target.vp > 0 else 0.0
    who: Line = (attacker, " hits ") if attacker else ("the hazard hits ",)
    fell = f", {percent(felled)} to put them out of action" if felled else ""
    line = (*headline(hit, "that "), *who, target.who, f", {percent(sum(wounds))} to wound{fell}")
    return Odds(
        [line],
        {"target": target.name, "chance": hit, "wound": sum(wounds), "out_of_action": felled},
    )


def _vital(play: Play[Any, Any]) -> Iterator[Odds]:
    characters, acting = play.game.characters, None
    for event in play.events:
        match event:
            case actions.Checked(throw=made):
                yield rolls.of_pool(made.roll.pool, made.roll.tn)
            case actions.Opposed(throw=made) | attack.Attacked(throw=made):
                acting = made
            case actions.React() if acting:
                for option in event.options(play.game):
                    assert isinstance(option.pool, Pool)
                    yield rolls.of_opposed(acting.roll.pool, option.pool, acting.roll.tn)
            case attack.Defend():
                defense = characters[event.who].pool("defense").plus(event.modifier)
                hit = (
                    exploding.beats(acting.roll.pool, defense)
                    if acting
                    else exploding.misses(defense, event.tn or 0)
                )
                yield _blow(
                    acting.who if acting else None, hit, event.damage, characters[event.who]
                )
            case attack.RollDamage():
                yield _blow(
                    acting.who if acting else None, ALWAYS, event.damage, characters[event.target]
                )


def _vangogh(play: Play[Any, Any], command: Command) -> Iterator[Odds]:
    for event, following in zip(play.events, [*play.events[1:], None], strict=True):
        if isinstance(event, simple.RollSimple):
            yield _simple(play, event)
        elif isinstance(event, vangogh.Checked):
            pool, stakes = event.throw.roll.pool, event.throw.roll.stakes
            stakes = stakes._replace(free_wagers=stakes.free_wagers - (pool.dice - pool.rolled))
            then = None
            if isinstance(following, detailed.Resolve | detailed.RollDamage):
                dice = vangogh.dice_of(play.game.characters[following.who], following.traits[0])
                second = Stakes(following.difficulty, following.wager)
                then = Then(play.game.pool(dice), second, getattr(command, "assist", False))
            yield (
                rolls.of_successes(pool, stakes)
                if stakes.difficulty is None
                else rolls.of_wager(pool, stakes, then)
            )


def _simple(play: Play[Any, Any], prompt: simple.RollSimple) -> Odds:
    pool = prompt.options(play.game)[0].pool
    assert isinstance(pool, VanGoghPool)
    chances = [successes.succeeds(pool, Stakes(needed)) for needed, _ in prompt.ladder]
    lines = [
        headline(c, f"that {pool} reaches {n}: {outcome}")
        for c, (n, outcome) in zip(chances, prompt.ladder, strict=True)
    ]
    return Odds(lines, {"chance": chances[-1], "chances": chances})
