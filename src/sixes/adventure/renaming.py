"""A PC whose section goes from the text, while one that is alike comes, has a new name."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from sixes.engine.cast import Renamed
from sixes.engine.character import Character
from sixes.engine.play import AnyPlay
from sixes.text import fold, numbered

_MOST_COMPARED = 12


def follow_renamed_pcs(
    play: AnyPlay, old: Sequence[Character], new: Sequence[Character]
) -> dict[str, Character]:
    """Rename them in the cast. Returns each as the old text had it, under its new name."""
    party = {fold(c.group or c.name) for c in play.game.characters.values() if not c.npc}
    gone = _pcs_only_in(old, new)
    come = [pc for pc in _pcs_only_in(new, old) if fold(pc.name) not in party]
    pairs = [(was, now) for was in gone for now in come if _alike(was, now)]
    renamed = {}
    for was, now in pairs:
        # Where one is like several, nothing tells which it has become.
        if sum(a is was or b is now for a, b in pairs) == 1:
            _rename(play, was.name, now.name)
            renamed[fold(now.name)] = replace(was, name=now.name)
    return renamed


def _pcs_only_in(these: Sequence[Character], those: Sequence[Character]) -> list[Character]:
    names = {fold(character.name) for character in those}
    return [c for c in these if not c.npc and fold(c.name) not in names][:_MOST_COMPARED]


def _alike(was: Character, now: Character) -> bool:
    """With the same figures half the words will do. With others, nearly all must stay."""
    likeness = SequenceMatcher(None, _words(was), _words(now), autojunk=False).ratio()
    if _figures(was) == _figures(now):
        return likeness >= 0.5
    return bool(was.description) and likeness >= 0.8


def _words(pc: Character) -> list[str]:
    text = " ".join([pc.description.replace(pc.name, ""), *(p.name for p in pc.possessions)])
    return text.casefold().split()[:80]


def _figures(pc: Character) -> Character:
    return replace(pc, name="", group="", description="", portrait="", possessions=())


def _rename(play: AnyPlay, old: str, new: str) -> None:
    for pc in play.game.characters.values():
        if not pc.npc and fold(pc.group) == fold(old):
            (name,) = numbered(new, (c.name for c in play.game.characters.values()))
            play.emit(Renamed(pc.who, name, group=new))
            play.consequences.after_renaming(play, pc.who)
