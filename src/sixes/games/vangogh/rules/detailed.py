"""Detailed challenges, of which an attack is the commonest."""

from functools import partial
from itertools import cycle
from typing import Annotated

from sixes.engine.command import Actor
from sixes.engine.game import Event, Waits, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import carries_on
from sixes.games.vangogh.rules.character import Character, Damage, Possession
from sixes.games.vangogh.rules.checks import Venture
from sixes.games.vangogh.rules.game import Game, LastRoll, Play
from sixes.games.vangogh.rules.harm import Hit, mark_of
from sixes.games.vangogh.rules.rolls import (
    Checked,
    HideDifficulty,
    RollPrompt,
    Trait,
    passive_of,
    rollable,
)
from sixes.games.vangogh.rules.throws import Sequel, Throw
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Who
from sixes.text import fold, pick

_BARE_HANDS = Possession(name="")
ThenWager = Annotated[int, About("A Wager on the second roll.")]


class Resolve(RollPrompt, frozen=True, kw_only=True, tag="resolve"):
    may_be_secret = True

    def reason(self, game: Game) -> Line:
        return (" to resolve the challenge",)


class RollDamage(RollPrompt, frozen=True, kw_only=True, tag="roll damage"):
    waits = Waits.FOR_REAL_DICE
    may_be_secret = True
    for_damage = True
    target: int

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.target)

    def reason(self, game: Game) -> Line:
        return (" for damage to ", game.who(self.target))

    def rolled(self, play: Play, made: Throw, answer: object) -> None:
        deal_damage(play, made, self.target)


class DamageRolled(Checked, frozen=True, kw_only=True, tag="damage rolled"):
    target: Who

    def as_last_roll(self, game: Game) -> LastRoll:
        return LastRoll(self.throw, self.audience, target=self.target.id)

    @minds_masks
    def tell(self) -> list[Line]:
        return [("Damage to ", self.target, ": ", *super().tell()[0])]


def deal_damage(play: Play, made: Throw, target: int) -> None:
    play.emit(DamageRolled(made, target=play.game.who(target)))
    # A card is in plain view, so a secret blow leaves its harm for the GM to record.
    if made.roll.success and play.audience == "public":
        play.emit(Hit(play.game.who(target), mark_of(made)))


def follow(play: Play, setup: Throw, sequel: Sequel) -> None:
    play.emit(Checked(setup, passes_on=True, sequel=sequel))
    if not carries_on(setup.roll.success, sequel.assist):
        return
    play.game.characters[sequel.who].check_standing()
    prompt = partial(RollDamage, target=sequel.target) if sequel.target else Resolve
    play.ask(
        prompt(
            who=sequel.who,
            traits=(sequel.trait,),
            difficulty=sequel.difficulty,
            hidden=sequel.hidden,
            wager=sequel.wager,
            sources=(*sequel.sources, ("Advantage", setup.roll.advantage)),
        )
    )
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
        sequel = Sequel(
            who=second.check_standing().id,
            assist=self.assist,
            trait=rollable(play, second, self.then),
            difficulty=self.then_difficulty,
            hidden=self.hide_difficulty,
            wager=self.then_wager,
        )
        trait = rollable(play, first, self.trait)
        setup = self.roll(play, first, trait, self.difficulty, self.hide_difficulty)
        follow(play, setup, sequel)


class Attacked(Event, frozen=True, tag="attacked"):
    who: Who
    target: Who
    weapon: str = ""
    aimed: bool = False

    @minds_masks
    def tell(self) -> list[Line]:
        weapon = self.who.veil(f" with {self.weapon}") if self.weapon else ()
        aimed = ", aiming around any armor." if self.aimed else "."
        return [(self.who, " attacks ", self.target, *weapon, aimed)]


class Attack(Venture, frozen=True, tag="attack"):
    """Roll to hit against Defense, then for damage against Toughness."""

    example = "attack Ysolde 'Bandit 1' --wager 1"
    who: Annotated[str, About("Who attacks, or a group in the plural.", "character", commas=True)]
    targets: Annotated[tuple[str, ...], About("Who is attacked.", "character")]
    skill: Annotated[str, About("The trait that attacks. The weapon's, or Fighting.", "trait")] = ""
    damage: Annotated[
        str, About("The trait that does damage. The weapon's, or Might.", "trait")
    ] = ""
    weapon: Annotated[str, About("The possession to use. The first, if none.", "possession")] = ""
    aim: Annotated[bool, About("Aim around armor, which then adds to Defense.", rare=True)] = False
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
        attackers = [c for c in attackers if not c.out_of_action] or attackers
        for attacker, target in zip(attackers, cycle(targets)):
            self._strike(play, play.own(attacker), target)

    def _strike(self, play: Play, attacker: Character, target: Character) -> None:
        if attacker.id == target.id:
            raise Illegal(f"{attacker.name} cannot attack themself. Name another target.")
        weapon, hidden = self.weapon_of(attacker), self.hide_difficulty or target.stage != "open"
        skill = rollable(play, attacker, self.skill or weapon.skill)
        trait, dice = weapon.damage or Damage(self.damage or "Might", 0)
        sequel = Sequel(
            who=attacker.id,
            target=target.id,
            trait=rollable(play, attacker, trait) if trait else f"{dice}D",
            sources=((weapon.name, dice),) if trait and dice else (),
            difficulty=passive_of(play, target, self.toughness) + (0 if self.aim else target.armor),
            hidden=hidden,
            wager=self.then_wager,
        )
        defense = passive_of(play, target, self.defense) + (target.armor if self.aim else 0)
        play.bring_in(attacker, target)
        play.emit(Attacked(play.now(attacker).who, play.now(target).who, weapon.name, self.aim))
        follow(play, self.roll(play, attacker, skill, defense, hidden), sequel)

    def weapon_of(self, attacker: Character) -> Possession:
        """Unless one is named, the first that goes with any skill and damage that are."""
        weapons = {held.name: held for held in attacker.possessions if held.damage}
        if not self.weapon:
            fitting = (
                weapon
                for weapon in weapons.values()
                if fold(weapon.skill).startswith(fold(self.skill)) and self._deals(weapon)
            )
            return next(fitting, _BARE_HANDS)
        weapon = pick(self.weapon, weapons, f"weapon of {attacker.name}'s named")
        if not self._deals(weapon):
            raise Illegal(f"{weapon.name} deals {weapon.damage}. Leave the damage out.")
        return weapon

    def _deals(self, weapon: Possession) -> bool:
        return weapon.damage is not None and fold(weapon.damage.trait).startswith(fold(self.damage))
