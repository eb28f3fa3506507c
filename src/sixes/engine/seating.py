"""Commands that stand outside the rules: seats and chat."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Anyone, Command
from sixes.engine.game import Event, Memory
from sixes.engine.play import AnyPlay
from sixes.engine.seat import GM, Rolls, Seat, Seated, Unseated, holder
from sixes.fields import About
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Toned, Who
from sixes.text import fold, pick, spelled


class Said(Event, frozen=True, tag="said"):
    undoable = False
    bookkeeping = True

    speaker: str
    text: str
    to: str = ""
    """Whom it is whispered to."""

    @property
    def narration(self) -> bool:
        return self.speaker == GM.name

    def tell(self) -> list[Line]:
        whisper = f" whispers to {self.to}" if self.to else ""
        return [(Toned(f"{self.speaker}{whisper}: ", "strong"), self.text)]

    def recall(self) -> Memory | None:
        return Memory(self.tell()[0]) if self.narration else None


class Say(Command, frozen=True, tag="say"):
    """Put a line of chat or narration in the log."""

    example = 'say "The lamps go out."'
    for_players = True
    text: Annotated[str, About("What to say.")]
    secret: Annotated[bool, About("Keep it for the GM alone.", gm=True)] = False
    to: Annotated[str, About("Whisper it to a player, or to the GM.", "name")] = ""

    def decide(self, play: AnyPlay) -> None:
        to_themself = play.seat.is_gm and self.to == GM.name
        if self.to and not to_themself:
            self._whisper(play)
        else:
            secret = self.secret or to_themself
            play.emit(Said(play.seat.name, self.text, audience="gm" if secret else "public"))

    def _whisper(self, play: AnyPlay) -> None:
        if self.secret:
            raise Illegal("A note to yourself is whispered to nobody. Choose one of the two.")
        if play.seat.is_gm:
            player = hearer = _player(play, self.to)
        elif spelled(self.to, [GM.name]):
            player, hearer = play.seat, GM
        else:
            raise Forbidden("The GM reads the whole story, so a player whispers only to the GM.")
        said = Said(play.seat.name, self.text, hearer.name)
        play.emit(replace(said, audience="private", heard_by=(player.id,)))


Player = Annotated[str, About("The player's name.", "name")]


def check_name_is_free(seats: Mapping[int, Seat], player: str) -> None:
    if any(fold(seat.name) == fold(player) for seat in seats.values()):
        raise Illegal(
            f"Someone called {player} is at the table already."
            " Choose another name, or ask the GM to hand you that seat."
        )


class AddSeat(Command, frozen=True, tag="seat add"):
    """Seat a player."""

    example = "seat add Ann"
    player: Player

    def decide(self, play: AnyPlay) -> None:
        limits.at_most(len(play.seats), limits.ITEMS, "players at a table")
        check_name_is_free(play.seats, self.player)
        play.emit(Seated(Seat(play.new_id(), self.player), new=True))


class RemoveSeat(Command, frozen=True, tag="seat remove"):
    """Remove a player. Their characters stay."""

    example = "seat remove Ann"
    player: Player

    def decide(self, play: AnyPlay) -> None:
        seat = _player(play, self.player)
        if not spelled(self.player, [seat.name]):
            raise Illegal(f"This cannot be undone. If you mean {seat.name}, give the whole name.")
        play.emit(Unseated(seat))


class Claimed(Event, frozen=True, tag="claimed"):
    undoable = False
    bookkeeping = True
    player: str
    who: Who

    def tell(self) -> list[Line]:
        return [(f"{self.player} plays ", self.who, ".")]


class Claim(Command, frozen=True, tag="seat claim"):
    """Take a player character. The GM can take one back, or give it to a player."""

    example = "seat claim Jo --player Ann"
    for_players = True
    who: Anyone
    player: Annotated[str, About("The player who gets it.", "name", gm=True)] = ""

    def decide(self, play: AnyPlay) -> None:
        character = play.find(self.who)
        if character.npc:
            raise Illegal(f"{character.name} is an NPC. Choose a player character.")
        old = holder(play.seats, character.id)
        new = _player(play, self.player) if self.player else play.seat
        if old == new:
            raise Illegal(f"{new.name} plays {character.name} already.")
        if not old.is_gm:
            if not play.seat.is_gm:
                raise Forbidden(
                    f"{old.name} plays {character.name}. Choose another, or ask the GM."
                )
            kept = tuple(held for held in old.characters if held != character.id)
            play.emit(Seated(replace(old, characters=kept)))
        if not new.is_gm:
            play.emit(Seated(replace(new, characters=(*new.characters, character.id))))
        play.emit(Claimed(new.name, character.who))


class SetRolls(Command, frozen=True, tag="seat rolls"):
    """Choose how your reactions are rolled: on asking, automatically, or with real dice."""

    example = "seat rolls real"
    for_players = True
    rolls: Annotated[Rolls, About("Real dice are asked for damage and initiative too.")]

    def decide(self, play: AnyPlay) -> None:
        play.emit(Seated(replace(play.seat, rolls=self.rolls)))


def _player(play: AnyPlay, name: str) -> Seat:
    return pick(name, {seat.name: seat for seat in play.seats.values() if not seat.is_gm}, "player")
