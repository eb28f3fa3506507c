"""Putting VitalRPG sheets in a game."""

from sixes.engine import cast
from sixes.engine.cast import SheetText
from sixes.engine.command import Anyone, Command
from sixes.refusal import Illegal
from sixes.vital.character import Character, FullSheet
from sixes.vital.game import Play
from sixes.vital.sheet import read_character


class Written(cast.Written, frozen=True, tag="written"):
    character: Character


class Add(cast.Adding, frozen=True, tag="add"):
    """Add a character from a sheet, or an NPC from a stat line."""

    example = "add 'Rat: VCs 1d6, Attack 2d6, Damage 1d6, Defense 1d6, Health 1' --count 3"
    written = Written

    def read_sheet(self) -> Character:
        return read_character(self.sheet)


class Revise(Command, frozen=True, tag="revise"):
    """Replace a character's sheet. Their name, wounds and notes stay."""

    example = "revise 'Ghoul 1' 'VCs 2d6, Attack 4d6, Damage 1d6, Defense 2d6, Health 4'"
    who: Anyone
    sheet: SheetText

    def decide(self, play: Play) -> None:
        old, new = play.find(self.who), read_character(self.sheet)
        if FullSheet in (type(old.sheet), type(new.sheet)) and old.sheet != new.sheet:
            raise Illegal("Hearts and links are fixed once a character exists. Add a new one.")
        if len(old.lost) >= new.health and not old.out_of_action:
            raise Illegal(
                f"{old.name} has lost {len(old.lost)} VPs. Heal them, or give more health."
            )
        lost = (
            (old.lost[0],) * new.health
            if old.out_of_action and old.sheet != new.sheet
            else old.lost
        )
        play.emit(Written(cast.revised(old, new, lost=lost, dead=old.dead), revised=True))
