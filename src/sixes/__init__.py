"""Sixes runs VitalRPG and Van Gogh: `roll` for dice alone, and `Game` for a whole game."""

from importlib import import_module
from typing import TYPE_CHECKING

from sixes.pools.rolling import roll
from sixes.pools.vangogh import Roll as VanGoghRoll
from sixes.pools.vital import Roll as VitalRoll
from sixes.refusal import Refusal

if TYPE_CHECKING:
    from sixes.api import Game, Result

__version__ = "0.1.0"
__all__ = ["Game", "Refusal", "Result", "VanGoghRoll", "VitalRoll", "roll"]


def __getattr__(name: str) -> object:
    # The engine takes longer to load than a whole `sixes roll`.
    if name in ("Game", "Result"):
        return getattr(import_module("sixes.api"), name)
    raise AttributeError(f"module 'sixes' has no attribute {name!r}")
