"""Detailed challenges, of which an attack is the commonest."""

from itertools import cycle
from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Actor
from sixes.engine.game import Event, Waits, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import carries_on
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.checks import Venture
from sixes.games.vangogh.rules.game import Game, Play
from sixes.games.vangogh.rules.rolls import (
    Checked,
    HideDifficulty,
    RollPrompt,
    Throw,
    Trait,
    passive_of,
    rollable,
)
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Who

ThenWager = Annotated[int, About("A Wager on the second roll.")]


class Resolve(RollPrompt, frozen=True, kw_only=True, tag="resolve"):
    may_be_secret = True

    def reason(self, game: Game) -> Line:
        return (" to resolve the challenge",)


class RollDamage(RollPrompt, frozen=True, kw_only=True, tag="roll damage"):
    waits = Waits.FOR_REAL_DICE
    may_be_secret = True
    target: int

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.target)

    def reason(self, game: Game) -> Line:
        return (" for damage to ", game.who(self.target))

    def rolled(self, play: Play, made: Throw, answer: object) -> None:
        play.emit(DamageRolled(made, target=play.game.who(self.target)))


class DamageRolled(Checked, frozen=True, kw_only=True, tag="damage rolled"):
    target: Who

    @minds_masks
    def tell(self) -> list[Line]:
        return [("Damage to ", self.target, ": ", *super().tell()[0])]


def _follow(play: Play, setup: Throw, resolving: RollPrompt, assist: bool = False) -> None:
    play.emit(Checked(setup, passes_on=True))
    if carries_on(setup.roll.success, assist):
        play.ask(replace(resolving, sources=(("Advantage", setup.roll.advantage),)))
        play.settle()


class Detailed(Venture, frozen=True, tag="detailed"):
    """Make a setup roll, and spend its Advantage on a resolving roll."""

    example = "detailed Bram notice 1 persuasion 3 --then-who Ysolde --assist"
    who: Actor
    trait: Trait
    difficulty: Annotated[int, About("The difficulty of the setup.")]
    then: Annotated[str, About("The trait of the resolving roll.", "trait")]
    then_difficulty: Annotated[int, About("Its difficulty.")]
    then_who: Annotated[str, About("Who makes it, if someone else does.", "character")] = ""
    then_wager: ThenWager = 0
    assist: Annotated[bool, About("A failed setup does not stop the second roll.")] = False
    hide_difficulty: HideDifficulty = False

    def decide(self, play: Play) -> None:
        first = play.actor(self.who)
        second = play.find(self.then_who) if self.then_who else first
        if not play.seat.holds(second.id) and (second.npc or self.then_wager):
            raise Forbidden(f"Only whoever plays {second.name} can decide that roll. Ask them.")
        resolving = Resolve(
            who=second.id,
            traits=(rollable(play, second, self.then),),
            difficulty=self.then_difficulty,
            hidden=self.hide_difficulty,
            wager=self.then_wager,
        )
        trait = rollable(play, first, self.trait)
        setup = self.roll(play, first, trait, self.difficulty, self.hide_difficulty)
        _follow(play, setup, resolving, self.assist)


class Attacked(Event, frozen=True, tag="attacked"):
    who: Who
    target: Who

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " attacks ", self.target, ".")]


class Attack(Venture, frozen=True, tag="attack"):
    """Roll to hit against Defense, then for damage against Toughness."""

    example = "attack Ysolde 'Bandit 1' --wager 1"
    who: Annotated[str, About("Who attacks, or a group in the plural.", "character")]
    targets: Annotated[tuple[str, ...], About("Who is attacked.", "character")]
    skill: Annotated[str, About("The trait that attacks.", "trait")] = "Fighting"
    damage: Annotated[str, About("The trait that does damage.", "trait")] = "Might"
    defense: Annotated[str, About("The passive attribute to beat first.", "passive")] = "Defense"
    toughness: Annotated[str, About("The one that resists damage.", "passive")] = "Toughness"
    then_wager: ThenWager = 0
    hide_difficulty: HideDifficulty = False

    def decide(self, play: Play) -> None:
        attackers, targets = play.find_all([self.who]), play.find_all(self.targets)
        if len(targets) > len(attackers):
            raise Illegal("Each attacker has one target. Name one, or attack with a group.")
        if len(attackers) > 1 and not play.seat.is_gm:
            raise Forbidden("Attack with one character at a time.")
        if self.spend and len(attackers) > 1:
            raise Illegal("Advantage goes on one roll. Name a single attacker to spend it.")
        for attacker, target in zip(attackers, cycle(targets)):
            self._strike(play, play.own(attacker), target)

    def _strike(self, play: Play, attacker: Character, target: Character) -> None:
        if attacker.id == target.id:
            raise Illegal(f"{attacker.name} cannot attack themself. Name another target.")
        skill = rollable(play, attacker, self.skill)
        hidden = self.hide_difficulty or target.stage != "open"
        damage = RollDamage(
            who=attacker.id,
            target=target.id,
            traits=(rollable(play, attacker, self.damage),),
            difficulty=passive_of(play, target, self.toughness),
            hidden=hidden,
            wager=self.then_wager,
        )
        defense = passive_of(play, target, self.defense)
        play.bring_in(attacker, target)
        play.emit(Attacked(play.now(attacker).who, play.now(target).who))
        _follow(play, self.roll(play, attacker, skill, defense, hidden), damage)
