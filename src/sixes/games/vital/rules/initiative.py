"""Initiative: a die each round for the order of turns, and settling ties."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Anyone, Command, OneOrGroup
from sixes.engine.game import NOBODY, Event, Option, Prompt, Throws, Waits, minds_masks
from sixes.fields import About
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.game import Game, Member, Play
from sixes.games.vital.rules.scene import PhaseBegan, Placed, RoundPrompt, begin_round
from sixes.refusal import Illegal
from sixes.story import Die, Faces, Line, Who, each, real_dice

FACES = 6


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
        return [("Initiative ", face, *real_dice(self.by_hand), " for ", *each(self.who))]

    def thrown(self) -> Throws:
        return Throws(self.who[0], (self.face,))


class RollInitiative(Prompt, RoundPrompt, frozen=True, kw_only=True, tag="roll initiative"):
    waits = Waits.FOR_REAL_DICE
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
    begin_round(play, number, "initiative")
    for member in waited:
        play.emit(Placed(play.game.who(member), FACES, "waited"))
    rolling = [m for m in play.game.standing() if m.id not in waited and (number or m.surprise)]
    roll_initiative(play, rolling)


def carry_on(play: Play) -> None:
    play.emit(PhaseBegan("turns"))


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
