"""Bringing a scene's NPCs on stage. Until then most are outside the cast."""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from sixes.adventure.book import Book, pick_scene, waiting_in
from sixes.adventure.events import CueUsed
from sixes.adventure.parts import Cue, Listed, Scene
from sixes.engine.cast import enroll, set_stance
from sixes.engine.character import Character
from sixes.engine.play import AnyPlay
from sixes.engine.stage import Staged, shows_more
from sixes.refusal import Illegal, WayOut
from sixes.story import Stage
from sixes.text import fold, unknown


def book_of(play: AnyPlay) -> Book:
    assert play.book, "Only a table has an adventure."
    return cast(Book, play.book())


def name_in_cast(book: Book, listed: Listed) -> str:
    sheet = book.character(listed.name)
    return fold(sheet.name if sheet else listed.name)


def _kind(character: Character) -> str:
    return fold(character.group or character.name)


def on_stage(play: AnyPlay, npcs: Iterable[Listed]) -> list[Character]:
    """Those of these kinds who are there, and on their feet."""
    kinds = {name_in_cast(book_of(play), listed) for listed in npcs}
    present = (c for c in play.game.characters.values() if c.stage != "off" and not c.fallen)
    return [character for character in present if _kind(character) in kinds]


def bring_on(
    play: AnyPlay, scene: Scene, npcs: Sequence[Listed], show: Stage | None = None
) -> list[Character]:
    play.in_the_open("everyone sees who comes on stage")
    brought: list[Character] = []
    for listed in _without_typos(play, scene, npcs):
        for character in _found_or_made(play, scene, listed, brought):
            stage = show or ("masked" if listed.masked else "open")
            if shows_more(character.stage, stage):
                stage = character.stage
            if character.npc and (stage != character.stage or character.encounter):
                play.emit(Staged(character.who, stage))
            if character.npc and character.stance != listed.stance:
                set_stance(play, play.now(character).who, listed.stance)
            brought.append(play.now(character))
    return brought


def _can_come(play: AnyPlay, scene: Scene, listed: Listed) -> bool:
    has_a_sheet = book_of(play).character(listed.name) is not None
    return has_a_sheet or len(_found(play, scene, listed, ())) >= listed.count


def _without_typos(play: AnyPlay, scene: Scene, npcs: Sequence[Listed]) -> Sequence[Listed]:
    """An unknown name is a reported problem, and stops play only if nobody else can come."""
    return [listed for listed in npcs if _can_come(play, scene, listed)] or npcs


def _found(
    play: AnyPlay, scene: Scene, listed: Listed, taken: Sequence[Character]
) -> list[Character]:
    """Those who wait for the scene come first. One who was met before comes back as they are."""
    kind, used = name_in_cast(book_of(play), listed), {character.id for character in taken}
    found = [c for c in waiting_in(play.game, scene) if _kind(c) == kind and c.id not in used]
    if listed.count == 1 and not found:
        known = (c for c in play.game.characters.values() if not (c.fallen or c.id in used))
        found = [character for character in known if fold(character.name) == kind]
    return found


def _found_or_made(
    play: AnyPlay, scene: Scene, listed: Listed, taken: Sequence[Character]
) -> list[Character]:
    book, found = book_of(play), _found(play, scene, listed, taken)
    if (missing := listed.count - len(found)) <= 0:
        return found[: listed.count]
    if (sheet := book.character(listed.name)) is None:
        raise unknown(listed.name, book.characters, "character", "Give it a stat line.")
    return found + enroll(play, replace(sheet, stance=listed.stance), True, missing, quietly=True)


def mark_used(play: AnyPlay, cue: Cue) -> None:
    if cue.mark and cue.mark not in play.game.bookmark.done:
        play.emit(CueUsed(cue.mark, audience="gm"))


def open_encounter(play: AnyPlay, name: str, show: Stage | None) -> tuple[list[Character], bool]:
    book = book_of(play)
    if name:
        scenes = book.scenes(play.game)
        scene = pick_scene(name, [one for one in scenes if one.npcs], "prepared encounter", scenes)
    else:
        scene = book.scene(play.game)
    if not scene.npcs:
        raise Illegal(f"{scene.name} lists no NPCs. Name a scene that does.")
    cast: dict[int, Character] = {}
    coming = _without_typos(play, scene, scene.npcs)
    for cue in scene.cues_of("npcs"):
        done = cue.mark in play.game.bookmark.done
        if not (done or any(listed in coming for listed in cue.npcs)):
            continue
        there = on_stage(play, cue.npcs) if done else bring_on(play, scene, cue.npcs, show)
        cast |= {character.id: character for character in there}
        mark_used(play, cue)
    if not cast:
        raise Illegal(
            f"The NPCs of {scene.name} have been on, and none is left standing there.",
            WayOut("Bring new ones", "adventure do", "again"),
        )
    return list(cast.values()), any(cue.mark for cue in scene.cues_of("npcs"))
