"""Damage: each die that beats the target's VPs costs a heart."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command, OneOrGroup, Rolling
from sixes.engine.game import Event, Memory, Option, Prompt, Throws, minds_masks
from sixes.fields import About
from sixes.games.vital.pool import Pool, damage_tn, meets, read_vital
from sixes.games.vital.rules.character import HEALTH, Character
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import characteristic
from sixes.refusal import Illegal
from sixes.story import Die, Faces, Line, Part, Secret, Toned, Who, aside, real_dice, secret_if
from sixes.text import counted, listed

DamagePool: TypeAlias = Annotated[str, About("The damage dice, such as 2d6-1.", "pool")]
Lose: TypeAlias = Annotated[
    tuple[str, ...], About("The characteristic whose heart goes first.", "trait", gm=True)
]


def tell_hearts(who: Who, hearts: Sequence[str]) -> Line:
    return who.veil(*aside(listed(heart.title() for heart in hearts if heart != HEALTH)))


def plight_of(who: Who) -> tuple[str, int]:
    """The recap's topic for a fall, a death and a recovery."""
    return ("plight", who.id)


class DamageRolled(Event, frozen=True, tag="damage rolled"):
    who: Who
    pool: Pool
    dice: tuple[int, ...]
    wounding: tuple[bool, ...]
    tn: int
    source: Who | None = None
    by_hand: bool = False

    @minds_masks
    def tell(self) -> list[Line]:
        # Which dice wound would give away a masked target's VPs as surely as the TN would.
        faces: Part = Faces(tuple(map(Die, self.dice, map(int, self.wounding))))
        if self.who.stage != "open":
            faces = Secret((faces,), (Faces(tuple(Die(die, 0) for die in self.dice)),))
        each = f" {self.pool.modifier:+} each" if self.pool.modifier else ""
        dice = (f", {self.pool}: ", faces, *real_dice(self.by_hand), each)
        masked = self.source is not None and self.source.stage != "open"
        tn = self.who.veil(f" against TN {self.tn}")
        wounds = sum(self.wounding)
        outcome = Toned(counted(wounds, "wound"), "bad") if wounds else Toned("no harm", "good")
        return [("Damage to ", self.who, *secret_if(masked, *dice), *tn, ": ", outcome)]

    def thrown(self) -> Throws:
        return Throws(self.source, self.dice)


class HeartsLost(Event, frozen=True, tag="hearts lost"):
    who: Who
    hearts: tuple[str, ...]
    vp: int

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], lost=game[self.who].lost + self.hearts))

    @minds_masks
    def recall(self) -> Memory | None:
        if self.vp:
            return None
        line = (self.who, " is out of action.")
        return Memory(line, plight_of(self.who), (self.who, " are out of action."))

    @minds_masks
    def tell(self) -> list[Line]:
        loss = (f" loses {counted(len(self.hearts), 'VP')}", *tell_hearts(self.who, self.hearts))
        out = (" and is ", Toned("out of action", "bad"))
        return [
            (self.who, *loss, *(self.who.veil(f" and has {self.vp} left") if self.vp else out), ".")
        ]


def without_hearts(lost: tuple[str, ...], regained: Sequence[str]) -> tuple[str, ...]:
    left = list(lost)
    for heart in regained:
        left.remove(heart)
    return tuple(left)


class HeartChosen(Event, frozen=True, tag="heart chosen"):
    who: Who
    kept: str
    lost: str

    def evolve(self, game: Game) -> Game:
        lost = without_hearts(game[self.who].lost, [self.kept])
        return game.put(replace(game[self.who], lost=(*lost, self.lost)))

    def tell(self) -> list[Line]:
        instead = f", and keeps {self.kept.title()}" if self.kept != self.lost else ""
        return [(self.who, f" gives up the heart on {self.lost.title()}{instead}.")]


class ChooseHeart(Prompt, frozen=True, kw_only=True, tag="choose heart"):
    """The default heart is gone already, so that play is never held up by the choice."""

    rolls = False
    outlasts_the_scene = True
    heart: str

    def ask(self, game: Game) -> Line:
        return (game.who(self.who), " chooses which heart to lose")

    def options(self, game: Game) -> list[Option]:
        hearts = dict.fromkeys([self.heart, *game.characters[self.who].unlost()])
        return [Option(heart, heart.title()) for heart in hearts]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        if answer or option.choice != self.heart:
            play.emit(HeartChosen(play.game.who(self.who), self.heart, option.choice))


def chosen_hearts(character: Character, names: Sequence[str]) -> tuple[str, ...]:
    """The hearts that these names pick, each of which must still be there."""
    chosen = tuple(characteristic(name) for typed in names for name in typed.split(","))
    for heart in chosen:
        if chosen.count(heart) > character.unlost().count(heart):
            raise Illegal(f"{character.name} has no heart left to lose on {heart.title()}.")
    return chosen


def roll_damage(
    play: Play, target: Character, pool: Pool, source: Who | None = None, lose: Sequence[str] = ()
) -> None:
    target = play.now(target)
    by_hand, tn = play.dice.by_hand, damage_tn(target.vp)
    dice = play.dice.exploding(pool.dice, f"The damage of {pool}")
    wounding = tuple(meets(pool.result(die), tn) for die in dice)
    play.emit(DamageRolled(target.who, pool, dice, wounding, tn, source, by_hand))
    lose_hearts(play, target, sum(wounding), lose)


def lose_hearts(play: Play, character: Character, count: int, chosen: Sequence[str] = ()) -> None:
    order = character.unlost()
    picked = [order.pop(order.index(heart)) for heart in chosen if heart in order][:count]
    order = list(without_hearts(tuple(character.unlost()), picked))
    unpicked = order[: count - len(picked)]
    if not picked and not unpicked:
        return
    hearts = (*picked, *unpicked)
    play.emit(HeartsLost(character.who, hearts, character.vp - len(hearts)))
    if play.now(character).out_of_action:
        play.close(*(prompt for prompt in play.game.prompts if prompt.who == character.id))
    elif len(set(order)) > 1:
        for heart in unpicked:
            play.ask(ChooseHeart(who=character.id, heart=heart))


class Damage(Rolling, frozen=True, tag="damage"):
    """Roll damage against a character, with no defense."""

    example = "damage Jo 2d6-1 --lose spirit"
    who: OneOrGroup
    pool: DamagePool
    lose: Lose = ()

    def decide(self, play: Play) -> None:
        pool = read_vital(self.pool)
        for character in play.find_all([self.who]):
            roll_damage(play, character, pool, lose=chosen_hearts(character, self.lose))
            play.settle()


class Wound(Command, frozen=True, tag="wound"):
    """Take VPs from a character, with no roll."""

    example = "wound Jo 1 --lose spirit"
    for_players = True
    who: OneOrGroup
    count: Annotated[int, About("How many.", low=1, high=limits.HEALTH, positional=True)] = 1
    lose: Annotated[tuple[str, ...], About("The characteristic to lose it from.", "trait")] = ()

    def decide(self, play: Play) -> None:
        for character in play.game.able(play.actors(self.who)):
            chosen = chosen_hearts(character, self.lose)
            if len(chosen) > self.count:
                raise Illegal(f"That names {len(chosen)} hearts. Give as many VPs to lose.")
            lose_hearts(play, character, self.count, chosen)
