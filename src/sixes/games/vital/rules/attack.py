"""Attack: one roll, which sets the TN of each target's defense."""

from collections import deque
from typing import Annotated

from sixes.engine.conditions import spend_conditions
from sixes.engine.effects import DAMAGE
from sixes.engine.game import minds_masks
from sixes.engine.possessions import Dropped
from sixes.fields import About
from sixes.games.vital.rules.character import Character, Weapon
from sixes.games.vital.rules.chase import check_contact
from sixes.games.vital.rules.damage import Lose, chosen_hearts
from sixes.games.vital.rules.defense import Defend, DefenseModifier, IgnoreArmor, threaten
from sixes.games.vital.rules.game import Play
from sixes.games.vital.rules.possessions import use_up
from sixes.games.vital.rules.rolls import (
    Modifier,
    Thrown,
    sets_secret_tn,
    throw,
)
from sixes.games.vital.rules.turns import Hostile, each_in_turn
from sixes.refusal import Forbidden, Illegal, WayOut
from sixes.story import Line, Who, each


class Attacked(Thrown, frozen=True, tag="attacked"):
    targets: tuple[Who, ...]
    weapon: str = ""

    @minds_masks
    def tell(self) -> list[Line]:
        who = self.throw.who
        weapon = who.veil(f" with {self.weapon}," if self.weapon else ",")
        return [(who, " attacks ", *each(self.targets), *weapon, *self.throw.tell())]


class GapSought(Thrown, frozen=True, tag="gap sought"):
    """The Intelligence roll of a backstab."""

    @minds_masks
    def tell(self) -> list[Line]:
        made = self.throw
        return [(made.who, " looks for a gap in the armor, with Intelligence", *made.tell())]


class Attack(Hostile, frozen=True, tag="attack"):
    """Attack, defense and damage in one. A group attacks one by one, sharing out the targets."""

    has_odds = True
    example = "attack Jo 'Ghoul 1' --dice '5,1,2,3 / 4 / 3'"
    who: Annotated[str, About("Who attacks, or a group in the plural.", "character", commas=True)]
    targets: Annotated[tuple[str, ...], About("Who is attacked.", "character")]
    weapon: Annotated[str, About("The possession to use. The first, if none.", "possession")] = ""
    modifier: Modifier = 0
    defense_modifier: DefenseModifier = 0
    lose: Lose = ()
    thrown: Annotated[bool, About("Throw a melee weapon, which spends one.", rare=True)] = False
    ignore_armor: IgnoreArmor = False
    backstab: Annotated[
        bool, About("From behind: an Intelligence roll first comes off armor.", gm=True, rare=True)
    ] = False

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
        if self.thrown and (possession is None or weapon.range == "ranged"):
            raise Illegal("Only a melee weapon that is a possession can be thrown. Name one.")
        if self.backstab:
            self._check_backstab(weapon, targets)
        for target in targets if weapon.range == "melee" and not self.thrown else ():
            check_contact(play, attacker, target, self.anyway)
        self.engage(play, attacker, targets, free=bool(possession and possession.free))
        self.roll(play, attacker, weapon, targets)

    def _check_backstab(self, weapon: Weapon, targets: list[Character]) -> None:
        if weapon.range == "ranged" or self.thrown or len(targets) > 1:
            raise Illegal("A backstab is a blow with a melee weapon, at one target.")
        if self.ignore_armor or weapon.ignores_armor or not targets[0].armor:
            raise Illegal(
                f"No body armor of {targets[0].name}'s is in the way.",
                WayOut("If something that they wear is, say so", "possession give", "armor"),
            )

    def roll(
        self, play: Play, attacker: Character, weapon: Weapon, targets: list[Character]
    ) -> None:
        """Make the attack, once it is known to be allowed."""
        targets, possession, gap = list(map(play.now, targets)), weapon.possession, 0
        if self.backstab:
            play.emit(sought := GapSought(throw(play, attacker, "intelligence")))
            gap = sought.throw.roll.result
        made = throw(play, attacker, "attack", modifier=self.modifier)
        play.emit(
            Attacked(made, tuple(t.who for t in targets), possession.name if possession else "")
        )
        spend_conditions(play, attacker, lambda effect: effect.names(DAMAGE))
        if possession and self.thrown and possession.uses is None:
            play.emit(Dropped(made.who, possession.name, 1))
        elif possession:
            use_up(play, attacker, possession)
        defenses = [
            Defend(
                who=target.id,
                attacker=attacker.id,
                tn=play.game.rules.reaction_tn(made.roll.result),
                hide_tn=sets_secret_tn(play, made),
                modifier=self.defense_modifier,
                damage=weapon.damage,
                lose=chosen_hearts(target, self.lose),
                ignores_armor=self.ignore_armor or weapon.ignores_armor,
                backstab=gap,
            )
            for target in targets
        ]
        threaten(play, defenses)
