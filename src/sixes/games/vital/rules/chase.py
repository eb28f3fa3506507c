"""Chase: the target's roll sets a TN, and each chaser closes in or falls back."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Command, Rolling
from sixes.engine.game import Event, Option
from sixes.fields import About
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.distances import (
    FARTHEST,
    DistanceRoll,
    Hold,
    RunningTrait,
    ask_runners,
    begin_turns,
    runners,
)
from sixes.games.vital.rules.game import Game, Member, Play, Scene
from sixes.games.vital.rules.groups import group_result
from sixes.games.vital.rules.roll_off import roll_off
from sixes.games.vital.rules.rolls import (
    Modifier,
    RollPrompt,
    Shortlist,
    Throw,
    Thrown,
    best_first,
    shortlist,
)
from sixes.games.vital.rules.scene import (
    PhaseBegan,
    RoundPrompt,
    TermsSet,
    begin_round,
    begin_scene,
    check_between_rolls,
    end_scene,
    leave,
)
from sixes.games.vital.rules.turns import overrule
from sixes.refusal import Illegal
from sixes.story import Line, Toned, secret_if

CONTACT = 1
FARTHEST_START = FARTHEST - 1
TargetTrait = Annotated[str, About("What the target rolls, if not the same.", "trait")]


class Pursue(DistanceRoll, frozen=True, kw_only=True, tag="pursue"):
    purpose = "chase"

    @staticmethod
    def moved(distance: int, success: bool) -> int:
        return max(CONTACT, distance - 1) if success else distance + 1


class Fled(Thrown, frozen=True, tag="fled"):
    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.throw.who), result=self.throw.roll.result))


class Flee(RollPrompt, RoundPrompt, frozen=True, kw_only=True, tag="flee"):
    def reason(self, game: Game) -> Line:
        return (" to set the chase TN",)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Fled(made))


class Holding(Event, frozen=True, tag="holding"):
    members: tuple[int, ...]

    def evolve(self, game: Game) -> Game:
        return game.with_scene(replace(game.running(), holding=self.members))


class ChaseTNSet(Event, frozen=True, tag="chase tn"):
    tn: int
    hidden: bool = False

    def evolve(self, game: Game) -> Game:
        return game.with_scene(
            replace(game.running(), tn=self.tn, hide_tn=self.hidden, phase="pace")
        )

    def tell(self) -> list[Line]:
        return [secret_if(self.hidden, "The chase TN is ", Toned(str(self.tn), "strong"), ".")]


def open_round(play: Play, holding: Sequence[int] = ()) -> None:
    scene = play.game.running()
    begin_round(play, scene.round + 1, "target", play.audience)
    if tuple(holding) != scene.holding:
        play.emit(Holding(tuple(holding)))
    for target in play.game.standing("target"):
        traits = best_first(play.game.characters[target.id], scene.target_traits)
        play.ask(Flee(who=target.id, traits=traits))


def target_is_masked(game: Game) -> bool:
    """If so, the TN that its roll sets is secret."""
    return any(game.who(target.id).stage != "open" for target in game.running().cast_as("target"))


def carry_on(play: Play) -> None:
    scene = play.game.running()
    if scene.phase == "pace":
        begin_turns(play)
        return
    targets = scene.cast_as("target")
    results = [target.result for target in targets if target.result is not None]
    if not results:
        play.emit(PhaseBegan("turns"))
        return
    hidden = play.audience != "public" or target_is_masked(play.game)
    play.emit(ChaseTNSet(group_result(results, scene.lowest), hidden))
    ask_runners(play, Pursue, "chaser", scene.holding, hidden)


def check_end(play: Play) -> None:
    for chaser in play.game.running().cast_as("chaser"):
        if chaser.distance >= FARTHEST or play.game.characters[chaser.id].out_of_action:
            leave(play, chaser.id, dropped_out=True)
    if not play.game.anyone_standing("target"):
        end_scene(play, "defeated")
    elif not play.game.anyone_standing("chaser"):
        end_scene(play, "escaped")


def distance_between(game: Game, one: Character, other: Character) -> int:
    """Only the two sides of a chase are ever out of contact."""
    members = game.scene.members if game.scene else {}
    pair = [members[c.id] for c in (one, other) if c.id in members]
    apart = {member.role for member in pair} == {"target", "chaser"}
    return sum(member.distance for member in pair) if apart else CONTACT


def check_contact(play: Play, actor: Character, other: Character, anyway: bool) -> None:
    """In a chase, melee and other contact between its two sides need distance 1."""
    if (distance := distance_between(play.game, actor, other)) > CONTACT:
        refusal = (
            f"{other.name} is at distance {distance}, and contact needs {CONTACT}. Close in first."
        )
        overrule(play, actor, anyway, refusal, f"makes contact at distance {distance}")


class StartChase(Command, frozen=True, tag="chase start"):
    """Set up a chase."""

    example = "chase start 'Ghoul 1' Jo@2 Reis@3"
    target: Annotated[
        str, About("Who flees: a character, a group, or party.", "character", commas=True)
    ]
    chasers: Annotated[tuple[str, ...], About("Who follows, as Jo or Jo@2.", "character")]
    distance: Annotated[int, About("The distance of the others.", low=1, high=FARTHEST_START)] = 3
    trait: Shortlist = "agility"
    target_trait: TargetTrait = ""
    lowest: Annotated[bool, About("Several targets go at the pace of the slowest.")] = False

    def decide(self, play: Play) -> None:
        targets = {
            c.id: Member(c.id, "target") for c in play.game.able(play.find_all([self.target]))
        }
        chasers = runners(play, self.chasers, "chaser", self.distance, FARTHEST_START)
        if both := targets.keys() & chasers:
            raise Illegal(
                f"{play.game.who(min(both)).name} cannot both flee and chase. Choose one."
            )
        scene = Scene(
            "chase",
            targets | chasers,
            traits=shortlist(self.trait),
            target_traits=shortlist(self.target_trait or self.trait),
            lowest=self.lowest,
            start=max(chaser.distance for chaser in chasers.values()),
        )
        begin_scene(play, scene)


class RollChase(Rolling, frozen=True, tag="chase roll"):
    """Open the next round of the chase. Turns that were not taken are lost."""

    example = "chase roll"
    trait: RunningTrait = ""
    target_trait: TargetTrait = ""
    hold: Hold = ()

    def decide(self, play: Play) -> None:
        scene = check_between_rolls(play.game.running("chase"))
        if self.trait or self.target_trait:
            traits = shortlist(self.trait) if self.trait else scene.traits
            # A target who was given no trait of its own rolls the same as the chasers.
            theirs = traits if scene.target_traits == scene.traits else scene.target_traits
            play.emit(
                TermsSet(traits, shortlist(self.target_trait) if self.target_trait else theirs)
            )
        open_round(play, [play.game.member(c).id for c in play.find_all(self.hold)])


class Caught(Command, frozen=True, tag="chase caught"):
    """End the chase with the target caught."""

    example = "chase caught"

    def decide(self, play: Play) -> None:
        play.game.running("chase")
        end_scene(play, "caught")


class SettleChase(Rolling, frozen=True, tag="chase settle"):
    """Settle a stalled chase by a roll off among all who are in it."""

    example = "chase settle --trait vigor"
    trait: Shortlist = ""
    modifier: Modifier = 0

    def decide(self, play: Play) -> None:
        scene = check_between_rolls(play.game.running("chase"))
        play.emit(PhaseBegan("roll off"))
        traits = shortlist(self.trait) if self.trait else scene.traits
        roll_off(
            play,
            [member.id for member in play.game.standing()],
            traits,
            self.modifier,
            ends_scene=True,
        )
