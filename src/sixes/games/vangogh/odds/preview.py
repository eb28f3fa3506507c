"""The odds of a check, a Detailed challenge or a Simple one before it is made."""

from collections.abc import Iterator

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.engine.rehearsal import rehearse, together
from sixes.engine.view import View
from sixes.games.vangogh.odds import rolls, successes
from sixes.games.vangogh.odds.successes import Then
from sixes.games.vangogh.pool import Pool, Roll, Stakes
from sixes.games.vangogh.rules.checks import Venture
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.reroll import Reroll, last_roll
from sixes.games.vangogh.rules.rolls import Checked
from sixes.games.vangogh.rules.simple import RollSimple
from sixes.games.vangogh.rules.throws import Ladder, Sequel
from sixes.odds.answer import Odds, headline, percent
from sixes.refusal import Forbidden, Illegal


def preview(view: View[Game], command: Command) -> Odds:
    if isinstance(command, Reroll):
        character = view.game.characters[view.character(command.who).id]
        if not view.seat.is_gm and character.id not in view.game.last_rolls:
            raise Forbidden("There is no chance of a re-roll to show.")
        last = last_roll(view.game, character, view.seat)
        if last.ladder:
            return _rungs(last.throw.roll.pool, last.ladder)
        return _roll(view.game, last.throw.roll, last.sequel)
    odds = together(_each(*rehearse(view, command)))
    if isinstance(command, Venture) and not command.drama and "chance" in odds.figures:
        _add_what_drama_buys(view, command, odds)
    return odds


def _add_what_drama_buys(view: View[Game], command: Venture, odds: Odds) -> None:
    try:
        doubled = together(_each(*rehearse(view, replace(command, drama=True))))
    except Illegal:
        return  # There is no point to spend.
    odds.figures["with_drama"] = doubled.figures["chance"]
    odds.lines = [*odds.lines, (f"With a Drama Point, {percent(doubled.figures['chance'])}.",)]


def _each(game: Game, events: list[Event]) -> Iterator[Odds]:
    for event in events:
        if isinstance(event, RollSimple):
            yield _rungs(event.pool(game, event.options(game)[0].choice), event.ladder)
        elif isinstance(event, Checked):
            yield _roll(game, event.throw.roll, event.sequel)


def _roll(game: Game, roll: Roll, sequel: Sequel | None) -> Odds:
    stakes = roll.stakes_as_set()
    if stakes.difficulty is None:
        return rolls.of_successes(roll.pool, stakes)
    return rolls.of_wager(roll.pool, stakes, _then(game, sequel) if sequel else None)


def _then(game: Game, sequel: Sequel) -> Then:
    dice = game.dice_of(sequel.who, sequel.trait, damage=bool(sequel.target))
    dice += sum(more for _, more in sequel.sources)
    stakes = Stakes(sequel.difficulty, sequel.wager)
    return Then(game.pool(max(1, dice)), stakes, sequel.assist, max(0, 1 - dice))


def _rungs(pool: Pool, ladder: Ladder) -> Odds:
    chances = [successes.succeeds(pool, Stakes(needed)) for needed, _ in ladder]
    lines = [
        headline(chance, f"that {pool} reaches {needed}: {outcome}")
        for chance, (needed, outcome) in zip(chances, ladder, strict=True)
    ]
    return Odds(lines, {"chance": chances[-1], "chances": chances})
