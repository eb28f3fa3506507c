"""The GM's list of scenes, and the page of the one that they are reading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sixes.adventure.book import Book
from sixes.adventure.page import tell_problems
from sixes.adventure.parts import Problem, Scene
from sixes.engine.bookmark import Bookmark
from sixes.engine.game import AnyGame
from sixes.odds.answer import rounded
from sixes.screens.game import AnyScreens
from sixes.screens.scene_page import ScenePage, SceneText
from sixes.screens.taps import Choose, Does, Toggle, Upload, Visit, do, opens
from sixes.screens.views import Button, Buttons, Section, Shown, Tag, Words, remark, row
from sixes.table.odds_workers import AdventureTold
from sixes.web.parts import Part, part, ready
from sixes.web.sitting import Sitting

_WELCOME = "welcome"
_MOST_PROBLEMS = 20


class SceneLink(NamedTuple):
    name: str
    does: Does
    chapter: str = ""
    """Its heading, for the first scene under one."""
    note: str = ""
    done: bool = False
    here: bool = False
    reading: bool = False


class SceneList(Shown, frozen=True):
    scenes: Sequence[SceneLink]


def parts(sitting: Sitting) -> Iterator[Part]:
    game, kept, page = sitting.view.game, sitting.kept, sitting.page
    assert kept.book
    reading = _reading(kept.scenes, game.bookmark, page.reading)
    yield part("scenes", _list, kept.scenes, game.bookmark, reading, kept.adventure_forecast)
    stash = ", ".join(f"{p.name} ×{p.held:,}" if p.held > 1 else p.name for p in game.stash)
    shelf = [
        Button("Journal and handouts", opens("journal"), "quiet"),
        Button("Party stash", opens("stash"), "quiet", stash),
    ]
    yield ready("shelf", Buttons(shelf, "stack"))
    welcome = _WELCOME not in page.learned
    yield part(
        "scene",
        _page,
        sitting.screens,
        kept.book,
        kept.scenes,
        _as_far_as_cues(game),
        reading,
        page.picked,
        welcome,
        sitting.view.name,
    )


def _reading(scenes: Sequence[Scene], bookmark: Bookmark, chosen: str | None) -> str:
    if chosen == "" or (chosen and any(scene.name == chosen for scene in scenes)):
        return chosen
    return bookmark.scene


def _as_far_as_cues(game: AnyGame) -> AnyGame:
    """A cue's chances are the party's, so the page need not be drawn again for an NPC."""
    return replace(game, characters={key: c for key, c in game.characters.items() if c.in_party})


def _list(
    scenes: Sequence[Scene], bookmark: Bookmark, reading: str, forecast: AdventureTold | None
) -> SceneList:
    notes: dict[str, str] = {}
    for name, kind, chance in forecast.trials if forecast else ():
        if chance is not None:
            notes.setdefault(name, f"{'' if kind == 'scene' else kind} {rounded(chance)}".strip())
    names = [(scene.name, scene.mark, scene.chapter) for scene in scenes]
    if bookmark.scene and all(scene.name != bookmark.scene for scene in scenes):
        names.append((bookmark.scene, "", ""))
    links = [
        SceneLink("Introduction", Choose({"reading": "", "tab": "scene"}), reading=not reading)
    ]
    chapters, done, last = {chapter for _, mark, chapter in names if mark}, set(bookmark.done), ""
    for name, mark, chapter in names:
        here, heading, last = (
            name == bookmark.scene,
            chapter if chapter != last and len(chapters) > 1 else "",
            chapter,
        )
        does = Choose({"reading": None if here else name, "tab": "scene"})
        note = "" if mark in done else notes.get(name, "")
        links.append(
            SceneLink(name, does, heading, note, mark in done and not here, here, name == reading)
        )
    return SceneList(links)


def _page(
    screens: AnyScreens,
    book: Book,
    scenes: Sequence[Scene],
    game: AnyGame,
    reading: str,
    picked: Sequence[str],
    welcome: bool,
    title: str,
) -> ScenePage:
    lead = [_welcome(screens)] if welcome else []
    if not reading:
        return _introduction(screens, book, game, title, lead)
    scene = next((one for one in scenes if one.name == reading), Scene(name=reading, mark=""))
    here = scene.name == game.bookmark.scene
    buttons = [] if here else [Button("Go here", do("adventure go", scene=scene.name), "main")]
    if scene.mark:
        buttons.insert(0, Button("Edit", opens("write", scene=scene.name), "filled"))
    first, end = scene.lines
    # Numbered as in the scene's own editor.
    problems = [
        Problem(p.line - first + 1, p.text) for p in book.problems() if first <= p.line < end
    ]
    content = [
        *lead,
        *_problems(problems),
        *SceneText(book, game, scene, screens.fight, picked).blocks(),
    ]
    backdrop = game.bookmark.backdrop if here else scene.backdrop
    tag = Tag("On the table", "good") if here else Tag("Only you see this", "secret")
    return ScenePage(
        scene.name, backdrop, [*content, *([] if scene.mark else _improvising())], buttons, tag
    )


def _welcome(screens: AnyScreens) -> Section:
    lines = Words([(line,) for line in screens.help.welcome])
    buttons = row(
        Button("Got it", Toggle("learned", [_WELCOME])),
        Button("All the rules", opens("help"), "quiet"),
    )
    return Section("The game in three lines", [lines, buttons])


def _problems(problems: Sequence[Problem]) -> list[Shown]:
    return [Words(tell_problems(problems[:_MOST_PROBLEMS]), "bad")] if problems else []


def _improvising() -> list[Shown]:
    buttons = [
        Button("Change the picture", Upload("backdrop")),
        Button("Show a handout", opens("handout")),
        Button("Add an NPC", opens("npc")),
        Button("Start another scene", opens("improvise")),
    ]
    return [
        remark("This scene has no text. Say what the players see, and ask for rolls."),
        Buttons(buttons),
    ]


def _introduction(
    screens: AnyScreens, book: Book, game: AnyGame, title: str, lead: Sequence[Shown]
) -> ScenePage:
    adventure = book.adventure
    if not game.bookmark.adventure:
        ways = [
            Button("Start a scene", opens("improvise"), "main", "A name and a picture are enough"),
            Button(
                "Paste or write an adventure",
                opens("write"),
                "filled",
                "Ordinary Markdown, or a published page",
            ),
            Button(
                "Open an adventure's file",
                Upload("adventure"),
                "filled",
                "Markdown, or a zip with its pictures",
            ),
        ]
        return ScenePage(title, "", [*lead, Buttons(ways, "stack")])
    text = SceneText(
        book, game, Scene(name="", mark="", blocks=adventure.introduction), screens.fight
    )
    more = row(
        Button("Forecast it for this party", opens("adventure forecast")),
        Button("Save it", Visit("adventure.zip")),
    )
    content = [*lead, *_problems(book.problems()), *text.blocks(), more]
    edit = Button("Edit", opens("write"), "filled")
    return ScenePage(
        adventure.title, adventure.cover, content, [edit], Tag("Only you see this", "secret")
    )
