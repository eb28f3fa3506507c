"""What a chase and a race share: a distance for each runner, and a roll that changes it."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.game import Event, Option, minds_masks
from sixes.fields import About
from sixes.pools.notation import read_distance
from sixes.story import Line, Toned, Who
from sixes.vital.game import Game, Member, Play, Role
from sixes.vital.rolls import RollPrompt, Throw, Thrown
from sixes.vital.scene import PhaseBegan, Placed, RoundPrompt

FARTHEST = 6
Hold: TypeAlias = Annotated[
    tuple[str, ...], About("Who keeps their distance, even on a success.", "character")
]
PaceTrait: TypeAlias = Annotated[str, About("Roll this characteristic from now on.", "trait")]


def runners(
    play: Play, typed: tuple[str, ...], role: Role, default: int, farthest: int
) -> dict[int, Member]:
    """Members from names such as `Jo@3`."""
    members: dict[int, Member] = {}
    known = play.known()
    for text in typed:
        for names, given in [(text, None)] if text in known.named else _with_distances(text):
            # In `Jo,Reis@3` the distance is the last name's alone.
            *others, last = known.split(names)
            for name, distance in *((other, None) for other in others), (last, given):
                distance = default if distance is None else distance
                limits.within(distance, 1, farthest, f"A {role}'s starting distance")
                for character in play.game.able(known.several([name])):
                    members[character.id] = Member(character.id, role, distance)
    return members


def _with_distances(text: str) -> list[tuple[str, int | None]]:
    parts = re.findall(r"[^@]*@ ?[0-9]+ ?(?:,|$)|.+", text)
    return [read_distance(part.strip(", ")) for part in parts]


class Paced(Thrown, frozen=True, tag="paced"):
    before: int
    distance: int

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.throw.who), distance=self.distance))

    @minds_masks
    def tell(self) -> list[Line]:
        if self.distance < self.before:
            change = Toned(f"closes to {self.distance}", "good")
        elif self.distance > self.before:
            change = Toned(f"falls back to {self.distance}", "bad")
        else:
            change = Toned(f"stays at {self.distance}", "strong")
        return [(*self.throw.tell_rolled(), ": ", change)]


class Pace(RollPrompt, RoundPrompt, frozen=True, kw_only=True):
    purpose: ClassVar[str]
    hold: bool = False

    @staticmethod
    def moved(distance: int, success: bool) -> int:
        raise NotImplementedError

    def reason(self, game: Game) -> Line:
        return (f" in the {self.purpose}",)

    def options(self, game: Game) -> list[Option]:
        """Closing in is the runner's choice, so each trait can also be rolled to hold."""
        closing = super().options(game)
        holding = [
            option._replace(
                choice=f"hold {option.choice}",
                label=f"{option.label}, but stay put",
                lesser=True,
            )
            for option in closing
        ]
        return holding + closing if self.hold else closing + holding

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        before = play.game.running().members[self.who].distance
        distance = self.moved(before, bool(made.roll.success))
        play.emit(Paced(made, before, max(before, distance) if option.lesser else distance))


def ask_pace(
    play: Play, prompt: type[Pace], role: Role, holding: Sequence[int], hide_tn: bool
) -> None:
    scene = play.game.running()
    for member in play.game.standing(role):
        hold = member.id in holding
        play.ask(
            prompt(who=member.id, traits=scene.traits, tn=scene.tn, hide_tn=hide_tn, hold=hold)
        )


def begin_turns(play: Play) -> None:
    """V24 and V25: distance serves as initiative, and a target's is the chase TN."""
    scene = play.game.running()
    for member in play.game.standing():
        initiative = scene.tn or 0 if member.role == "target" else member.distance
        play.emit(Placed(play.game.who(member.id), initiative))
    play.emit(PhaseBegan("turns"))


class DistanceSet(Event, frozen=True, tag="distance set"):
    who: Who
    distance: int

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), distance=self.distance))

    @minds_masks
    def tell(self) -> list[Line]:
        return [("The GM sets ", self.who, f"'s distance to {self.distance}.")]
