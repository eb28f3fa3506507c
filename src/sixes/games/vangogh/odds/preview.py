"""The odds of a check, a Detailed challenge or a Simple one before it is made."""

from collections.abc import Iterator

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.engine.rehearsal import rehearse, together
from sixes.engine.view import View
from sixes.games.vangogh.odds import rolls, successes
from sixes.games.vangogh.odds.successes import Then
from sixes.games.vangogh.pool import Stakes
from sixes.games.vangogh.rules.detailed import Detailed, Resolve, RollDamage
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.rolls import Checked
from sixes.games.vangogh.rules.simple import RollSimple
from sixes.odds.answer import Odds, headline


def preview(view: View[Game], command: Command) -> Odds:
    assist = isinstance(command, Detailed) and command.assist
    return together(_each(*rehearse(view, command), assist))


def _each(game: Game, events: list[Event], assist: bool) -> Iterator[Odds]:
    for event, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(event, RollSimple):
            yield _simple(game, event)
        elif isinstance(event, Checked):
            pool, stakes = event.throw.roll.pool, event.throw.roll.stakes
            stakes = stakes._replace(free_wagers=stakes.free_wagers - (pool.dice - pool.rolled))
            then = None
            if isinstance(following, Resolve | RollDamage):
                second = game.pool_of(following.who, following.traits[0])
                then = Then(second, Stakes(following.difficulty, following.wager), assist)
            if stakes.difficulty is None:
                yield rolls.of_successes(pool, stakes)
            else:
                yield rolls.of_wager(pool, stakes, then)


def _simple(game: Game, prompt: RollSimple) -> Odds:
    pool = prompt.pool(game, prompt.options(game)[0].choice)
    chances = [successes.succeeds(pool, Stakes(needed)) for needed, _ in prompt.ladder]
    lines = [
        headline(chance, f"that {pool} reaches {needed}: {outcome}")
        for chance, (needed, outcome) in zip(chances, prompt.ladder, strict=True)
    ]
    return Odds(lines, {"chance": chances[-1], "chances": chances})
