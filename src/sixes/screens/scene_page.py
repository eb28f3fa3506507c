"""A scene as its GM reads it: the text, with a button wherever it calls for something."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sixes.adventure import parts
from sixes.adventure.book import Book
from sixes.adventure.page import chances_of
from sixes.adventure.parts import Block, Cue, Scene, Span
from sixes.engine.game import AnyGame
from sixes.screens.figures import face_of
from sixes.screens.taps import Do, Does, Value, do, opens
from sixes.screens.views import Button, Buttons, Face, Picture, Shown, Tag, row

# These befall whoever the story says, so the GM is asked who that is.
_FOR_SOME = ("hazard", "simple")
_VERBS = {"table": "Roll", "handout": "Show", "loot": "Give…"}
_HEADS = {"npcs": "", "table": "Random table"}


class Run(NamedTuple):
    """Some words of a paragraph, which may be a button."""

    text: str
    strong: bool = False
    emphasis: bool = False
    link: str = ""
    does: Does | None = None
    chance: str = ""
    done: bool = False


class Paragraph(Shown, frozen=True):
    runs: Sequence[Run]
    depth: int = 0
    bullet: str = ""
    code: bool = False
    show: Button | None = None


class TableRow(Shown, frozen=True):
    cells: Sequence[Sequence[Run]]


class ReadAloud(Shown, frozen=True):
    paragraphs: Sequence[Sequence[Run]]
    show: Button
    shown: bool


class CueCard(Shown, frozen=True):
    head: str
    label: str
    buttons: Buttons
    faces: Sequence[Face] = ()
    tags: Sequence[Tag] = ()
    items: Sequence[str] = ()
    picture: Picture | None = None


class ScenePage(Shown, frozen=True):
    name: str
    backdrop: str
    content: Sequence[Shown]
    buttons: Sequence[Button] = ()
    tag: Tag | None = None


class SceneText:
    def __init__(
        self,
        book: Book,
        game: AnyGame,
        scene: Scene,
        fight: Callable[[str], Do],
        picked: Sequence[str] = (),
    ) -> None:
        self._book, self._game, self._scene = book, game, scene
        self._fight, self._picked = fight, picked
        self._done = set(game.bookmark.done)

    def blocks(self) -> Iterator[Shown]:
        return map(self._block, self._scene.blocks)

    def _block(self, block: Block) -> Shown:
        lines = list(map(self._runs, block.lines))
        if block.kind == "cue":
            return self._card(self._scene.cues[block.cue - 1], block.cue)
        if block.kind == "row":
            return TableRow(lines)
        show = self._show(self._scene.passages[block.passage - 1]) if block.passage else None
        if block.kind == "passage" and show:
            return ReadAloud(lines, show, show.label != "Show")
        runs = [
            run for at, line in enumerate(lines) for run in (*([Run("\n")] if at else []), *line)
        ]
        return Paragraph(runs, block.depth, block.bullet, block.kind == "code", show)

    def _show(self, passage: parts.Passage) -> Button:
        does = do("adventure show", passage=passage.mark, scene=self._scene.name)
        label = "Shown" if passage.mark in self._done else "Show"
        spoken = f"{label}: {passage.paragraphs[0][:40]}"
        return Button(label, does, "filled" if label == "Show" else "quiet", spoken=spoken)

    def _runs(self, words: parts.Words) -> list[Run]:
        return list(map(self._run, words))

    def _run(self, span: Span) -> Run:
        if not span.cue:
            return Run(span.text, span.strong, span.emphasis, span.link)
        cue = self._scene.cues[span.cue - 1]
        chance = chances_of(self._book, self._game, cue)
        return Run(
            span.text, does=self._does(cue, span.cue), chance=chance, done=cue.mark in self._done
        )

    def _does(self, cue: Cue, number: int) -> Does:
        values: dict[str, Value] = {"cue": cue.mark or str(number), "scene": self._scene.name}
        if cue.kind in ("npcs", "loot") and cue.mark in self._done:
            values["again"] = True
        if cue.kind == "loot":
            return opens("loot", label=cue.label, **values)
        if cue.kind in ("npcs", "table", "handout"):
            return Do("adventure do", values)
        if self._picked:
            return do("adventure do", who=self._picked, **values)
        if cue.kind in _FOR_SOME:
            return opens("cue", label=cue.label, **values)
        return Do("adventure do", values)

    def _card(self, cue: Cue, number: int) -> CueCard:
        done, head = cue.mark in self._done, _HEADS.get(cue.kind, cue.kind.capitalize())
        does = self._does(cue, number)
        if cue.kind == "npcs":
            return self._npcs(cue, does, done)
        label = "Again" if done else _VERBS.get(cue.kind, "Begin")
        spoken = f"{label.rstrip('…')}: {cue.label}"
        asks = "" if cue.kind in _VERBS or cue.kind in _FOR_SOME else self._if_elsewhere()
        buttons = row(Button(label, does, "quiet" if done else "filled", asks=asks, spoken=spoken))
        picture = Picture(str(cue.terms["file"]), cue.label) if cue.kind == "handout" else None
        items = cue.items if cue.kind == "table" else cue.names("rungs")
        chance = chances_of(self._book, self._game, cue)
        return CueCard(
            head, cue.label, buttons, (), [Tag(chance)] if chance else [], items, picture
        )

    def _if_elsewhere(self) -> str:
        """A GM who is reading ahead may forget that the table has not come along."""
        at = self._game.bookmark.scene
        return (
            f"The table is still at {at}. Do this there?" if at and at != self._scene.name else ""
        )

    def _npcs(self, cue: Cue, does: Does, done: bool) -> CueCard:
        sheets = filter(None, (self._book.character(listed.name) for listed in cue.npcs))
        buttons = [
            Button(
                "Bring more" if done else "Bring on",
                does,
                "quiet" if done else "plain",
                asks=self._if_elsewhere(),
            )
        ]
        hostile = any(listed.stance == "foe" for listed in cue.npcs)
        # A scene's fight takes all its NPCs, so one with several waves starts it from the dock.
        if hostile and not done and len(self._scene.cues_of("npcs")) == 1:
            buttons.append(
                Button("Fight", self._fight(self._scene.name), "filled", asks=self._if_elsewhere())
            )
        return CueCard("", cue.label, Buttons(buttons), list(map(face_of, sheets)))
