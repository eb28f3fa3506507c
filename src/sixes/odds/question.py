"""A question is declared by its function's signature, as a command is by its fields."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Generic, ParamSpec, Protocol, TypeAlias

from sixes import limits
from sixes.fields import About, Field, fields_of, read_fields
from sixes.odds.answer import Odds

P = ParamSpec("P")

TypedPool: TypeAlias = Annotated[str, About("The pool, in its game's notation.", "pool")]
Seed: TypeAlias = Annotated[int | None, About("Make a simulation repeatable.", high=2**53)]


class AnyQuestion(Protocol):
    name: str
    title: str
    summary: str
    example: str
    fields: Mapping[str, Field]

    def ask(self, values: Mapping[str, object]) -> Odds: ...


class Question(Generic[P]):
    def __init__(self, function: Callable[P, Odds], title: str, example: str) -> None:
        self._function: Callable[..., Odds] = function
        self.__doc__, self.__signature__ = function.__doc__, inspect.signature(function)
        self.name, self.title, self.example = function.__name__, title, example
        self.summary = (function.__doc__ or "").partition("\n")[0]
        self.fields: Mapping[str, Field] = fields_of(function)

    def ask(self, values: Mapping[str, object]) -> Odds:
        return self._function(**read_fields(self.fields, values, self.name, self.example))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Odds:
        return self.ask(self.__signature__.bind(*args, **kwargs).arguments)


def question(title: str, example: str) -> Callable[[Callable[P, Odds]], Question[P]]:
    return lambda function: Question(function, title, example)


def each_pool(typed: Sequence[str]) -> list[str]:
    """Pools that were typed one by one, or with commas."""
    pools = [pool for text in typed for pool in text.split(",") if pool.strip()]
    limits.within(len(pools), 1, limits.FORECAST_POOLS, "The pools in a forecast")
    return pools
