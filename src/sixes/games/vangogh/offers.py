"""A Van Gogh seat's buttons: answers, Wagers, and the chances on them."""

from collections.abc import Container, Iterator, Mapping, Sequence

from sixes.engine.game import Option
from sixes.engine.offers import Offer, Offers
from sixes.engine.view import OpenPrompt, View
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.odds.forecast_command import AskForecast
from sixes.games.vangogh.odds.preview import preview
from sixes.games.vangogh.odds.successes import Step
from sixes.games.vangogh.pool import DIE_CAP, Pool, Stakes
from sixes.games.vangogh.rules.game import Game
from sixes.odds.answer import rounded
from sixes.refusal import Refusal

_USUAL_WAGERS = 5
_CAPPED = Pool(DIE_CAP)


def chance_of_roll(pool: Pool, difficulty: int | None) -> str:
    return "" if difficulty is None else rounded(successes.succeeds(pool, Stakes(difficulty)))


def steps_of(view: View[Game], command: str, values: Mapping[str, object]) -> Sequence[Step] | None:
    """What each Wager on a command comes to. None where the seat may not know."""
    try:
        steps = preview(view, view.system.commands[command].read(values)).figures.get("wagers")
    except Refusal:
        return None
    return [Step(**step) for step in steps] if steps else None


def wagers(
    steps: Sequence[Step] | None,
    command: str,
    values: dict[str, str | int],
    then: str = "on the second roll",
    pool: Pool = _CAPPED,
) -> Iterator[Offer]:
    """Every Wager that can be won. `steps` is None where their odds are secret.

    One is starred only where the roll that follows is known, since it is best for that roll.
    """
    best = successes.best(steps).wager if steps and steps[0].then is not None else None
    for wager in range(len(steps) if steps else 2 * pool.rolled + 1):
        label = f"Wager {wager}" if wager else "No Wager"
        yield Offer(
            f"{label} ★ best {then}" if wager == best else label,
            command,
            values | {"wager": wager},
            chance=rounded(steps[wager].chance) if steps else "",
            gain=_gain(steps[wager], then) if steps else "",
            main=wager == (best or 0),
            rare=wager > max(_USUAL_WAGERS - 1, (best or 0) + 1),
        )


def _gain(step: Step, then: str) -> str:
    if step.then is None:
        return f"{float(step.mean_advantage):.1f} Advantage"
    return f"{rounded(step.then)} {then}"


def answers(view: View[Game], question: OpenPrompt, filled: Container[str] = ()) -> Iterator[Offer]:
    """Each way to answer, and each again with the Advantage that could be spent on it."""
    name, character = view.name_of(question.who), view.game.characters.get(question.who)
    for offer in _answers(question, filled, 0):
        yield offer._replace(whose=name)
    if character and character.advantage and "spend" in question.takes:
        for offer in _answers(question, filled, character.advantage):
            spending = f"{character.advantage} Advantage"
            yield offer._replace(whose=name, values=offer.values | {"spend": name}, spends=spending)
    if character and character.drama_points and "drama" in question.takes:
        for offer in _answers(question, filled, 0, doubled=True):
            values = offer.values | {"drama": "yes"}
            yield offer._replace(whose=name, values=values, spends="a Drama Point", main=False)


def pool_with(option: Option, extra: int, doubled: bool) -> Pool:
    """A prompt's pool, with the dice that an answer brings."""
    assert isinstance(option.pool, Pool)
    return option.pool.plus(extra)._replace(doubled=doubled)


def _answers(
    question: OpenPrompt, filled: Container[str], advantage: int, doubled: bool = False
) -> Iterator[Offer]:
    for option in question.options:
        values: dict[str, str | int] = {"prompt": question.id, "choice": option.choice}
        if not isinstance(option.pool, Pool):
            yield Offer(option.label, "answer", values, main=not option.lesser)
            continue
        pool = pool_with(
            option, advantage + sum(field in filled for field in option.earns), doubled
        )
        difficulty = option.against
        if "wager" in question.takes and (difficulty is not None or option.hidden):
            steps = None if difficulty is None else successes.ladder(pool, Stakes(difficulty))
            for offer in wagers(steps, "answer", values, pool=pool):
                yield offer._replace(label=f"{option.label} {pool}: {offer.label}")
        else:
            chance = chance_of_roll(pool, difficulty)
            yield Offer(option.label, "answer", values, str(pool), chance, main=not option.lesser)


OFFERS: Offers[Game] = Offers(
    answers=answers,
    moves=lambda view, focus: (),
    preview=preview,
    odds_options=lambda game: {"cap": game.cap or "none"},
    forecast=AskForecast,
)
