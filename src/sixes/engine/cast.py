"""The cast of either game: adding, removing, naming and noting."""

from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.character import Character, Stance
from sixes.engine.command import Anyone, Command, OneOrGroup, Several
from sixes.engine.encounters import prepare
from sixes.engine.game import AnyGame, Event, Memory, minds_masks
from sixes.engine.naming import check_name
from sixes.engine.play import AnyPlay
from sixes.engine.seat import Seated
from sixes.engine.stage import Staged, StanceSet
from sixes.fields import About
from sixes.refusal import Forbidden, Illegal, Unreadable, WayOut
from sixes.story import Line, Secret, Stage, Who
from sixes.text import fold, numbered

SheetText: TypeAlias = Annotated[str, About("A sheet file, or a stat line.", "sheet")]


class Written(Event, frozen=True):
    """A sheet is put in the game. Each game narrows `character` to its own kind."""

    bookkeeping = True

    character: Character
    revised: bool = False
    quietly: bool = False
    """Whether another event tells of it."""

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(self.character)

    def reveals(self) -> Who | bool:
        return self.character.npc and self.character.who

    @minds_masks
    def tell(self) -> list[Line]:
        if self.quietly:
            return []
        if self.revised:
            return [self.character.who.veil(self.character.who, "'s sheet is revised.")]
        where = ", off stage." if self.character.stage == "off" else "."
        return [(self.character.who, f" joins the cast{where}")]


def enroll(
    play: AnyPlay,
    sheet: Character,
    npc: bool = False,
    count: int = 1,
    stage: Stage = "off",
    quietly: bool = False,
) -> list[Character]:
    """Put a sheet in the game. A player holds the character that they bring."""
    npc |= sheet.npc
    if npc and not play.seat.is_gm:
        raise Forbidden("Only the GM adds NPCs. Use a player character's sheet.")
    limits.at_most(len(play.game.characters) + count, limits.CHARACTERS, "characters in a game")
    sheet = replace(sheet, npc=npc, stage=stage if npc else "open", group=sheet.name)
    copies = []
    for name in numbered(sheet.name, play.known().named, count):
        _make_room(play, name)
        copies.append(copy := replace(sheet, id=play.new_id(), name=name))
        play.consequences.on_joining(play, copy, quietly)
    if not play.seat.is_gm:
        seat = play.seat = replace(play.seat, characters=(*play.seat.characters, copy.id))
        play.emit(Seated(seat))
    return copies


class Adding(Command, frozen=True):
    for_players = True
    sheet: SheetText
    count: Annotated[
        int, About("How many numbered copies.", low=1, high=limits.CHARACTERS, gm=True)
    ] = 1
    npc: Annotated[bool, About("Make a full sheet an NPC's.", gm=True)] = False
    stage: Annotated[
        Stage | None, About("What players see of an NPC. Nothing, unless you say.", gm=True)
    ] = None
    encounter: Annotated[str, About("Keep it off stage for this encounter.", "name", gm=True)] = ""

    def enroll(self, play: AnyPlay, *sheets: Character) -> None:
        for sheet in sheets:
            if not (sheet.npc or self.npc) and (self.encounter or self.stage in ("off", "masked")):
                raise Illegal(
                    f"{sheet.name} is a PC, and always in the open. Make it an NPC, to hide it."
                )
            copies = enroll(play, sheet, self.npc, self.count, self.stage or "off")
            for copy in copies if self.encounter else ():
                prepare(play, self.encounter, copy)


class Building(Command, frozen=True):
    for_players = True
    name: Annotated[str, About("Their name.", "name", positional=True)] = ""
    description: Annotated[str, About("A line about them.")] = ""
    npc: Annotated[bool, About("Make an NPC.", gm=True)] = False

    def identity(self) -> dict[str, object]:
        if not self.name:
            raise Unreadable("A character needs a name.", WayOut(example=self.example))
        return {"name": self.name, "description": self.description}


class Removed(Event, frozen=True, tag="removed"):
    bookkeeping = True

    who: Who

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.without(self.who.id)

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " leaves the game.")]

    def recall(self) -> Memory | None:
        return None if self.who.npc else Memory((self.who, " leaves the party."))


class Remove(Command, frozen=True, tag="remove"):
    """Take characters out of the game."""

    example = "remove Reis"
    who: Several

    def decide(self, play: AnyPlay) -> None:
        for character in play.find_all(self.who):
            play.close(*(p for p in play.game.prompts if character.id in p.involved()))
            play.consequences.before_removal(play, character.who)
            play.emit(Removed(character.who))


class Renamed(Event, frozen=True, tag="renamed"):
    bookkeeping = True

    who: Who
    name: str
    group: str = ""
    """The new name on the sheet. The old one could give away who a disguised NPC is."""

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], name=self.name, group=self.group))

    def reveals(self) -> bool:
        return self.who.npc

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " is now called ", self.who._replace(name=self.name), ".")]

    @minds_masks
    def recall(self) -> Memory | None:
        return None if self.who.stage == "off" else Memory(self.tell()[0])


class Rename(Command, frozen=True, tag="rename"):
    """Give a character another name."""

    example = 'rename Jo "Jo Quill"'
    for_players = True
    who: Anyone
    name: Annotated[str, About("The new name.", "name")]

    def decide(self, play: AnyPlay) -> None:
        character = play.actor(self.who)
        others = play.known().named.keys() - {character.name}
        if fold(self.name) in map(fold, others):
            raise Illegal(f"Someone is already called {self.name}. Choose another name.")
        _make_room(play, self.name)
        play.emit(Renamed(character.who, self.name))
        play.consequences.after_renaming(play, character.who)


def _make_room(play: AnyPlay, name: str) -> None:
    """An off-stage NPC gives way to a player, since a clash of names would reveal it."""
    check_name(name)
    if play.seat.is_gm:
        return
    characters = play.game.characters.values()
    for other in characters:
        if other.stage == "off" and fold(other.name) == fold(name):
            play.emit(Renamed(other.who, numbered(other.name, (c.name for c in characters))[0]))


class Described(Event, frozen=True, tag="described"):
    bookkeeping = True

    who: Who
    description: str

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], description=self.description))

    def tell(self) -> list[Line]:
        return [(self.who, f" is described: {self.description}")]


class Describe(Command, frozen=True, tag="describe"):
    """Rewrite a character's description."""

    example = 'describe Jo "Limps since the ambush."'
    for_players = True
    who: Anyone
    description: Annotated[str, About("The new description.")]

    def decide(self, play: AnyPlay) -> None:
        play.emit(Described(play.actor(self.who).who, self.description))


class Noted(Event, frozen=True, tag="noted"):
    bookkeeping = True

    who: Who
    notes: str

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], notes=self.notes))

    def tell(self) -> list[Line]:
        return [(Secret(("The GM's notes on ", self.who, f": {self.notes or 'none'}")),)]


class Note(Command, frozen=True, tag="note"):
    """Add to the notes on a character, which only the GM sees."""

    example = 'note Jo "Owes the ferryman."'
    who: OneOrGroup
    text: Annotated[str, About("What to note.", positional=True)] = ""
    clear: Annotated[bool, About("Drop the earlier notes.")] = False

    def decide(self, play: AnyPlay) -> None:
        if not (self.text or self.clear):
            raise Illegal("Give the text of the note, or clear the notes.")
        for character in play.find_all([self.who]):
            notes = " · ".join(filter(None, ["" if self.clear else character.notes, self.text]))
            limits.at_most(len(notes), limits.TEXT, "characters of notes on one character")
            play.emit(Noted(character.who, notes))


class SetStage(Command, frozen=True, tag="stage"):
    """Bring NPCs on stage, open or masked, or take them off."""

    example = "stage Ghouls --show masked"
    who: Several
    show: Annotated[Stage, About("Players see all, only the name, or nothing.")] = "open"

    def decide(self, play: AnyPlay) -> None:
        characters = play.find_all(self.who)
        if all(character.stage == self.show for character in characters):
            # Those on stage are so already, so a plural must mean the copies who wait.
            characters = play.known(backstage=True).several(self.who)
        for character in characters:
            if not character.npc:
                raise Illegal(f"{character.name} is a PC, and always in the open. Name an NPC.")
            play.emit(Staged(character.who, self.show, waits=True))


class SetStance(Command, frozen=True, tag="stance"):
    """Say which side NPCs take, in this fight and in those to come."""

    example = "stance npcs ally"
    who: OneOrGroup
    stance: Annotated[Stance, About("A bystander joins no fight unless named.")]

    def decide(self, play: AnyPlay) -> None:
        for character in play.find_all([self.who]):
            if not character.npc:
                raise Illegal(f"{character.name} is a PC, and always of the party. Name an NPC.")
            set_stance(play, character.who, self.stance)


def set_stance(play: AnyPlay, who: Who, stance: Stance) -> None:
    play.emit(StanceSet(who, stance))
    play.consequences.after_stance(play, who)
