"""Sixes runs VitalRPG and Van Gogh: `roll` for dice alone, and `Game` for a whole game."""

from importlib import import_module
from typing import TYPE_CHECKING, TypedDict, Unpack, cast

from sixes.games.lone_roll import roll_pool
from sixes.refusal import Refusal

if TYPE_CHECKING:
    from sixes.api import Game, Result
    from sixes.games.vangogh.pool import Roll as VanGoghRoll
    from sixes.games.vital.pool import Roll as VitalRoll

__version__ = "0.2.0.dev0"
__all__ = ["Game", "Refusal", "Result", "VanGoghRoll", "VitalRoll", "roll"]

# The engine takes longer to load than a whole `sixes roll`, so these wait until they are used.
_HOMES = {
    "Game": ("sixes.api", "Game"),
    "Result": ("sixes.api", "Result"),
    "VanGoghRoll": ("sixes.games.vangogh.pool", "Roll"),
    "VitalRoll": ("sixes.games.vital.pool", "Roll"),
}


class _RollOptions(TypedDict, total=False):
    tn: int | None
    difficulty: int | None
    wager: int | None
    free_wagers: int | None
    cap: int | str | None


def roll(
    pool: str, *, dice: str | None = None, seed: int | None = None, **options: Unpack[_RollOptions]
) -> "VitalRoll | VanGoghRoll":
    """Roll `3d6-2` as VitalRPG does, or `5D` as Van Gogh does.

    `cap` is a number or "none". `dice` gives faces rolled by hand, and `seed` repeatable ones.
    """
    return cast("VitalRoll | VanGoghRoll", roll_pool(pool, options, dice, seed))


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sixes' has no attribute {name!r}")
    module, attribute = _HOMES[name]
    return getattr(import_module(module), attribute)
