"""Harm: a hit is marked with its margin, and the GM records what came of it."""

from typing import Annotated, Literal, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.character import Condition
from sixes.engine.command import Command, OneOrGroup
from sixes.engine.conditions import ConditionSet
from sixes.engine.game import Event, Memory, minds_masks
from sixes.fields import About
from sixes.games.vangogh.rules.character import Character, Mark
from sixes.games.vangogh.rules.game import Game, Play
from sixes.games.vangogh.rules.joining_challenges import step_away
from sixes.games.vangogh.rules.throws import Throw
from sixes.refusal import Illegal
from sixes.story import Line, Toned, Who
from sixes.text import counted, fold

Result: TypeAlias = Literal["wound", "dazed", "stunned", "out", "none"]


def mark_of(damage: Throw) -> Mark:
    """Its margin would give away a masked attacker's successes, or a hidden difficulty."""
    margin = damage.roll.successes - (damage.roll.stakes.difficulty or 0)
    return Mark(margin, secret=damage.hidden or damage.who.stage != "open")


class Hit(Event, frozen=True, tag="hit"):
    who: Who
    mark: Mark | None
    """None takes the last one back."""

    def evolve(self, game: Game) -> Game:
        hits = game[self.who].hits
        hits = (*hits, self.mark)[-limits.ITEMS :] if self.mark else hits[:-1]
        return game.put(replace(game[self.who], hits=hits))


class Harmed(Event, frozen=True, tag="harmed"):
    """It settles the oldest hit, if one is marked."""

    who: Who
    result: Result

    def evolve(self, game: Game) -> Game:
        was, out = game[self.who], self.result == "out"
        character = replace(
            was,
            hits=() if out else was.hits[1:],
            wounds=was.wounds + (self.result == "wound"),
            out_of_action=was.out_of_action or out,
        )
        if self.who.stage == "off":
            return game.put(character)
        # The GM has acted on the damage roll, so it is too late to re-roll.
        return replace(game.put(character), last_rolls={})

    @minds_masks
    def tell(self) -> list[Line]:
        told: dict[Result, Line] = {
            "wound": (self.who, " takes ", Toned("a wound level", "bad"), "."),
            "out": (self.who, " is ", Toned("out of the fight", "bad"), "."),
            "none": (self.who, " comes to no harm."),
        }
        return [told.get(self.result, (self.who, f" is {self.result.title()}."))]

    @minds_masks
    def recall(self) -> Memory | None:
        if self.result != "out":
            return None
        line = (self.who, " is out of the fight.")
        return Memory(line, ("plight", self.who.id), (self.who, " are out of the fight."))


class Harm(Command, frozen=True, tag="harm"):
    """Record what a hit did: a wound level, Dazed, Stunned, out of the fight, or none."""

    example = "harm 'Bandit 1' out"
    who: OneOrGroup
    result: Annotated[Result, About("What it did.")]

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            if self.result == "none" and not character.hits:
                raise Illegal(f"No hit is marked on {character.name}.")
            play.emit(Harmed(character.who, self.result))
            if self.result == "out":
                _take_out(play, character)
            held = [fold(condition.name) for condition in character.conditions]
            if self.result in ("dazed", "stunned") and self.result not in held:
                play.emit(ConditionSet(character.who, Condition(self.result.title()), quietly=True))


def _take_out(play: Play, character: Character) -> None:
    play.close(*(prompt for prompt in play.game.prompts if prompt.who == character.id))
    for challenge in play.game.challenges.values():
        if character.id in challenge.at_work():
            step_away(play, character, challenge)


class Healed(Event, frozen=True, tag="healed"):
    who: Who
    wounds: int
    """The levels that are left."""

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], wounds=self.wounds, out_of_action=False, hits=()))

    @minds_masks
    def tell(self) -> list[Line]:
        left = f", and has {counted(self.wounds, 'wound level')} left" if self.wounds else ""
        return [(self.who, " ", Toned("is healed", "good"), *self.who.veil(left), ".")]

    @minds_masks
    def recall(self) -> Memory:
        return Memory(topic=("plight", self.who.id))


class Heal(Command, frozen=True, tag="heal"):
    """Put characters back on their feet, and take off wound levels: all, or so many."""

    example = "heal party"
    who: OneOrGroup
    count: Annotated[
        int | None, About("How many levels.", low=1, high=limits.HEALTH, positional=True)
    ] = None

    def decide(self, play: Play) -> None:
        characters = play.find_all([self.who])
        hurt = [c for c in characters if c.wounds or c.hits or c.out_of_action]
        for character in hurt or characters[:1]:
            left = max(0, character.wounds - self.count) if self.count else 0
            play.emit(Healed(character.who, left))
