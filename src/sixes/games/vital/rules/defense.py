"""Defense: against an attack or a hazard, and the damage that follows a failure."""

from collections.abc import Container, Sequence
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Actor, Command, Rolling, Several
from sixes.engine.effects import Source
from sixes.engine.game import NOBODY, Event, Option, Prompt, Waits, minds_masks
from sixes.fields import About
from sixes.games.vital.pool import Pool, read_vital
from sixes.games.vital.rules.damage import DamagePool, Lose, chosen_hearts, roll_damage
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import (
    HideTN,
    RollPrompt,
    Throw,
    Thrown,
    tell_tn,
)
from sixes.games.vital.rules.scene import Unresolved
from sixes.refusal import Illegal
from sixes.story import Line, Who, each

DefenseModifier = Annotated[
    int, About("The GM's bonus or penalty to the defense.", low=-limits.NUMBER, gm=True)
]
IgnoreArmor = Annotated[
    bool, About("It is no blade, blow or point, so body armor does not help.", gm=True, rare=True)
]


class Defended(Thrown, frozen=True, tag="defended"):
    @minds_masks
    def tell(self) -> list[Line]:
        made = self.throw
        return [(made.who, " defends", *made.tell(), *made.roll.tell_verdict("safe", "hit"))]


class RollDamage(Prompt, Unresolved, frozen=True, kw_only=True, tag="roll damage"):
    waits = Waits.FOR_REAL_DICE
    may_be_secret = True
    target: int
    damage: Pool
    lose: tuple[str, ...] = ()

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.target)

    @property
    def from_hazard(self) -> bool:
        return self.who == NOBODY

    @minds_masks
    def ask(self, game: Game) -> Line:
        roller = "The GM" if self.who == NOBODY else game.who(self.who)
        return (roller, " rolls damage against ", game.who(self.target))

    def options(self, game: Game) -> list[Option]:
        return [Option("damage", "Damage", self.damage)]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        source = None if self.who == NOBODY else play.game.who(self.who)
        roll_damage(play, play.game.characters[self.target], self.damage, source, self.lose)


class Defend(RollPrompt, Unresolved, frozen=True, kw_only=True, tag="defend"):
    may_be_secret = True

    traits: tuple[str, ...] = ("defense",)
    attacker: int = NOBODY
    damage: Pool
    lose: tuple[str, ...] = ()
    ignores_armor: bool = False
    backstab: int = 0
    """The attacker's Intelligence result, which comes off the armor's bonus."""

    def others(self, game: Game) -> Sequence[Source]:
        armor = game.characters[self.who].armor
        if self.ignores_armor:
            return [("armor ignored", -armor)]
        return [("backstab", -min(armor, self.backstab))]

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.attacker)

    @property
    def from_hazard(self) -> bool:
        return self.attacker == NOBODY

    def reason(self, game: Game) -> Line:
        return (
            (" to escape the hazard",)
            if self.attacker == NOBODY
            else (" to stop ", game.who(self.attacker))
        )

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Defended(made))
        if not made.roll.success:
            self.land(play)

    def land(self, play: Play) -> None:
        play.ask(RollDamage(who=self.attacker, target=self.who, damage=self.damage, lose=self.lose))


def threaten(play: Play, defenses: Sequence[Defend]) -> None:
    """All defenses come before any damage. The fallen make none."""
    defenseless = []
    for defend in defenses:
        if defend.tn is None or play.game.characters[defend.who].out_of_action:
            defenseless.append(defend)
        else:
            play.ask(defend)
    for defend in defenseless:
        defend.land(play)
    members = play.game.scene.members if play.game.scene else {}
    _roll_defenses(play, {d.who for d in defenses if d.who in members and members[d.who].braced})
    play.settle()


def _roll_defenses(play: Play, who: Container[int]) -> None:
    for defend in play.game.asking(Defend) if who else ():
        # An earlier blow may have felled them, which closes their other prompts.
        if defend.who in who and defend in play.game.prompts:
            play.answer(defend, None)
            play.settle()


class Braced(Event, frozen=True, tag="braced"):
    who: Who

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), braced=True))


class DefendAll(Command, frozen=True, tag="defend"):
    """Roll all of a character's open defenses, and any more in this round as they come."""

    example = "defend Jo"
    for_players = True
    who: Actor

    def decide(self, play: Play) -> None:
        character, scene = play.actor(self.who), play.game.scene
        if not any(defend.who == character.id for defend in play.game.asking(Defend)):
            raise Illegal(f"Nothing threatens {character.name} now.")
        if scene and character.id in scene.members:
            play.emit(Braced(character.who))
        _roll_defenses(play, {character.id})


class HazardMet(Event, frozen=True, tag="hazard"):
    who: tuple[Who, ...]
    tn: int | None
    hide_tn: bool = False

    @minds_masks
    def tell(self) -> list[Line]:
        terms = (
            (", with no defense",)
            if self.tn is None
            else (", who may defend", *tell_tn(self.tn, self.hide_tn))
        )
        return [("A hazard threatens ", *each(self.who), *terms, ".")]


class Hazard(Rolling, frozen=True, tag="hazard"):
    """Threaten characters with damage. They defend if there is a TN."""

    has_odds = True
    example = "hazard party 1d6 --tn 5"
    who: Several
    pool: DamagePool
    tn: Annotated[int | None, About("The TN to defend against.")] = None
    defense_modifier: DefenseModifier = 0
    ignore_armor: IgnoreArmor = False
    hide_tn: HideTN = False
    lose: Lose = ()

    def decide(self, play: Play) -> None:
        characters, pool = play.find_all(self.who), read_vital(self.pool)
        if (self.defense_modifier or self.ignore_armor) and self.tn is None:
            raise Illegal("With no TN there is no defense to modify. Give a TN.")
        play.emit(HazardMet(tuple(c.who for c in characters), self.tn, self.hide_tn))
        defenses = [
            Defend(
                who=character.id,
                tn=self.tn,
                hide_tn=self.hide_tn,
                modifier=self.defense_modifier,
                damage=pool,
                ignores_armor=self.ignore_armor,
                lose=chosen_hearts(character, self.lose),
            )
            for character in characters
        ]
        threaten(play, defenses)
