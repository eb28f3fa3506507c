"""Exact odds for both games. Each question is a function that returns `Odds`."""

from importlib import import_module
from typing import TYPE_CHECKING

from sixes.odds.answer import Odds
from sixes.odds.rolls import detailed, roll, table, wager

if TYPE_CHECKING:
    from sixes.odds.planner import plan_foes, plan_goal, plan_tn
    from sixes.odds.scenes import building, chase, fight, maintenance, opposed, race

__all__ = [
    "Odds", "building", "chase", "detailed", "fight", "maintenance", "opposed", "plan_foes",
    "plan_goal", "plan_tn", "race", "roll", "table", "wager",
]  # fmt: skip
QUESTIONS = tuple(name for name in __all__ if name.islower())


def __getattr__(name: str) -> object:
    # These need NumPy and the engine, which a single roll's odds should not wait for.
    if name in __all__:
        module = "planner" if name.startswith("plan_") else "scenes"
        return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
