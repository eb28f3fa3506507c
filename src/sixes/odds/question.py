"""A question is declared by its function's signature, as a command is by its fields."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Generic, ParamSpec, TypeAlias

from sixes.fields import REQUIRED, About, Field, read_fields
from sixes.odds.answer import Odds

P = ParamSpec("P")

Cap: TypeAlias = Annotated[str | int, About("The Die Cap: a number of dice, or none.")]
Seed: TypeAlias = Annotated[int | None, About("Make a simulation repeatable.", high=2**53)]


class Question(Generic[P]):
    def __init__(self, function: Callable[P, Odds], example: str) -> None:
        self._function: Callable[..., Odds] = function
        self.__doc__, self.example = function.__doc__, example
        self.__signature__ = inspect.signature(function)
        self.name = function.__name__
        self._fields = {
            name: Field.of(
                name,
                given.annotation,
                REQUIRED if given.default is given.empty else given.default,
                given.kind is not given.KEYWORD_ONLY,
            )
            for name, given in self.__signature__.parameters.items()
        }

    def fields(self) -> dict[str, Field]:
        return self._fields

    def summary(self) -> str:
        return (self.__doc__ or "").partition("\n")[0]

    def ask(self, values: Mapping[str, object]) -> Odds:
        return self._function(**read_fields(self._fields, values, self.name, self.example))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Odds:
        return self.ask(self.__signature__.bind(*args, **kwargs).arguments)


def question(example: str) -> Callable[[Callable[P, Odds]], Question[P]]:
    return lambda function: Question(function, example)
