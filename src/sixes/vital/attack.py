"""V13 and V14: attacks, hazards and defense."""

from collections import deque
from collections.abc import Sequence
from typing import Annotated

from sixes import limits
from sixes.engine.command import Rolling, Several
from sixes.engine.game import NOBODY, Event, Option, Prompt, Urge, minds_masks
from sixes.fields import About
from sixes.pools.notation import read_vital
from sixes.pools.vital import Pool
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Who, each
from sixes.vital.character import Character
from sixes.vital.chase import check_contact
from sixes.vital.damage import DamagePool, Lose, chosen_hearts, roll_damage
from sixes.vital.game import Game, Play
from sixes.vital.possessions import use_up
from sixes.vital.rolls import (
    HideTN,
    Modifier,
    RollPrompt,
    Throw,
    Thrown,
    sets_secret_tn,
    tell_tn,
    throw,
)
from sixes.vital.scene import Unresolved
from sixes.vital.turns import Hostile, each_in_turn

DefenseModifier = Annotated[
    int, About("The GM's bonus or penalty to the defense.", low=-limits.NUMBER, gm=True)
]


class Attacked(Thrown, frozen=True, tag="attacked"):
    targets: tuple[Who, ...]
    weapon: str = ""

    @minds_masks
    def tell(self) -> list[Line]:
        who = self.throw.who
        weapon = who.veil(f" with {self.weapon}," if self.weapon else ",")
        return [(who, " attacks ", *each(self.targets), *weapon, *self.throw.tell())]


class Defended(Thrown, frozen=True, tag="defended"):
    @minds_masks
    def tell(self) -> list[Line]:
        made = self.throw
        return [(made.who, " defends", *made.tell(), *made.roll.tell_verdict("safe", "hit"))]


class RollDamage(Prompt, Unresolved, frozen=True, kw_only=True, tag="roll damage"):
    urge = Urge.ROUTINE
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


def _threaten(play: Play, defenses: Sequence[Defend]) -> None:
    """All defenses come before any damage. The fallen make none (V17)."""
    defenseless = []
    for defend in defenses:
        if defend.tn is None or play.game.characters[defend.who].out_of_action:
            defenseless.append(defend)
        else:
            play.ask(defend)
    for defend in defenseless:
        defend.land(play)
    play.settle()


class Attack(Hostile, frozen=True, tag="attack"):
    """Attack, defense and damage in one. A group attacks one by one, sharing out the targets."""

    has_odds = True
    example = "attack Jo 'Ghoul 1' --dice '5,1,2,3 / 4 / 3'"
    who: Annotated[str, About("Who attacks, or a group in the plural.", "character")]
    targets: Annotated[tuple[str, ...], About("Who is attacked.", "character")]
    weapon: Annotated[str, About("The possession to use. The first, if none.", "possession")] = ""
    modifier: Modifier = 0
    defense_modifier: DefenseModifier = 0
    lose: Lose = ()

    def decide(self, play: Play) -> None:
        attackers, targets = play.actors(self.who), play.find_all(self.targets)
        if len(attackers) == 1:
            self._strike(play, attackers[0], targets)
        elif not play.seat.is_gm:
            raise Forbidden("Attack with one character at a time.")
        else:
            self._swarm(play, play.game.able(attackers), targets)

    def _swarm(self, play: Play, attackers: list[Character], targets: list[Character]) -> None:
        """Each attacks as its turn comes, until someone else's does or no target stands."""
        if all(target.out_of_action for target in targets):
            raise Illegal("Every target is out of action already. Name another.")
        standing, in_scene = deque(targets), play.game.in_scene
        for attacker in each_in_turn(play, attackers, self.anyway):
            while play.now(standing[0]).out_of_action:
                standing.popleft()
            self._strike(play, attacker, [play.now(standing[0])])
            standing.rotate(-1)
            all_down = all(play.now(target).out_of_action for target in standing)
            if all_down or play.game.in_scene != in_scene:
                return

    def _strike(self, play: Play, attacker: Character, targets: list[Character]) -> None:
        weapon = attacker.weapon(self.weapon)
        possession = weapon.possession
        if any(target.id == attacker.id for target in targets):
            raise Illegal(f"{attacker.name} cannot attack themself. Name another target.")
        if len(targets) > 1 and not (play.seat.is_gm or (possession and possession.several)):
            raise Forbidden("That weapon strikes one target. Choose one, or ask the GM.")
        for target in targets if weapon.range == "melee" else ():
            check_contact(play, attacker, target, self.anyway)
        self.engage(play, attacker, targets, free=bool(possession and possession.free))
        targets = [play.now(target) for target in targets]
        made = throw(play, attacker, "attack", modifier=self.modifier)
        play.emit(
            Attacked(made, tuple(t.who for t in targets), possession.name if possession else "")
        )
        if possession:
            use_up(play, attacker, possession)
        defenses = [
            Defend(
                who=target.id,
                attacker=attacker.id,
                tn=made.roll.result,
                hide_tn=sets_secret_tn(play, made),
                modifier=self.defense_modifier,
                damage=weapon.damage,
                lose=chosen_hearts(target, self.lose),
            )
            for target in targets
        ]
        _threaten(play, defenses)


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
    hide_tn: HideTN = False
    lose: Lose = ()

    def decide(self, play: Play) -> None:
        characters, pool = play.find_all(self.who), read_vital(self.pool)
        play.emit(HazardMet(tuple(c.who for c in characters), self.tn, self.hide_tn))
        defenses = [
            Defend(
                who=character.id,
                tn=self.tn,
                hide_tn=self.hide_tn,
                modifier=self.defense_modifier,
                damage=pool,
                lose=chosen_hearts(character, self.lose),
            )
            for character in characters
        ]
        _threaten(play, defenses)
