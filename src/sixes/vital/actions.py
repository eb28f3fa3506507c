"""V10 and V12: unopposed and opposed actions."""

from typing import Annotated

from sixes import limits
from sixes.engine.answering import Answering
from sixes.engine.command import Actor, Rolling, Several
from sixes.engine.game import Event, Option, Urge, minds_masks
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who, each
from sixes.vital.chase import check_contact
from sixes.vital.game import Game, Play
from sixes.vital.rolls import (
    TN,
    HideTN,
    Modifier,
    RollPrompt,
    Shortlist,
    Throw,
    Thrown,
    Trait,
    characteristic,
    either,
    sets_secret_tn,
    shortlist,
    tell_tn,
    throw,
)
from sixes.vital.scene import Unresolved
from sixes.vital.turns import Action, Hostile


class Checked(Thrown, frozen=True, tag="checked"):
    pass


class Check(Action, frozen=True, tag="check"):
    """Roll a characteristic, with or without a TN."""

    has_odds = True
    example = "check Jo agility --tn 4"
    who: Actor
    trait: Trait
    tn: TN = None
    modifier: Modifier = 0
    hide_tn: HideTN = False

    def decide(self, play: Play) -> None:
        character, trait = play.actor(self.who), characteristic(self.trait)
        self.begin(play, character)
        play.emit(Checked(throw(play, character, trait, self.tn, self.modifier, self.hide_tn)))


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
    urge = Urge.REQUEST
    may_be_secret = True

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Checked(made))


class Request(Rolling, frozen=True, tag="request"):
    """Ask characters for a roll, which costs them no action."""

    example = "request party agility,technique --tn 4"
    who: Several
    trait: Shortlist
    tn: TN = None
    modifier: Modifier = 0
    hide_tn: HideTN = False

    def decide(self, play: Play) -> None:
        characters, traits = play.game.able(play.find_all(self.who)), shortlist(self.trait)
        play.emit(Requested(tuple(c.who for c in characters), traits, self.tn, self.hide_tn))
        for character in characters:
            play.ask(
                RollRequested(
                    who=character.id,
                    traits=traits,
                    tn=self.tn,
                    hide_tn=self.hide_tn,
                    modifier=self.modifier,
                )
            )


class Answer(Answering, frozen=True, kw_only=True, tag="answer"):
    """Answer an open prompt. With no name, answer for everyone whom no player holds."""

    example = "answer Jo technique"
    tn: Annotated[int | None, About("The TN of an appeal that is allowed.", gm=True)] = None
    modifier: Modifier = 0


class Opposed(Thrown, frozen=True, tag="opposed"):
    target: Who

    @minds_masks
    def tell(self) -> list[Line]:
        made = self.throw
        opening = (made.who, " acts against ", self.target, f" with {made.trait.title()}")
        return [(*opening, *made.tell(), *made.roll.tell_verdict("enough", "it fails"))]


class Reacted(Thrown, frozen=True, tag="reacted"):
    @minds_masks
    def tell(self) -> list[Line]:
        made = self.throw
        verdict = made.roll.tell_verdict("the effect is negated", "the effect lands")
        return [(made.who, f" reacts with {made.trait.title()}", *made.tell(), *verdict)]


class React(RollPrompt, Unresolved, frozen=True, kw_only=True, tag="react"):
    may_be_secret = True

    actor: Who

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.actor.id)

    def reason(self, game: Game) -> Line:
        return (" to resist ", self.actor)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Reacted(made))


class Oppose(Hostile, frozen=True, tag="oppose"):
    """Act on someone unwilling: the roll sets their TN."""

    has_odds = True
    example = "oppose Jo vigor Reis agility"
    who: Actor
    trait: Trait
    target: Annotated[str, About("Who resists.", "character")]
    reaction: Annotated[str, About("What they resist with, or a shortlist.", "trait")]
    tn: Annotated[int | None, About("A TN that the actor must meet first.")] = None
    hide_tn: HideTN = False
    modifier: Modifier = 0
    reaction_modifier: Annotated[
        int, About("The GM's bonus or penalty to the reaction.", low=-limits.NUMBER, gm=True)
    ] = 0
    contact: Annotated[bool, About("It needs touch, and so distance 1 in a chase.")] = False

    def decide(self, play: Play) -> None:
        actor, target = play.actor(self.who), play.find(self.target)
        trait, reactions = characteristic(self.trait), shortlist(self.reaction)
        if actor.id == target.id:
            raise Illegal(f"{actor.name} cannot oppose themself. Name another target.")
        target.check_standing()
        if self.contact:
            check_contact(play, actor, target, self.anyway)
        self.engage(play, actor, [target])
        made = throw(play, actor, trait, self.tn, self.modifier, self.hide_tn)
        play.emit(Opposed(made, play.now(target).who))
        if made.roll.success is not False:
            play.ask(
                React(
                    who=target.id,
                    actor=made.who,
                    traits=reactions,
                    tn=made.roll.result,
                    hide_tn=sets_secret_tn(play, made),
                    modifier=self.reaction_modifier,
                )
            )
