"""Linking characteristics to attack and defense, for a published character that came with none."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from sixes.engine.game import Event, Option, Prompt, Waits
from sixes.games.vital.rules.character import FullSheet, in_order
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import characteristics
from sixes.story import Line, Who
from sixes.text import listed

_USUAL = ("vigor", "technique", "agility", "spirit", "intelligence", "luck")
_OFFERED = 3


def likely_pairs(hearts: Sequence[str], taken: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Every pair that could be linked, those with the most hearts first."""
    pairs = list(combinations((on for on in _USUAL if on not in taken), 2))
    pairs.sort(key=lambda pair: -sum(map(hearts.count, pair)))
    return [(first, second) for first, second in map(in_order, pairs)]


class LinksSet(Event, frozen=True, tag="links set"):
    bookkeeping = True
    who: Who
    attack: tuple[str, str]
    defense: tuple[str, str]
    settled: bool = True

    def evolve(self, game: Game) -> Game:
        sheet = game[self.who].sheet
        assert isinstance(sheet, FullSheet)
        links = replace(
            sheet, attack=self.attack, defense=self.defense, links_open=not self.settled
        )
        return game.put(replace(game[self.who], sheet=links))

    def tell(self) -> list[Line]:
        attack, defense = (listed(map(str.title, pair)) for pair in (self.attack, self.defense))
        told = (self.who, f" attacks with {attack}, and defends with {defense}.")
        return [told] if self.settled else []


class ChooseLinks(Prompt, frozen=True, kw_only=True, tag="choose links"):
    bookkeeping = True
    waits = Waits.ALWAYS
    outlasts_the_scene = True
    rolls = False
    link: Literal["attack", "defense"] = "attack"

    def ask(self, game: Game) -> Line:
        return (game.who(self.who), f" links two characteristics to {self.link}")

    def _sheet(self, game: Game) -> FullSheet:
        sheet = game.characters[self.who].sheet
        assert isinstance(sheet, FullSheet)
        return sheet

    def spelling(self, choice: str) -> str:
        return ",".join(in_order(tuple(characteristics(choice))))

    def options(self, game: Game) -> list[Option]:
        sheet = self._sheet(game)
        pairs = likely_pairs(sheet.hearts, sheet.attack if self.link == "defense" else ())
        return [
            Option(
                ",".join(pair),
                f"{listed(map(str.title, pair))}: {2 + sum(map(sheet.hearts.count, pair))} dice",
                lesser=place >= _OFFERED,
            )
            for place, pair in enumerate(pairs)
        ]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        sheet, who = self._sheet(play.game), play.game.who(self.who)
        first, second = option.choice.split(",")
        if self.link == "defense":
            play.emit(LinksSet(who, sheet.attack, (first, second)))
        else:
            defense = likely_pairs(sheet.hearts, (first, second))[0]
            play.emit(LinksSet(who, (first, second), defense, settled=False))
            play.ask(ChooseLinks(who=self.who, link="defense"))
