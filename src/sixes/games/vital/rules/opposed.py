"""Opposed Action: the actor's result is the TN of the target's reaction."""

from typing import Annotated

from sixes import limits
from sixes.engine.command import Actor
from sixes.engine.game import Option, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.chase import check_contact
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import (
    HideTN,
    Modifier,
    RollPrompt,
    Throw,
    Thrown,
    Trait,
    characteristic,
    sets_secret_tn,
    shortlist,
    throw,
)
from sixes.games.vital.rules.scene import Unresolved
from sixes.games.vital.rules.turns import Hostile
from sixes.refusal import Illegal
from sixes.story import Line, Who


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
    reaction: Annotated[str, About("What they resist with, or a shortlist.", "trait", commas=True)]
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
                    tn=play.game.rules.reaction_tn(made.roll.result),
                    hide_tn=sets_secret_tn(play, made),
                    modifier=self.reaction_modifier,
                )
            )
