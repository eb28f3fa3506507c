"""What a seat can do now, as the buttons that the web table and Discord both show."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from sixes.odds.successes import Step
from sixes.pools import vangogh
from sixes.table import chances
from sixes.table.sight import Question
from sixes.table.view import View
from sixes.vital.game import Game
from sixes.vital.initiative import tied_with
from sixes.vital.turns import may_cut_in

_BLIND_WAGERS = 6


class Offer(NamedTuple):
    label: str
    command: str
    values: dict[str, str | int]
    note: str = ""
    """Its pool and its chance."""
    main: bool = False


def wagers(
    odds: tuple[list[Step], int] | None,
    command: str,
    values: dict[str, str | int],
    then: str = "second roll",
    dice: int = _BLIND_WAGERS,
) -> Iterator[Offer]:
    """Each size of Wager. `odds` is None where they are secret, and `dice` then bounds it."""
    blind = range(min(_BLIND_WAGERS, 2 * dice))
    steps = {step.wager: step for step in odds[0]} if odds else dict.fromkeys(blind)
    for wager, step in steps.items():
        note, best = "", bool(odds and wager == odds[1])
        if step:
            gain = (
                f"{float(step.mean_advantage):.1f} Advantage"
                if step.then is None
                else f"{chances.rounded(step.then)} {then}"
            )
            note = f"{chances.rounded(step.chance)} to succeed · {gain}"
        label = (f"Wager {wager}" if wager else "No Wager") + " ★ best" * best
        yield Offer(label, command, values | {"wager": wager}, note, best)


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
            for offer in wagers(odds, "answer", values, dice=pool.dice):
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
