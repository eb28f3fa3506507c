"""The state of a VitalRPG game: its cast, its scene, and the group rolls under way."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine import game, play
from sixes.engine.game import Audience, Record
from sixes.refusal import Illegal
from sixes.vital.character import Character

Kind: TypeAlias = Literal["combat", "initiative", "chase", "race"]
Role: TypeAlias = Literal["friend", "hostile", "target", "chaser", "racer"]
Phase: TypeAlias = Literal["initiative", "target", "pace", "turns", "roll off"]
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

    @property
    def on_the_move(self) -> bool:
        return self.kind in ("chase", "race")

    @property
    def current(self) -> int | None:
        return self.turns[-1] if self.turns else None

    def cast_as(self, role: Role) -> list[Member]:
        return [member for member in self.members.values() if member.role == role]

    def change(self, member: int, **changes: object) -> Self:
        changed = replace(self.members[member], **changes)
        return replace(self, members=self.members | {member: changed})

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


def turn_key(initiative: int, npc: bool) -> tuple[int, bool]:
    """V20: the highest acts first, and a PC before an NPC."""
    return -initiative, npc


class Game(game.Game[Character], frozen=True, kw_only=True):
    scene: Scene | None = None
    gatherings: dict[int, Gathering] = {}

    @property
    def in_scene(self) -> bool:
        return self.scene is not None

    def running(self, *kinds: Kind) -> Scene:
        if self.scene is None:
            raise Illegal(f"No scene is running. Begin one with: {(*kinds, 'combat')[0]} start")
        if kinds and self.scene.kind not in kinds:
            raise Illegal(f"That is for a {kinds[0]}, and this scene is a {self.scene.kind}.")
        return self.scene

    def member(self, character: Character) -> Member:
        if (member := self.running().members.get(character.id)) is None:
            raise Illegal(f"{character.name} is not in the scene. Bring them in with: scene join")
        return member

    @staticmethod
    def able(characters: list[Character]) -> list[Character]:
        """V17: those of a group who can roll. Naming only the fallen is refused."""
        return [c for c in characters if not c.out_of_action] or [characters[0].check_standing()]

    def standing(self, role: Role | None = None) -> list[Member]:
        return [
            member
            for member in self.running().members.values()
            if role in (None, member.role) and not self.characters[member.id].out_of_action
        ]

    def turn_order(self) -> list[Member]:
        """Those with a turn this round. Remaining ties stay as listed."""
        return sorted(
            (member for member in self.standing() if member.initiative is not None),
            key=lambda m: (*turn_key(m.initiative or 0, self.characters[m.id].npc), -m.precedence),
        )

    def up_next(self) -> Member | None:
        """Whose turn follows the current one."""
        scene = self.running()
        if len(scene.turns) > 1:
            return scene.members[scene.turns[-2]]
        ready = (m for m in self.turn_order() if m.status == "ready" and m.id != scene.current)
        return next(ready, None)

    def staging(self, **changes: object) -> Self:
        return replace(self, scene=replace(self.running(), **changes))

    def placing(self, member: int, **changes: object) -> Self:
        return replace(self, scene=self.running().change(member, **changes))

    def without(self, character: int) -> Self:
        gatherings = {
            key: replace(g, results={who: r for who, r in g.results.items() if who != character})
            for key, g in self.gatherings.items()
        }
        scene = self.scene and self.scene.without(character)
        return replace(super().without(character), scene=scene, gatherings=gatherings)

    def for_players(self) -> Self:
        scene = self.scene
        if scene:
            targets = scene.cast_as("target")
            masked = any(self.characters[target.id].stage != "open" for target in targets)
            members = {k: replace(m, band="", result=None) for k, m in scene.members.items()}
            scene = replace(scene, members=members)
            if masked or scene.hide_tn:
                scene = replace(scene, tn=None, hide_tn=True)
            # A target's initiative is the chase TN, so only its place in the order may show.
            for target in targets if scene.hide_tn else ():
                if target.initiative is not None:
                    slower = [m.initiative or 0 for m in scene.cast_as("chaser")]
                    passed = [number for number in slower if number < target.initiative]
                    scene = scene.change(target.id, initiative=max(passed, default=-1) + 1)
        return replace(self, scene=scene, gatherings={})


Play: TypeAlias = play.Play[Game, Character]
