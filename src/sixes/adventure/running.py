"""Going to a scene, showing its passages, and carrying its cues out."""

from collections.abc import Sequence
from typing import TypeVar

from sixes.adventure.entrances import book_of, bring_on, mark_used, name_in_cast, on_stage
from sixes.adventure.events import HandoutShown, PassageShown, TableRolled, Went
from sixes.adventure.parts import PARTY, Cue, Passage, Scene
from sixes.adventure.random_tables import RandomTable
from sixes.engine.answering import call_off
from sixes.engine.character import Character
from sixes.engine.play import AnyPlay
from sixes.engine.stage import Staged
from sixes.refusal import Illegal, Unknown, WayOut
from sixes.story import Picture
from sixes.text import clean_name, counted, fold, quoted

T = TypeVar("T", Cue, Passage)


def go(play: AnyPlay, name: str, new: bool, keep: bool) -> None:
    if new:
        scene = Scene(name=clean_name(name, "The scene's name"), mark="")
    elif name:
        scene = book_of(play).scene(play.game, name)
    else:
        scene = _next_scene(play)
    arrive(play, scene, keep)


def arrive(play: AnyPlay, scene: Scene, keep: bool = False) -> None:
    """What ran in the last scene ends, its prompts are called off, and its NPCs stay behind."""
    if not keep and play.game.bookmark.scene not in ("", scene.name):
        play.consequences.on_moving_on(play)
        for prompt in play.game.prompts:
            if not prompt.outlasts_the_scene:
                call_off(play, prompt)
        staying = {
            name_in_cast(book_of(play), n) for cue in scene.cues for n in cue.npcs if n.count == 1
        }
        for npc in [c for c in play.game.characters.values() if c.npc and c.stage != "off"]:
            if npc.fallen or not (npc.stance == "ally" or fold(npc.name) in staying):
                play.emit(Staged(npc.who, "off", waits=True))
    play.emit(Went(scene.name, scene.backdrop, scene.mark))


def _next_scene(play: AnyPlay) -> Scene:
    scenes, bookmark = book_of(play).adventure.scenes, play.game.bookmark
    if not scenes:
        raise Illegal("This game has no adventure.", WayOut("Bring one in", "adventure load"))
    names = [scene.name for scene in scenes]
    if bookmark.scene in names:
        onward = scenes[names.index(bookmark.scene) + 1 :]
    else:
        onward = tuple(scene for scene in scenes if scene.mark not in bookmark.done)
    if not onward:
        raise Illegal("No scene comes after this one. Name the one to go to.")
    return onward[0]


def _numbered(typed: str, things: Sequence[T], what: str, scene: Scene) -> T:
    """A button gives the mark, so that an edit cannot put another in its place."""
    for number, thing in enumerate(things, 1):
        if typed in (str(number), thing.mark):
            return thing
    has = counted(len(things), what)
    raise Unknown(
        f"{scene.name} has {has}, and {quoted(typed)} is not the number of one.",
        WayOut("See its page", "adventure read"),
    )


def show(play: AnyPlay, name: str, number: str) -> None:
    scene = book_of(play).scene(play.game, name)
    if number:
        passage = _numbered(number, scene.passages, "passage", scene)
    elif not scene.marks_passages:
        raise Illegal(
            f"{scene.name} marks no passage to read aloud. Give the number of a paragraph.",
            WayOut("See its page", "adventure read"),
        )
    elif unshown := [one for one in scene.passages if one.mark not in play.game.bookmark.done]:
        passage = unshown[0]
    else:
        raise Illegal(f"Every passage of {scene.name} has been shown. Give a number to repeat one.")
    play.emit(PassageShown(passage.paragraphs, passage.mark))


def do(play: AnyPlay, name: str, number: str, who: Sequence[str], again: bool) -> None:
    scene = book_of(play).scene(play.game, name)
    cue = _numbered(number, scene.cues, "cue", scene)
    if cue.kind in ("npcs", "loot") and cue.mark in play.game.bookmark.done and not again:
        raise Illegal(f"That was done already: {cue.label}.", WayOut("Repeat it", option="again"))
    if cue.kind == "npcs" and not cue.npcs:
        raise Illegal("Their stat lines cannot be read. Mend the adventure's problems first.")
    if who and cue.kind in ("npcs", "table", "handout"):
        raise Illegal("That is for nobody in particular. Leave the names out.")
    carry_out(play, scene, cue, who)


def carry_out(play: AnyPlay, scene: Scene, cue: Cue, who: Sequence[str] = ()) -> None:
    grammar = book_of(play).grammar
    match cue.kind:
        case "npcs":
            bring_on(play, scene, cue.npcs)
        case "loot":
            play.in_the_open("everyone sees what the party holds")
            for item in cue.items:
                grammar.stat_lines.giving(_one_taker(play, who), item).decide(play)
        case "table":
            faces, result = RandomTable.of(cue.items).roll(play.dice)
            play.emit(TableRolled(cue.label, result, faces, audience="gm"))
        case "handout":
            play.in_the_open("a handout is for the whole table")
            play.emit(HandoutShown(Picture(str(cue.terms["file"]), str(cue.terms["caption"]))))
        case _:
            cast: dict[str, Sequence[Character]] = {PARTY: play.find_all(who or [PARTY])}
            for listed in cue.npcs:
                cast[listed.name] = on_stage(play, [listed]) or bring_on(play, scene, [listed])
            for command in grammar.cues.commands(cue, cast):
                command.decide(play)
    mark_used(play, cue)


def _one_taker(play: AnyPlay, who: Sequence[str]) -> str:
    if not who or list(map(fold, who)) == ["stash"]:
        return "stash"
    return play.known().one(",".join(who)).name
