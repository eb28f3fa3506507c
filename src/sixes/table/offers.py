"""What a seat can do now, as the buttons that the web table and Discord both show."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from sixes.odds import successes
from sixes.odds.successes import Step
from sixes.pools import vangogh
from sixes.table import chances
from sixes.table.sight import Question
from sixes.table.view import View
from sixes.vital.game import Game
from sixes.vital.initiative import tied_with
from sixes.vital.turns import may_cut_in

_USUAL_WAGERS = 5
_CAPPED = vangogh.Pool(vangogh.DIE_CAP)


class Offer(NamedTuple):
    label: str
    command: str
    values: dict[str, str | int]
    note: str = ""
    """Its pool and its chance."""
    main: bool = False
    rare: bool = False
    """Whether it is seldom wanted, so that a face short of room can tuck it away."""


def wagers(
    steps: Sequence[Step] | None,
    command: str,
    values: dict[str, str | int],
    then: str = "on the second roll",
    pool: vangogh.Pool = _CAPPED,
) -> Iterator[Offer]:
    """Every Wager that can be won. `steps` is None where their odds are secret.

    One is starred only where the roll that follows is known, since it is best for that roll.
    """
    best = successes.best(tuple(steps)).wager if steps and steps[0].then is not None else None
    for wager in range(len(steps) if steps else 2 * pool.rolled + 1):
        label, note = f"Wager {wager}" if wager else "No Wager", ""
        if steps:
            note = (
                f"{chances.rounded(steps[wager].chance)} to succeed · {_gain(steps[wager], then)}"
            )
        if wager == best:
            label += f" ★ best {then}"
        rare = wager > max(_USUAL_WAGERS - 1, (best or 0) + 1)
        yield Offer(label, command, values | {"wager": wager}, note, wager == (best or 0), rare)


def _gain(step: Step, then: str) -> str:
    if step.then is None:
        return f"{float(step.mean_advantage):.1f} Advantage"
    return f"{chances.rounded(step.then)} {then}"


def answers(
    question: Question, spender: str = "", advantage: int = 0, filled: Container[str] = ()
) -> Iterator[Offer]:
    """The ways to answer a prompt, given the Advantage spent and the fields that are filled in."""
    for option in question.options:
        values: dict[str, str | int] = {"prompt": question.id, "choice": option.choice}
        pool = option.pool
        if pool and (earned := sum(field in filled for field in option.earns)):
            pool = pool.plus(earned)
        if advantage and pool:
            pool, values["spend"] = pool.plus(advantage), spender
        if (
            "wager" in question.takes
            and isinstance(pool, vangogh.Pool)
            and (option.against is not None or option.hidden)
        ):
            odds = None if option.against is None else chances.of_wagers(pool, option.against)
            for offer in wagers(odds, "answer", values, pool=pool):
                yield offer._replace(label=f"{option.label} {pool}: {offer.label}")
        else:
            note = " · ".join(
                filter(None, [pool and str(pool), chances.of_roll(pool, option.against)])
            )
            yield Offer(
                option.label,
                "answer",
                values,
                note,
                not option.lesser,
            )


def turn(view: View, focus: int | None = None) -> Iterator[Offer]:
    """A VitalRPG turn's moves. Ties are offered for the `focus` alone, where there is one."""
    game = view.game
    if not isinstance(game, Game) or game.scene is None or game.scene.phase != "turns":
        return
    scene = game.scene
    for member in game.turn_order():
        if not view.seat.holds(member.id):
            continue
        who: dict[str, str | int] = {"who": (name := game.characters[member.id].name)}
        if member.id == scene.current:
            if not (scene.on_the_move or member.moved):
                yield Offer("Move", "move", who)
                yield from [] if member.acted else [Offer("Wait", "wait", who)]
            yield Offer("End turn", "next", who, main=member.acted)
        elif may_cut_in(member) and member.id not in scene.turns:
            yield Offer(f"Interrupt with {name}", "interrupt", who, main=True)
        elif focus in (None, member.id) and tied_with(game, member):
            yield Offer(f"Put {name} first in the tie", "initiative first", who)
