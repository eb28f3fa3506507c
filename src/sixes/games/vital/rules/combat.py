"""Combat, and other scenes in turns: who takes part, and who has surprise."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes.engine.command import Rolling
from sixes.engine.game import Event
from sixes.fields import About
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game, Kind, Member, Play, Role, Scene
from sixes.games.vital.rules.initiative import open_round
from sixes.games.vital.rules.scene import begin_scene, leave
from sixes.refusal import Illegal, WayOut
from sixes.story import Who

Together: TypeAlias = Annotated[bool, About("Copies of an NPC share one initiative die.")]


Taking: TypeAlias = Annotated[
    tuple[str, ...],
    About("Who takes part. The party does, unless a PC is named.", "character", positional=True),
]


def fighter(character: Character, hostile: bool, together: bool, surprise: bool = False) -> Member:
    band = character.group if together and character.npc else ""
    hostile &= character.stance != "ally"
    return Member(character.id, "hostile" if hostile else "friend", band=band, surprise=surprise)


class SideChanged(Event, frozen=True, tag="side changed"):
    who: Who
    role: Role

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), role=self.role))


def after_stance(play: Play, who: Who) -> None:
    scene, stance = play.game.scene, play.game[who].stance
    if scene is None or scene.kind != "combat" or who.id not in scene.members:
        return
    role: Role = "hostile" if stance == "foe" else "friend"
    if stance == "bystander":
        leave(play, who.id)
    elif scene.members[who.id].role != role:
        play.emit(SideChanged(who, role))


class Starting(Rolling, frozen=True, kw_only=True):
    who: Taking = ()
    together: Together = False
    only: Annotated[bool, About("Leave the party out, unless they are named.")] = False

    def start(
        self, play: Play, kind: Kind, surprise: Sequence[str] = (), allies: Sequence[str] = ()
    ) -> None:
        named, friends, surprising = map(play.find_all, (self.who, allies, surprise))
        allied, surprisers = {c.id for c in friends}, {c.id for c in surprising}
        everyone = play.game.characters.values()
        present = [c for c in everyone if c.npc and c.stage != "off" and not c.out_of_action]
        if not named:
            named = [c for c in present if c.stance != "bystander"]
        if not self.only and all(character.npc for character in named):
            named += [character for character in everyone if character.in_party]
            named += [character for character in present if character.stance == "ally"]
        # `--surprise party` means those of the party who take part.
        some_named = any(character.id in surprisers for character in named)
        joining = [c for c in surprising if c.npc or not some_named]
        taking = {character.id for character in (*named, *friends, *joining)}
        members = {
            c.id: fighter(
                c,
                kind == "combat" and c.npc and c.id not in allied,
                self.together,
                c.id in surprisers,
            )
            for c in everyone
            if c.id in taking
        }
        begin_scene(play, Scene(kind, members))
        if kind == "combat" and not play.game.standing("hostile"):
            raise Illegal(
                "A combat needs a hostile NPC who is standing. Name the foes.",
                WayOut("Or begin a scene without any", "initiative start"),
            )
        if not play.game.standing():
            raise Illegal("Nobody is standing to take part. Add a character, or heal one.")
        open_round(play, 0 if surprising else 1)


class StartCombat(Starting, frozen=True, kw_only=True, tag="combat start"):
    """Begin a combat with the NPCs named, or with those on stage, and roll initiative."""

    example = "combat start Ghouls --surprise party"
    surprise: Annotated[tuple[str, ...], About("Who gets a bonus round first.", "character")] = ()
    ally: Annotated[tuple[str, ...], About("An NPC on the party's side.", "character")] = ()

    def decide(self, play: Play) -> None:
        self.start(play, "combat", self.surprise, self.ally)


class StartInitiative(Starting, frozen=True, kw_only=True, tag="initiative start"):
    """Begin a scene in turns that is not a fight, such as a rescue."""

    example = "initiative start party"

    def decide(self, play: Play) -> None:
        self.start(play, "initiative")
