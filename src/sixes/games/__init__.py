"""The list of games. Shared code reaches what is particular to one only through its folder."""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, cast

from sixes.text import pick

if TYPE_CHECKING:
    from sixes.adventure.forecast import AdventureForecaster
    from sixes.adventure.grammar import Cues, Grammar, StatLines
    from sixes.engine.interview import Interview
    from sixes.engine.offers import AnyOffers, Forecaster
    from sixes.engine.system import AnySystem
    from sixes.games.notation import Notation
    from sixes.odds.question import AnyQuestion
    from sixes.screens.game import AnyScreens

TITLES = {
    "vital": "VitalRPG",
    "vangogh": "Van Gogh",
}


class GameFolder:
    """Each part is loaded when it is first needed, so that a plain roll loads no engine."""

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title, self.package = key, title, f"{__name__}.{key}"

    def _load(self, module: str) -> ModuleType:
        return import_module(f"{self.package}.{module}")

    @cached_property
    def notation(self) -> "Notation":
        return cast("Notation", self._load("pool").NOTATION)

    @cached_property
    def system(self) -> "AnySystem":
        return cast("AnySystem", self._load("system").SYSTEM)

    @cached_property
    def offers(self) -> "AnyOffers":
        return cast("AnyOffers", self._load("offers").OFFERS)

    @cached_property
    def screens(self) -> "AnyScreens":
        return cast("AnyScreens", self._load("screens").SCREENS)

    @cached_property
    def interview(self) -> "Interview":
        return cast("Interview", self._load("builder").interview)

    @cached_property
    def forecast(self) -> "Forecaster":
        return cast("Forecaster", self._load("odds.forecast").forecast)

    @cached_property
    def grammar(self) -> "Grammar":
        from sixes.adventure.grammar import Grammar

        stat_lines = cast("StatLines", self._load("pasted"))
        return Grammar(self.title, stat_lines, cast("Cues", self._load("cues")))

    @cached_property
    def adventure_forecast(self) -> "AdventureForecaster":
        return cast("AdventureForecaster", self._load("odds.adventure").forecast)

    @cached_property
    def questions(self) -> Mapping[str, str]:
        """The name of each question of odds, and the module that answers it."""
        return cast(Mapping[str, str], self._load("odds").QUESTIONS)

    def question(self, name: str) -> "AnyQuestion":
        return cast("AnyQuestion", getattr(self._load(f"odds.{self.questions[name]}"), name))


GAMES = {key: GameFolder(key, title) for key, title in TITLES.items()}


def game_named(name: str) -> GameFolder:
    return pick(name, {game.title: game for game in GAMES.values()}, "game system")
