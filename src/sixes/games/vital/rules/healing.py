"""Healing, which returns hearts to the characteristics that they came from."""

from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command, OneOrGroup
from sixes.engine.game import Event, Memory, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.damage import ChooseHeart, plight_of, tell_hearts, without_hearts
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import characteristic
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned, Who
from sixes.text import counted


class Healed(Event, frozen=True, tag="healed"):
    who: Who
    hearts: tuple[str, ...]
    vp: int

    def evolve(self, game: Game) -> Game:
        lost = without_hearts(game[self.who].lost, self.hearts)
        return game.put(replace(game[self.who], lost=lost, dead=False))

    @minds_masks
    def recall(self) -> Memory | None:
        return Memory(topic=plight_of(self.who)) if self.hearts else None

    @minds_masks
    def tell(self) -> list[Line]:
        if not self.hearts:
            return [self.who.veil(self.who, " is unhurt.")]
        gain = Toned(f"regains {counted(len(self.hearts), 'VP')}", "good")
        now = self.who.veil(f" and has {self.vp}")
        return [(self.who, " ", gain, *tell_hearts(self.who, self.hearts), *now, ".")]


def heal(play: Play, character: Character, count: int | None, first: str = "") -> None:
    """Hearts return to the characteristics that they came from."""
    if character.dead:
        raise Illegal(f"{character.name} is dead.", WayOut("The GM can change that", "fate"))
    if first and first not in character.lost:
        raise Illegal(f"{character.name} has lost no heart on {first.title()}.")
    hearts = tuple(sorted(character.healing_order(), key=lambda heart: heart != first)[:count])
    play.close(*(prompt for prompt in play.game.asking(ChooseHeart) if prompt.who == character.id))
    play.emit(Healed(character.who, hearts, character.vp + len(hearts)))


class Heal(Command, frozen=True, tag="heal"):
    """Give back lost VPs: all of them, unless a number is given."""

    example = "heal party"
    who: OneOrGroup
    count: Annotated[
        int | None, About("How many VPs.", low=1, high=limits.HEALTH, positional=True)
    ] = None
    regain: Annotated[str, About("The characteristic whose heart returns first.", "trait")] = ""

    def decide(self, play: Play) -> None:
        characters = play.find_all([self.who])
        for character in [c for c in characters if c.lost and not c.dead] or characters[:1]:
            heal(play, character, self.count, self.regain and characteristic(self.regain))
