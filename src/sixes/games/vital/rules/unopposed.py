"""Unopposed Action: a characteristic against a TN, rolled at once or asked for."""

from sixes.engine.command import Actor, Rolling, Several, Why
from sixes.engine.game import Event, Option, Waits, minds_masks
from sixes.games.vital.pool import TN
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import (
    HideTN,
    Modifier,
    RollPrompt,
    Shortlist,
    Throw,
    Thrown,
    Trait,
    characteristic,
    either,
    shortlist,
    tell_tn,
    throw,
)
from sixes.games.vital.rules.turns import Action
from sixes.story import Line, Who, each, purpose


class Checked(Thrown, frozen=True, tag="checked"):
    why: str = ""

    @minds_masks
    def tell(self) -> list[Line]:
        return [(*super().tell()[0], *purpose(self.why))]


class Check(Action, frozen=True, tag="check"):
    """Roll a characteristic, with or without a TN."""

    has_odds = True
    players_may_hide = True
    example = "check Jo agility --tn 4"
    who: Actor
    trait: Trait
    tn: TN = None
    modifier: Modifier = 0
    hide_tn: HideTN = False
    why: Why = ""

    def decide(self, play: Play) -> None:
        character, trait = play.actor(self.who), characteristic(self.trait)
        self.begin(play, character)
        made = throw(play, character, trait, self.tn, self.modifier, self.hide_tn)
        play.emit(Checked(made, self.why))


class Requested(Event, frozen=True, tag="requested"):
    who: tuple[Who, ...]
    traits: tuple[str, ...]
    tn: int | None = None
    hide_tn: bool = False

    @minds_masks
    def tell(self) -> list[Line]:
        tn = tell_tn(self.tn, self.hide_tn)
        return [("The GM asks ", *each(self.who), f" for {either(self.traits)}", *tn, ".")]


class RollRequested(RollPrompt, frozen=True, kw_only=True, tag="roll requested"):
    waits = Waits.ALWAYS
    may_be_secret = True

    def reason(self, game: Game) -> Line:
        return purpose(self.why)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Checked(made, self.why))


class Request(Rolling, frozen=True, tag="request"):
    """Ask characters for a roll, which costs them no action."""

    example = "request party agility,technique --tn 4"
    who: Several
    trait: Shortlist
    tn: TN = None
    modifier: Modifier = 0
    hide_tn: HideTN = False
    why: Why = ""

    def decide(self, play: Play) -> None:
        characters, traits = play.game.able(play.find_all(self.who)), shortlist(self.trait)
        play.emit(Requested(tuple(c.who for c in characters), traits, self.tn, self.hide_tn))
        for character in characters:
            play.ask(
                RollRequested(
                    who=character.id,
                    why=self.why,
                    traits=traits,
                    tn=self.tn,
                    hide_tn=self.hide_tn,
                    modifier=self.modifier,
                )
            )
