"""What a chase and a race share: a distance for each runner, and a roll that changes it."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.game import Event, Option, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.game import Game, Member, Play, Role
from sixes.games.vital.rules.rolls import RollPrompt, Throw, Thrown, best_first
from sixes.games.vital.rules.scene import PhaseBegan, Placed, RoundPrompt
from sixes.refusal import Illegal
from sixes.story import Line, Toned, Who

FARTHEST = 6
Hold: TypeAlias = Annotated[
    tuple[str, ...], About("Who keeps their distance, even on a success.", "character")
]
RunningTrait: TypeAlias = Annotated[str, About("Roll this characteristic from now on.", "trait")]


def runners(
    play: Play, typed: tuple[str, ...], role: Role, default: int, farthest: int
) -> dict[int, Member]:
    """Members from names such as `Jo@3`."""
    given: dict[int, int | None] = {}
    known = play.known()
    for text in typed:
        for names, distance in [(text, None)] if text in known.named else _with_distances(text):
            # In `Jo,Reis@3` the distance is the last name's alone.
            *others, last = known.split(names)
            for character in play.game.able(known.several(others)) if others else ():
                given.setdefault(character.id, None)
            for character in play.game.able(known.several([last])):
                earlier = given.get(character.id)
                if None not in (earlier, distance) and earlier != distance:
                    raise Illegal(f"{character.name} is given two distances. Keep one.")
                given[character.id] = earlier if distance is None else distance
    what = f"A {role}'s starting distance"
    return {
        key: Member(
            key, role, limits.within(default if distance is None else distance, 1, farthest, what)
        )
        for key, distance in given.items()
    }


def _with_distances(text: str) -> list[tuple[str, int | None]]:
    parts = re.findall(r"[^@]*@ ?[0-9]+ ?(?:,|$)|.+", text)
    return [read_distance(part.strip(", ")) for part in parts]


class DistanceRolled(Thrown, frozen=True, tag="paced"):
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


class DistanceRoll(RollPrompt, RoundPrompt, frozen=True, kw_only=True):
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
        play.emit(
            DistanceRolled(made, before, max(before, distance) if option.lesser else distance)
        )


def ask_runners(
    play: Play, prompt: type[DistanceRoll], role: Role, holding: Sequence[int], hide_tn: bool
) -> None:
    scene = play.game.running()
    for member in play.game.standing(role):
        runner, hold = play.game.characters[member.id], member.id in holding
        traits = best_first(runner, scene.traits, None if hide_tn else scene.tn)
        play.ask(prompt(who=member.id, traits=traits, tn=scene.tn, hide_tn=hide_tn, hold=hold))


def begin_turns(play: Play) -> None:
    """Distance serves as initiative, and a target's is the chase TN."""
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


def read_distance(text: str) -> tuple[str, int | None]:
    """Split `Jo@3` or `2d6@3` into what runs and how far off it is."""
    found = re.fullmatch(r"(.*)@\s*([0-9]{1,9})\s*", text)
    return (found[1], int(found[2])) if found else (text, None)
