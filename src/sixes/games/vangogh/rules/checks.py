"""A single roll against a difficulty, made at once or asked for."""

from typing import Annotated

from sixes.engine.command import Actor, Rolling, Several, Why
from sixes.engine.game import Event, Waits
from sixes.fields import About
from sixes.games.vangogh.pool import Difficulty, Stakes, Wager
from sixes.games.vangogh.rules.character import Character, standard_spelling
from sixes.games.vangogh.rules.fights import mark_acted
from sixes.games.vangogh.rules.game import Play
from sixes.games.vangogh.rules.rolls import (
    Bonus,
    Checked,
    Drama,
    FreeWagers,
    HideDifficulty,
    RollPrompt,
    Shortlist,
    Spend,
    Talents,
    Trait,
    passive_of,
    rollable,
    shortlists,
    spenders,
    talents,
    tell_difficulty,
    throw,
)
from sixes.games.vangogh.rules.throws import Throw
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Who
from sixes.text import listed


class Venture(Rolling, frozen=True, kw_only=True):
    """A command that begins with a roll which can be wagered on."""

    has_odds = True
    for_players = True
    wager: Wager = 0
    spend: Spend = ()
    bonus: Bonus = 0
    free_wagers: FreeWagers = 0
    drama: Drama = False
    talent: Talents = ()

    def roll(
        self, play: Play, character: Character, trait: str, difficulty: int | None, hidden: bool
    ) -> Throw:
        stakes = Stakes(difficulty, self.wager, self.free_wagers)
        spend = spenders(play, self.spend)
        sources = [("GM", self.bonus), *talents(character, self.talent)]
        mark_acted(play, character)
        return throw(play, character, trait, stakes, sources, spend, hidden, drama=self.drama)


class Check(Venture, frozen=True, tag="check"):
    """Roll a skill or attribute. The Advantage that it earns is held."""

    players_may_hide = True
    example = "check Ysolde piloting --difficulty 2 --wager 1"
    who: Actor
    trait: Trait
    difficulty: Difficulty = None
    against: Annotated[str, About("Whose passive attribute is the difficulty.", "character")] = ""
    passive: Annotated[str, About("Which passive attribute.", "passive")] = "Defense"
    hide_difficulty: HideDifficulty = False
    why: Why = ""

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        trait, difficulty, hidden = rollable(play, character, self.trait), self.difficulty, False
        if self.against:
            if difficulty is not None:
                raise Illegal("Give a difficulty, or someone to roll against, but not both.")
            target = play.find(self.against)
            difficulty, hidden = passive_of(play, target, self.passive), target.stage != "open"
        elif standard_spelling(self.passive) != "Defense":
            raise Illegal(
                f"That rolls against nobody's {self.passive}.",
                WayOut("Say whose", option="against"),
            )
        made = self.roll(play, character, trait, difficulty, hidden or self.hide_difficulty)
        play.emit(Checked(made, why=self.why))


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
    waits = Waits.ALWAYS
    may_be_secret = True


class Request(Rolling, frozen=True, tag="request"):
    """Ask characters for a roll, which each can wager on."""

    example = "request party athletics,might --difficulty 2"
    who: Several
    trait: Shortlist
    difficulty: Difficulty = None
    bonus: Bonus = 0
    hide_difficulty: HideDifficulty = False
    why: Why = ""

    def decide(self, play: Play) -> None:
        for character, traits in shortlists(play, self.who, self.trait):
            play.emit(Requested(character.who, traits, self.difficulty, self.hide_difficulty))
            play.ask(
                RollRequested(
                    who=character.id,
                    why=self.why,
                    traits=traits,
                    difficulty=self.difficulty,
                    hidden=self.hide_difficulty,
                    sources=(("GM", self.bonus),),
                )
            )
