"""The state of a VitalRPG game: its cast, its scene, and the group rolls under way."""

from collections.abc import Mapping
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine import game, play
from sixes.engine.game import Audience
from sixes.engine.record import Record
from sixes.games.vital.house_rules import AS_WRITTEN, HouseRules
from sixes.games.vital.rules.character import Character, Possession
from sixes.refusal import Illegal, WayOut
from sixes.story import Who

Kind: TypeAlias = Literal["combat", "initiative", "chase", "race"]
Role: TypeAlias = Literal["friend", "hostile", "target", "chaser", "racer"]
Phase: TypeAlias = Literal["initiative", "target", "pace", "turns", "roll off"]
Tactics: TypeAlias = Literal["focus", "spread"]
Counts: TypeAlias = Literal["highest", "lowest", "lowest alone", "roll off"]


class Member(Record, frozen=True):
    """A character's place in the scene."""

    id: int
    role: Role
    distance: int = 0
    band: str = ""
    """Members of one band share an initiative die."""
    surprise: bool = False
    precedence: int = 0
    """The higher goes first among those who tie."""
    initiative: int | None = None
    result: int | None = None
    """A chase target's roll this round."""
    status: Literal["ready", "waiting", "done"] = "ready"
    early: bool = False
    """Waited out the last round, so may act at any time in this one."""
    acted: bool = False
    moved: bool = False
    braced: bool = False
    """Whether their defenses are rolled without asking, for the rest of this round."""


class Scene(Record, frozen=True):
    kind: Kind
    members: dict[int, Member] = {}
    round: int = 0
    """0 is the bonus round of a combat, or the start line of a chase or race."""
    phase: Phase = "turns"
    turns: tuple[int, ...] = ()
    """Turns under way. The last is current, and interrupted those before it."""
    traits: tuple[str, ...] = ()
    target_traits: tuple[str, ...] = ()
    lowest: bool = False
    tn: int | None = None
    hide_tn: bool = False
    holding: tuple[int, ...] = ()
    """Chasers who keep their distance this round."""
    start: int = 0
    """The distance at which a latecomer joins."""
    audience: Audience = "public"
    """Who sees this round's rolls."""
    auto: Tactics | None = None
    """How the NPCs choose their targets, while they play themselves."""

    @property
    def on_the_move(self) -> bool:
        return self.kind in ("chase", "race")

    @property
    def current(self) -> int | None:
        return self.turns[-1] if self.turns else None

    def cast_as(self, role: Role) -> list[Member]:
        return [member for member in self.members.values() if member.role == role]

    def without(self, member: int) -> Self:
        members = {key: other for key, other in self.members.items() if key != member}
        return replace(self, members=members, turns=tuple(t for t in self.turns if t != member))


class Gathering(Record, frozen=True):
    """A group roll or roll off that is waiting for its rolls."""

    id: int
    counts: Counts
    traits: tuple[str, ...]
    tn: int | None = None
    hide_tn: bool = False
    audience: Audience = "public"
    ends_scene: bool = False
    results: dict[int, int] = {}
    modifier: int = 0


def turn_key(initiative: int, npc: bool) -> tuple[int, bool]:
    """The highest acts first, and a PC before an NPC."""
    return -initiative, npc


class Game(game.Game[Character], frozen=True, kw_only=True):
    scene: Scene | None = None
    gatherings: dict[int, Gathering] = {}
    rules: HouseRules = AS_WRITTEN
    stash: tuple[Possession, ...] = ()

    @property
    def in_scene(self) -> bool:
        return self.scene is not None

    def running(self, *kinds: Kind) -> Scene:
        if self.scene is None:
            raise Illegal(
                "No scene is running.", WayOut("Begin one", f"{(*kinds, 'combat')[0]} start")
            )
        if kinds and self.scene.kind not in kinds:
            raise Illegal(f"That is for a {kinds[0]}, and this scene is a {self.scene.kind}.")
        return self.scene

    def member(self, character: Character | Who) -> Member:
        if (member := self.running().members.get(character.id)) is None:
            raise Illegal(
                f"{character.name} is not in the scene.", WayOut("Bring them in", "scene join")
            )
        return member

    @staticmethod
    def able(characters: list[Character]) -> list[Character]:
        """Those of a group who can roll. Naming only the fallen is refused."""
        return [c for c in characters if not c.out_of_action] or [characters[0].check_standing()]

    def standing(self, role: Role | None = None) -> list[Member]:
        return [
            member
            for member in self.running().members.values()
            if role in (None, member.role) and not self.characters[member.id].out_of_action
        ]

    def anyone_standing(self, role: Role | None = None) -> bool:
        members = self.running().members.values()
        return any(role in (None, m.role) and self.characters[m.id].vp > 0 for m in members)

    def turn_order(self) -> list[Member]:
        """Those with a turn this round. Remaining ties stay as listed."""
        return sorted(
            (member for member in self.standing() if member.initiative is not None),
            key=lambda m: (*turn_key(m.initiative or 0, self.characters[m.id].npc), -m.precedence),
        )

    def turns_to_come(self) -> list[int]:
        """Whose turns follow the current one, if nobody interrupts."""
        turns = self.running().turns
        ready = (m.id for m in self.turn_order() if m.status == "ready" and m.id not in turns)
        return [*reversed(turns[:-1]), *ready]

    def up_next(self) -> Member | None:
        return next(map(self.running().members.get, self.turns_to_come()), None)

    def with_scene(self, scene: Scene) -> Self:
        return replace(self, scene=scene)

    def with_member(self, member: Member) -> Self:
        scene = self.running()
        return self.with_scene(replace(scene, members=scene.members | {member.id: member}))

    def without(self, character: int) -> Self:
        gatherings = {
            key: replace(g, results={who: r for who, r in g.results.items() if who != character})
            for key, g in self.gatherings.items()
        }
        scene = self.scene and self.scene.without(character)
        return replace(super().without(character), scene=scene, gatherings=gatherings)

    def for_players(self, numbers: Mapping[int, int]) -> Self:
        shown = replace(super().for_players(numbers), rules=self.rules)
        if self.scene is None:
            return shown
        targets = (self.characters[target.id] for target in self.scene.cast_as("target"))
        hide_tn = self.scene.hide_tn or any(target.stage != "open" for target in targets)
        return shown.with_scene(_for_players(self.scene, numbers, hide_tn))


def _for_players(scene: Scene, numbers: Mapping[int, int], hide_tn: bool) -> Scene:
    def initiative(member: Member) -> int | None:
        if member.role != "target" or member.initiative is None or not hide_tn:
            return member.initiative
        # A target's initiative is the chase TN, so only its place in the order may show.
        chasers = (chaser.initiative or 0 for chaser in scene.cast_as("chaser"))
        return max((slower for slower in chasers if slower < member.initiative), default=-1) + 1

    members = [
        Member(
            id=numbers[member.id],
            role=member.role,
            distance=member.distance,
            surprise=member.surprise,
            precedence=member.precedence,
            initiative=initiative(member),
            status=member.status,
            early=member.early,
            acted=member.acted,
            moved=member.moved,
        )
        for member in scene.members.values()
        if member.id in numbers
    ]
    return Scene(
        kind=scene.kind,
        members={member.id: member for member in members},
        round=scene.round,
        phase=scene.phase,
        turns=tuple(numbers[turn] for turn in scene.turns if turn in numbers),
        traits=scene.traits,
        target_traits=scene.target_traits,
        lowest=scene.lowest,
        tn=None if hide_tn else scene.tn,
        hide_tn=hide_tn,
        auto=scene.auto,
    )


Play: TypeAlias = play.Play[Game, Character]
