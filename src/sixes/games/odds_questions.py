"""The questions of odds, from all the games. Some have one name in each, such as `roll`."""

from collections.abc import Mapping
from functools import cache

from sixes.fields import Field, merged, read_fields
from sixes.games import GAMES
from sixes.games.notation import foreign_option, read_pool
from sixes.odds.answer import Odds
from sixes.odds.question import AnyQuestion


class AboutAnyPool:
    """A question that every game answers about its own pools."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._by_game = {game: game.question(name) for game in GAMES.values()}
        first = next(iter(self._by_game.values()))
        self.example, self.title, self.summary = first.example, first.title, first.summary
        self.__doc__ = first.summary
        by_title = {game.title: question.fields for game, question in self._by_game.items()}
        self.fields: Mapping[str, Field] = {field.name: field for field in merged(by_title)}

    def ask(self, values: Mapping[str, object]) -> Odds:
        given = read_fields(self.fields, values, self.name, self.example)
        game, _ = read_pool(pool := str(given["pool"]))
        for name in given.keys() - self._by_game[game].fields.keys():
            owners = [other for other, theirs in self._by_game.items() if name in theirs.fields]
            raise foreign_option(pool, name, owners)
        return self._by_game[game].ask(given)

    def __call__(self, pool: str, **options: str | float | None) -> Odds:
        return self.ask({"pool": pool, **options})


def question_names() -> list[str]:
    return sorted({name for game in GAMES.values() for name in game.questions})


@cache
def question_named(name: str) -> AnyQuestion:
    owners = [game for game in GAMES.values() if name in game.questions]
    return AboutAnyPool(name) if len(owners) == len(GAMES) > 1 else owners[0].question(name)
