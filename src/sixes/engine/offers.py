"""What a seat can do now, and with what chance, as data that each face turns into buttons."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sixes.engine.command import Command
from sixes.engine.game import AnyGame
from sixes.engine.view import AnyView, OpenPrompt, View
from sixes.odds.answer import Odds

G = TypeVar("G", bound=AnyGame)


class Offer(NamedTuple):
    label: str
    command: str
    values: dict[str, str | int]
    pool: str = ""
    chance: str = ""
    whose: str = ""
    """The character that it is for, unless its label says."""
    spends: str = ""
    """What it uses up, where the same is also on offer without that."""
    main: bool = False


class Offers(NamedTuple, Generic[G]):
    """One game's offers. All are worked out from a seat's view, so none can give a secret away."""

    answers: Callable[[View[G], OpenPrompt], Iterable[Offer]]
    """The ways to answer a prompt."""
    moves: Callable[[View[G], int | None], Iterable[Offer]]
    """A turn's moves. Given a character, the rarer ones are that character's alone."""
    preview: Callable[[View[G], Command], Odds]
    """The odds of a command before it is given."""
    odds_options: Callable[[G], Mapping[str, object]]
    """The game's house rules, as options for a question that is asked at its table."""
    forecast: type[Command]
    """What a forecast can be asked."""


AnyOffers: TypeAlias = Offers[AnyGame]
Forecaster: TypeAlias = Callable[[AnyView, Command], Odds]
