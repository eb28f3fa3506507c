"""A Van Gogh seat's buttons: answers, Wagers, and the chances on them."""

from collections.abc import Iterator, Mapping, Sequence

from sixes.engine.game import Option
from sixes.engine.offers import Offer, Offers
from sixes.engine.view import OpenPrompt, View
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.odds.forecast_command import AskForecast
from sixes.games.vangogh.odds.preview import preview
from sixes.games.vangogh.odds.successes import Step
from sixes.games.vangogh.pool import Pool, Stakes
from sixes.games.vangogh.rules.game import Game
from sixes.odds.answer import rounded
from sixes.refusal import Refusal


def chance_of_roll(pool: Pool, difficulty: int | None) -> str:
    return "" if difficulty is None else rounded(successes.succeeds(pool, Stakes(difficulty)))


def steps_of(view: View[Game], command: str, values: Mapping[str, object]) -> Sequence[Step] | None:
    """What each Wager on a command comes to. None where the seat may not know."""
    try:
        steps = preview(view, view.system.commands[command].read(values)).figures.get("wagers")
    except Refusal:
        return None
    return [Step(**step) for step in steps] if steps else None


def answers(view: View[Game], question: OpenPrompt) -> Iterator[Offer]:
    """Each way to answer, and each again with the Advantage that could be spent on it."""
    name, character = view.name_of(question.who), view.game.characters.get(question.who)
    for offer in _answers(question, 0):
        yield offer._replace(whose=name)
    if character and character.advantage and "spend" in question.takes:
        for offer in _answers(question, character.advantage):
            spending = f"{character.advantage} Advantage"
            yield offer._replace(whose=name, values=offer.values | {"spend": name}, spends=spending)
    if character and character.drama_points and "drama" in question.takes:
        for offer in _answers(question, 0, doubled=True):
            values = offer.values | {"drama": "yes"}
            yield offer._replace(whose=name, values=values, spends="a Drama Point", main=False)


def pool_with(option: Option, extra: int, doubled: bool) -> Pool:
    """A prompt's pool, with the dice that an answer brings."""
    assert isinstance(option.pool, Pool)
    return option.pool.plus(extra)._replace(doubled=doubled)


def _answers(question: OpenPrompt, advantage: int, doubled: bool = False) -> Iterator[Offer]:
    for option in question.options:
        values: dict[str, str | int] = {"prompt": question.id, "choice": option.choice}
        if not isinstance(option.pool, Pool):
            yield Offer(option.label, "answer", values, main=not option.lesser)
            continue
        pool = pool_with(option, advantage, doubled)
        difficulty = option.against
        if "wager" in question.takes and (difficulty is not None or option.hidden):
            yield from _wagers(option, pool, values)
        else:
            chance = chance_of_roll(pool, difficulty)
            yield Offer(option.label, "answer", values, str(pool), chance, main=not option.lesser)


def _wagers(option: Option, pool: Pool, values: dict[str, str | int]) -> Iterator[Offer]:
    """Every Wager that can be won, or that the pool could reach if the difficulty is secret."""
    if option.against is None:
        chances = [""] * (2 * pool.rolled + 1)
    else:
        chances = [rounded(step.chance) for step in successes.ladder(pool, Stakes(option.against))]
    for wager, chance in enumerate(chances):
        label = f"{option.label} {pool}: " + (f"Wager {wager}" if wager else "No Wager")
        yield Offer(label, "answer", values | {"wager": wager}, chance=chance, main=not wager)


OFFERS: Offers[Game] = Offers(
    answers=answers,
    moves=lambda view, focus: (),
    preview=preview,
    odds_options=lambda game: {"cap": game.cap or "none"},
    forecast=AskForecast,
)
