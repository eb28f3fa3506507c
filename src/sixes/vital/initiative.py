"""V20 and V23: initiative and combat."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes.engine.command import Anyone, Command, OneOrGroup, Rolling
from sixes.engine.game import NOBODY, Event, Option, Prompt, Throws, Urge, minds_masks
from sixes.fields import About
from sixes.pools.vital import Pool
from sixes.refusal import Illegal
from sixes.story import Die, Faces, Line, Who, aside, each
from sixes.vital.character import Character
from sixes.vital.game import Game, Kind, Member, Play, Scene
from sixes.vital.scene import PhaseBegan, Placed, RoundBegan, RoundPrompt, begin_scene

FACES = 6
Together: TypeAlias = Annotated[bool, About("Copies of an NPC share one initiative die.")]
Taking: TypeAlias = Annotated[
    tuple[str, ...],
    About("Who takes part. The party does, unless a PC is named.", "character", positional=True),
]


class InitiativeRolled(Event, frozen=True, tag="initiative rolled"):
    who: tuple[Who, ...]
    face: int
    by_hand: bool = False

    def evolve(self, game: Game) -> Game:
        for who in self.who:
            game = game.with_member(replace(game.member(who), initiative=self.face))
        return game

    @minds_masks
    def tell(self) -> list[Line]:
        face = Faces((Die(self.face, 1),))
        return [("Initiative ", face, *aside("real dice" * self.by_hand), " for ", *each(self.who))]

    def thrown(self) -> Throws:
        return Throws(self.who[0], (self.face,))


class RollInitiative(Prompt, RoundPrompt, frozen=True, kw_only=True, tag="roll initiative"):
    urge = Urge.ROUTINE
    band: tuple[int, ...]
    """All who share the die."""

    @minds_masks
    def ask(self, game: Game) -> Line:
        if self.who == NOBODY:
            return ("The GM rolls one initiative die for ", *each(self._band(game)))
        return (game.who(self.who), " rolls initiative")

    def _band(self, game: Game) -> tuple[Who, ...]:
        return tuple(game.who(member) for member in self.band if member in game.running().members)

    def options(self, game: Game) -> list[Option]:
        return [Option("initiative", "Initiative", Pool(1))]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        by_hand = play.dice.by_hand
        if band := self._band(play.game):
            play.emit(InitiativeRolled(band, play.dice.single("Initiative"), by_hand))


def roll_initiative(play: Play, members: Sequence[Member]) -> None:
    play.in_the_open("everyone follows the order of initiative")
    bands: dict[str | int, list[int]] = {}
    for member in members:
        bands.setdefault(member.band or member.id, []).append(member.id)
    for band in bands.values():
        play.ask(RollInitiative(who=NOBODY if band[1:] else band[0], band=tuple(band)))


def open_round(play: Play, number: int) -> None:
    waited = [member.id for member in play.game.standing() if member.status == "waiting"]
    play.emit(RoundBegan(number, "initiative"))
    for member in waited:
        play.emit(Placed(play.game.who(member), FACES, "waited"))
    rolling = [m for m in play.game.standing() if m.id not in waited and (number or m.surprise)]
    roll_initiative(play, rolling)


def carry_on(play: Play) -> None:
    play.emit(PhaseBegan("turns"))


def fighter(character: Character, hostile: bool, together: bool, surprise: bool = False) -> Member:
    band = character.group if together and character.npc else ""
    return Member(character.id, "hostile" if hostile else "friend", band=band, surprise=surprise)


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
        if not named:
            named = [c for c in everyone if c.npc and c.stage != "off" and not c.out_of_action]
        if not self.only and all(character.npc for character in named):
            named += [character for character in everyone if not character.npc]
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
                "A combat needs a hostile NPC who is standing. Name the foes, as in:"
                " combat start Ghouls. For a scene without one, use: initiative start"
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


class Preferred(Event, frozen=True, tag="preferred"):
    who: Who
    precedence: int

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), precedence=self.precedence))

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " goes first among those tied.")]


class TurnYielded(Event, frozen=True, tag="turn yielded"):
    """The order changed before the current character did anything."""

    def evolve(self, game: Game) -> Game:
        return game.with_scene(replace(game.running(), turns=()))


def _reorder(play: Play) -> None:
    scene = play.game.running()
    if len(scene.turns) == 1:
        member = scene.members[scene.turns[0]]
        if not (member.acted or member.moved or member.early):
            play.emit(TurnYielded())


class GoFirst(Command, frozen=True, tag="initiative first"):
    """Put a character ahead of the PCs, or the NPCs, that they tie with."""

    example = "initiative first Reis"
    for_players = True
    who: Anyone

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        member = play.game.member(character)
        if not (passed := tied_with(play.game, member)):
            raise Illegal(f"{character.name} ties with nobody who is ahead and still to act.")
        highest = max(other.precedence for other in play.game.running().members.values())
        play.emit(Preferred(character.who, highest + 1))
        if play.game.running().current in passed:
            _reorder(play)


def tied_with(game: Game, member: Member) -> list[int]:
    """Those whom this member could go ahead of, by choice."""
    npc = game.characters[member.id].npc
    tied = [
        other.id
        for other in game.turn_order()
        if (other.initiative, game.characters[other.id].npc) == (member.initiative, npc)
        and other.status == "ready"
        and not (other.acted or other.moved)
    ]
    return tied[: tied.index(member.id)] if member.id in tied else []


class SetInitiative(Command, frozen=True, tag="initiative set"):
    """Set a character's initiative for this round."""

    example = "initiative set Jo 6"
    who: OneOrGroup
    initiative: Annotated[int, About("The number.", low=1, high=FACES)]

    def decide(self, play: Play) -> None:
        for character in play.game.able(play.find_all([self.who])):
            play.game.member(character)
            play.emit(Placed(character.who, self.initiative, "set"))
        _reorder(play)
