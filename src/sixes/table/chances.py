"""The chances that go on buttons. Each is None where the seat may not know it."""

from collections.abc import Mapping
from typing import Any

from sixes.odds import exploding, successes
from sixes.odds.answer import ALWAYS, Chance, percent
from sixes.odds.successes import Step
from sixes.pools import vangogh, vital
from sixes.pools.vangogh import Stakes
from sixes.refusal import Refusal
from sixes.table.preview import preview, wounding
from sixes.table.view import View
from sixes.vital.character import Character


def rounded(chance: Chance) -> str:
    return percent(chance, 0)


def of_roll(pool: vital.Pool | vangogh.Pool | None, against: int | None) -> str | None:
    if pool is None or against is None:
        return None
    if isinstance(pool, vangogh.Pool):
        return rounded(successes.succeeds(pool, Stakes(against)))
    return rounded(ALWAYS if pool.needs(against) == 1 else exploding.meets(pool, against))


def of_attack(
    attack: vital.Pool, damage: vital.Pool, target: Character, cover: int = 0
) -> str | None:
    if target.veiled:
        return None
    hit = exploding.beats(attack, target.pool("defense").plus(cover))
    return f"{rounded(hit)} to hit · {rounded(sum(wounding(hit, damage, target)))} to wound"


def of_wagers(pool: vangogh.Pool, difficulty: int) -> tuple[Step, ...]:
    """Every Wager that can be won."""
    return successes.ladder(pool, Stakes(difficulty))


def of_command(view: View, name: str, values: Mapping[str, Any]) -> tuple[Step, ...] | None:
    """The same for a command, with the roll that follows it."""
    try:
        steps = preview(view, view.system.commands[name].read(values)).figures.get("wagers")
    except Refusal:
        return None
    return tuple(Step(**step) for step in steps) if steps else None
