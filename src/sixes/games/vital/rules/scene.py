"""What combats, chases and races share: their start, their members, rounds and their end."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from sixes.engine.conditions import pass_round
from sixes.engine.game import Audience, Event, Memory, Prompt, minds_masks
from sixes.games.vital.rules.game import Game, Member, Phase, Play, Scene
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned, Who, each

Ending: TypeAlias = Literal[
    "called", "hostiles down", "empty", "escaped", "caught", "defeated", "won"
]
_ENDINGS: dict[Ending, str] = {
    "called": "The GM ends it.",
    "hostiles down": "No hostile is left standing.",
    "empty": "Nobody is left in it.",
    "escaped": "The target escapes.",
    "caught": "The target is caught.",
    "defeated": "No target is left standing.",
    "won": " wins.",
}


class RoundPrompt:
    """Marks the prompts that a round waits for before its turns begin."""

    __slots__ = ()


class Unresolved:
    """Marks the prompts of an action that is rolled but not over, so cannot be interrupted."""

    __slots__ = ()

    @property
    def from_hazard(self) -> bool:
        return False


def round_prompts(game: Game) -> list[Prompt]:
    return [prompt for prompt in game.prompts if isinstance(prompt, RoundPrompt)]


class SceneBegan(Event, frozen=True, tag="scene began"):
    scene: Scene

    def evolve(self, game: Game) -> Game:
        return replace(game, scene=self.scene)

    def tell(self) -> list[Line]:
        return [(Toned(f"The {scene_name(self.scene)} begins.", "strong"),)]


def scene_name(scene: Scene) -> str:
    return "scene" if scene.kind == "initiative" else scene.kind


def begin_scene(play: Play, scene: Scene) -> None:
    if play.game.scene:
        raise Illegal(
            f"A {scene_name(play.game.scene)} is running.", WayOut("End it first", "scene end")
        )
    play.bring_in(*(play.game.characters[member] for member in scene.members))
    play.emit(SceneBegan(scene))


class SceneEnded(Event, frozen=True, tag="scene ended"):
    hidable = False
    name: str
    ending: Ending
    winners: tuple[Who, ...] = ()
    targets: tuple[Who, ...] = ()
    """Who fled, in a chase."""

    def evolve(self, game: Game) -> Game:
        return replace(game, scene=None)

    @minds_masks
    def recall(self) -> Memory:
        of_whom = (" of ", *each(self.targets)) if self.targets else ()
        how = (*each(self.winners), _ENDINGS[self.ending])
        if self.ending in ("called", "empty"):
            return Memory((f"The {self.name}", *of_whom, " is over."))
        return Memory((f"The {self.name}", *of_whom, " is over. ", *how))

    @minds_masks
    def tell(self) -> list[Line]:
        over = Toned(f"The {self.name} is over. ", "strong")
        return [(over, *each(self.winners), _ENDINGS[self.ending])]


def end_scene(play: Play, ending: Ending, winners: Sequence[Who] = ()) -> None:
    scene = play.game.running()
    # A blow dies with its scene. A hazard is no part of one, so goes on unless the GM ends it.
    unresolved = (
        prompt
        for prompt in play.game.prompts
        if isinstance(prompt, Unresolved)
        and (ending == "called" or not prompt.from_hazard)
        and not scene.members.keys().isdisjoint(prompt.involved())
    )
    play.close(*round_prompts(play.game), *unresolved)
    if scene.kind == "chase" and winners:
        ending = "escaped" if winners[0].id in [m.id for m in scene.cast_as("target")] else "caught"
        winners = ()
    targets = tuple(play.game.who(target.id) for target in scene.cast_as("target"))
    play.emit(SceneEnded(scene_name(scene), ending, tuple(winners), targets))
    with play.heard_by("public"):
        pass_round(play, scene.members, last=True)


class RoundBegan(Event, frozen=True, tag="round began"):
    hidable = False
    round: int
    phase: Phase
    rolls_heard_by: Audience = "public"

    def evolve(self, game: Game) -> Game:
        members = {
            key: Member(key, m.role, m.distance, m.band, m.surprise, m.precedence)
            for key, m in game.running().members.items()
        }
        return game.with_scene(
            replace(
                game.running(),
                round=self.round,
                phase=self.phase,
                members=members,
                turns=(),
                audience=self.rolls_heard_by,
            )
        )

    def tell(self) -> list[Line]:
        return [(Toned(round_name(self.round), "strong"),)]


def begin_round(play: Play, number: int, phase: Phase, rolls_heard_by: Audience = "public") -> None:
    scene = play.game.running()
    if scene.round or any(member.initiative for member in scene.members.values()):
        with play.heard_by("public"):
            pass_round(play, scene.members)
    play.emit(RoundBegan(number, phase, rolls_heard_by))


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise round"


class PhaseBegan(Event, frozen=True, tag="phase began"):
    phase: Phase

    def evolve(self, game: Game) -> Game:
        return game.with_scene(replace(game.running(), phase=self.phase))


class TermsSet(Event, frozen=True, tag="terms set"):
    """What a chase or race rolls, and against what."""

    traits: tuple[str, ...]
    target_traits: tuple[str, ...] = ()
    tn: int | None = None

    def evolve(self, game: Game) -> Game:
        return game.with_scene(
            replace(
                game.running(), traits=self.traits, target_traits=self.target_traits, tn=self.tn
            )
        )


class Joined(Event, frozen=True, tag="joined"):
    who: Who
    member: Member

    def evolve(self, game: Game) -> Game:
        return game.with_scene(
            replace(game.running(), members=game.running().members | {self.member.id: self.member})
        )

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " joins the scene.")]


class Left(Event, frozen=True, tag="left"):
    who: Who
    dropped_out: bool = False

    def evolve(self, game: Game) -> Game:
        return replace(game, scene=game.running().without(self.who.id))

    @minds_masks
    def tell(self) -> list[Line]:
        return [
            (
                self.who,
                " ",
                Toned("drops out", "bad") if self.dropped_out else "leaves the scene",
                ".",
            )
        ]


def leave(play: Play, member: int, dropped_out: bool = False) -> None:
    play.close(*(prompt for prompt in round_prompts(play.game) if prompt.who == member))
    play.emit(Left(play.game.who(member), dropped_out))


class Placed(Event, frozen=True, tag="placed"):
    """An initiative that was not rolled."""

    who: Who
    initiative: int
    why: Literal["waited", "set", "pace"] = "pace"

    def evolve(self, game: Game) -> Game:
        if self.why == "waited":
            game = game.with_member(replace(game.member(self.who), early=True))
        return game.with_member(replace(game.member(self.who), initiative=self.initiative))

    @minds_masks
    def tell(self) -> list[Line]:
        if self.why == "waited":
            return [(self.who, f" waited out the round, and has initiative {self.initiative}.")]
        if self.why == "set":
            return [("The GM sets ", self.who, f"'s initiative to {self.initiative}.")]
        return []


def check_between_rolls(scene: Scene) -> Scene:
    if scene.phase != "turns":
        raise Illegal("Rolls for this round are still open. Answer them, or cancel them.")
    return scene
