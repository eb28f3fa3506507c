"""G3 to G6: a single roll, made or asked for."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Actor, Command, Rolling, Several
from sixes.engine.game import Event, Urge
from sixes.fields import About
from sixes.pools.notation import read_cap
from sixes.pools.vangogh import Stakes
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import listed
from sixes.vangogh.character import Character, standard_spelling
from sixes.vangogh.game import Game, Play
from sixes.vangogh.rolls import (
    Bonus,
    Checked,
    Difficulty,
    FreeWagers,
    HideDifficulty,
    RollPrompt,
    Shortlist,
    Spend,
    Throw,
    Trait,
    Wager,
    passive_of,
    rollable,
    shortlists,
    spenders,
    tell_difficulty,
    throw,
)


class Venture(Rolling, frozen=True, kw_only=True):
    """A command that begins with a roll which can be wagered on."""

    has_odds = True
    for_players = True
    wager: Wager = 0
    spend: Spend = ()
    bonus: Bonus = 0
    free_wagers: FreeWagers = 0

    def roll(
        self, play: Play, character: Character, trait: str, difficulty: int | None, hidden: bool
    ) -> Throw:
        stakes = Stakes(difficulty, self.wager, self.free_wagers)
        spend = spenders(play, self.spend)
        return throw(play, character, trait, stakes, [("GM", self.bonus)], spend, hidden)


class Check(Venture, frozen=True, tag="check"):
    """Roll a skill or attribute. The Advantage that it earns is held."""

    example = "check Ysolde piloting --difficulty 2 --wager 1"
    who: Actor
    trait: Trait
    difficulty: Difficulty = None
    against: Annotated[str, About("Whose passive attribute is the difficulty.", "character")] = ""
    passive: Annotated[str, About("Which passive attribute.", "passive")] = "Defense"
    hide_difficulty: HideDifficulty = False

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        trait, difficulty, hidden = rollable(play, character, self.trait), self.difficulty, False
        if self.against:
            if difficulty is not None:
                raise Illegal("Give a difficulty, or someone to roll against, but not both.")
            target = play.find(self.against)
            difficulty, hidden = passive_of(play, target, self.passive), target.stage != "open"
        elif standard_spelling(self.passive) != "Defense":
            raise Illegal(f"Say whose {self.passive} it is, with --against.")
        play.emit(
            Checked(self.roll(play, character, trait, difficulty, hidden or self.hide_difficulty))
        )


class Requested(Event, frozen=True, tag="requested"):
    who: Who
    traits: tuple[str, ...]
    difficulty: int | None = None
    hidden: bool = False

    def tell(self) -> list[Line]:
        terms = (
            f" for {listed(self.traits, 'or')}",
            *tell_difficulty(self.difficulty, self.hidden),
        )
        return [("The GM asks ", self.who, *terms, ".")]


class RollRequested(RollPrompt, frozen=True, kw_only=True, tag="roll requested"):
    urge = Urge.REQUEST
    may_be_secret = True


class Request(Rolling, frozen=True, tag="request"):
    """Ask characters for a roll, which each can wager on."""

    example = "request party athletics,might --difficulty 2"
    who: Several
    trait: Shortlist
    difficulty: Difficulty = None
    bonus: Bonus = 0
    hide_difficulty: HideDifficulty = False

    def decide(self, play: Play) -> None:
        for character, traits in shortlists(play, self.who, self.trait):
            play.emit(Requested(character.who, traits, self.difficulty, self.hide_difficulty))
            play.ask(
                RollRequested(
                    who=character.id,
                    traits=traits,
                    difficulty=self.difficulty,
                    hidden=self.hide_difficulty,
                    sources=(("GM", self.bonus),),
                )
            )


class CapSet(Event, frozen=True, tag="cap set"):
    bookkeeping = True

    cap: int | None

    def evolve(self, game: Game) -> Game:
        return replace(game, cap=self.cap)

    def tell(self) -> list[Line]:
        return [("There is no Die Cap." if self.cap is None else f"The Die Cap is {self.cap}.",)]


class SetCap(Command, frozen=True, tag="cap"):
    """Set this game's Die Cap."""

    example = "cap none"
    cap: Annotated[str, About("The most dice that are rolled, or none.")]

    def decide(self, play: Play) -> None:
        play.emit(CapSet(read_cap(self.cap)))
