"""Conditions: setting and clearing them, and how they run out."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.character import Character, Condition
from sixes.engine.command import Command, OneOrGroup
from sixes.engine.effects import NO_EFFECT, Effect
from sixes.engine.game import AnyGame, Event
from sixes.engine.play import AnyPlay
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import fold, pick_name


class ConditionSet(Event, frozen=True, tag="condition"):
    who: Who
    condition: Condition
    cleared: bool = False
    quietly: bool = False
    """Whether another event has told of it."""

    def evolve(self, game: AnyGame) -> AnyGame:
        character, name = game[self.who], fold(self.condition.name)
        others = tuple(held for held in character.conditions if fold(held.name) != name)
        conditions = others if self.cleared else (*others, self.condition)
        return game.put(replace(character, conditions=conditions))

    def tell(self) -> list[Line]:
        if self.quietly:
            return []
        if self.cleared:
            return [(self.who, f" loses the condition: {self.condition.name}")]
        return [(self.who, f" gains the condition: {self.condition}")]


class ConditionsLeft(Event, frozen=True, tag="conditions left"):
    """What remains after a roll or a round. That roll or round is all there is to tell."""

    who: Who
    conditions: tuple[Condition, ...]

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], conditions=self.conditions))


def spend_conditions(play: AnyPlay, character: Character, used: Callable[[Effect], bool]) -> None:
    """End those that were for one roll, and that this roll has used."""
    held = play.now(character).conditions
    left = tuple(c for c in held if not (c.once and used(c.effect)))
    if left != held:
        play.emit(ConditionsLeft(play.now(character).who, left))


def pass_round(play: AnyPlay, members: Iterable[int], last: bool = False) -> None:
    """Count a round off. After a scene's last there are none to count, so they all end."""
    for character in [play.game.characters[member] for member in members]:
        for condition in character.conditions:
            if condition.rounds and (last or condition.rounds == 1):
                play.emit(ConditionSet(character.who, condition, cleared=True))
        held = play.now(character).conditions
        if any(condition.rounds for condition in held):
            left = (replace(c, rounds=c.rounds - 1) if c.rounds else c for c in held)
            play.emit(ConditionsLeft(character.who, tuple(left)))


class Conditioning(Command, frozen=True):
    """Each game's `condition` says what its effect can be."""

    who: OneOrGroup
    condition: Annotated[str, About("The condition, in your own words.")]
    bonus: Annotated[
        int, About("Dice that it adds, or takes.", low=-limits.DICE, high=limits.DICE)
    ] = 0
    on: Annotated[
        tuple[str, ...],
        About("The traits that it reaches. All rolls but damage, if none.", "trait"),
    ] = ()
    once: Annotated[bool, About("It lasts for one roll.")] = False
    rounds: Annotated[int | None, About("It lasts so many rounds, with this one.", low=1)] = None
    clear: Annotated[bool, About("Take it off.")] = False

    def effect(self, character: Character, traits: list[str]) -> Effect:
        raise NotImplementedError

    def decide(self, play: AnyPlay) -> None:
        if self.once and self.rounds:
            raise Illegal("A condition lasts for one roll, or for some rounds. Choose one.")
        characters = play.find_all([self.who])
        traits = [name.strip() for typed in self.on for name in typed.split(",") if name.strip()]
        effects = [self.effect(character, traits) for character in characters]
        if self.clear:
            if effects[0] != NO_EFFECT or self.once or self.rounds:
                raise Illegal("Clearing a condition takes only its name. Leave the rest out.")
            self._clear(play, characters)
            return
        for character, effect in zip(characters, effects, strict=True):
            if effect.on and not (effect.dice or effect.modifier):
                raise Illegal("That names traits, and does nothing to them. Give it a size.")
            condition = Condition(self.condition, effect, self.once, self.rounds)
            play.emit(ConditionSet(character.who, condition))
            held = len(play.now(character).conditions)
            limits.at_most(held, limits.ITEMS, "conditions on a character")

    def _clear(self, play: AnyPlay, characters: list[Character]) -> None:
        held = {fold(c.name): c.name for character in characters for c in character.conditions}
        meant = fold(pick_name(self.condition, held.values(), "condition"))
        for character in characters:
            for condition in character.conditions:
                if fold(condition.name) == meant:
                    play.emit(ConditionSet(character.who, condition, cleared=True))
