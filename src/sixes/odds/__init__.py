"""Exact odds for both games. Each question is a function that returns `Odds`.

The rest of this package is mathematics that knows no game.
"""

from typing import TYPE_CHECKING

from sixes.odds.answer import Odds

if TYPE_CHECKING:
    from sixes.games.odds_questions import AboutAnyPool
    from sixes.games.vangogh.odds.planner import plan_goal
    from sixes.games.vangogh.odds.rolls import detailed, wager
    from sixes.games.vangogh.odds.scenes import building, maintenance, opposed
    from sixes.games.vital.odds.planner import plan_foes
    from sixes.games.vital.odds.rolls import table
    from sixes.games.vital.odds.scenes import chase, fight, race

    roll: AboutAnyPool
    plan_tn: AboutAnyPool

__all__ = [
    "Odds", "building", "chase", "detailed", "fight", "maintenance", "opposed", "plan_foes",
    "plan_goal", "plan_tn", "race", "roll", "table", "wager",
]  # fmt: skip


def __getattr__(name: str) -> object:
    # Some need NumPy and the engine, which a single roll's odds should not wait for.
    from sixes.games.odds_questions import question_named, question_names

    if name not in question_names():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return question_named(name)
