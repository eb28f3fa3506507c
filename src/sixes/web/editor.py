"""Writing an adventure or one of its scenes, beside what it comes to."""

import io
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import BinaryIO

from sixes.adventure.folders import Manuscript, Missing
from sixes.adventure.page import tell_problems
from sixes.adventure.parts import Problem
from sixes.refusal import Refusal, Unreadable
from sixes.screens.form import Form
from sixes.screens.page import Panel
from sixes.screens.scene_page import ScenePage, SceneText
from sixes.screens.taps import Do, Upload
from sixes.screens.views import Button, Pane, Shown, Text, Words, remark, row
from sixes.table import adventures
from sixes.table.table import Outcome, Table
from sixes.text import counted, quoted
from sixes.web.sitting import Sitting

_SCENES_PREVIEWED = 12
_NEW_SCENE = "## A new scene\n\n> What the players see and hear.\n\nWhat only you know.\n"


class Editor(Shown, frozen=True):
    text: Text
    result: Sequence[Shown]


class _Writing:
    """The adventure's text, and the lines of it that are being written."""

    def __init__(self, table: Table, given: Form) -> None:
        self._table, game = table, table.state.game
        self.file = game.bookmark.adventure
        whole = table.shelf.source(self.file).markdown if self.file else ""
        self._lines = whole.split("\n")
        self.first, self._end, self.as_it_is = 0, len(self._lines), whole
        self._one_scene = bool(given.text("scene") or given.text("new"))
        if name := given.text("scene"):
            self.first, self._end = (line - 1 for line in table.book().scene(game, name).lines)
            self.as_it_is = "\n".join(self._lines[self.first : self._end]).rstrip() + "\n"
        elif given.text("new"):
            self._lines = self._lines if self.file else [f"# {table.game.name}", ""]
            self.first = self._end = len(self._lines)
            self.as_it_is = _NEW_SCENE

    def manuscript(self, text: str) -> Manuscript:
        if self._one_scene and not text.lstrip().startswith("#"):
            raise Unreadable("Begin with the scene's heading, such as: ## The cellar")
        after = ["", *self._lines[self._end :]] if self._lines[self._end :] else []
        whole = "\n".join([*self._lines[: self.first], text.rstrip(), *after])
        return Manuscript(whole, self._table.game.name, self._picture)

    def _picture(self, path: str) -> AbstractContextManager[BinaryIO]:
        """One that was added here is in the store already, under the name that its path has."""
        name = path.removesuffix(".webp")
        if not (
            name.isalnum() and (body := self._table.store.files.get(self._table.game.id, name))
        ):
            raise Missing(f"The picture {quoted(path)} is missing. Add a picture of that name.")
        return io.BytesIO(body)


def pane(sitting: Sitting, panel: Panel) -> Pane:
    writing = _Writing(sitting.visitor.table, panel.given)
    box = Text("text", "Markdown", [writing.as_it_is], required=True, rows=20)
    text = Form(sitting.page.values(panel.key, [box])).text("text")
    scene = panel.given.text("scene")
    values = {"scene": scene, "new": panel.given.text("new"), "replaces": writing.file}
    buttons = row(
        Button("Save", Do("adventure write", values), "main"),
        Button("Add pictures or a file", Upload("writing")),
    )
    title = f"Edit {scene}" if scene else "A new scene" if values["new"] else "The adventure"
    return Pane(title, [Editor(box, _result(sitting, writing, text))], [buttons], wide=True)


def _result(sitting: Sitting, writing: _Writing, text: str) -> list[Shown]:
    if not text:
        return [remark("Paste an adventure, drop its file here, or begin with: # The Old Mill")]
    table, first, last = sitting.visitor.table, writing.first, writing.first + text.count("\n") + 1
    try:
        with adventures.drafted(writing.manuscript(text), table=table) as draft:
            book, problems = draft.book(table), draft.problems(table)
    except Refusal as refusal:
        return [Words([(str(refusal),)], "bad")]
    own = [Problem(one.line - first, one.text) for one in problems if first < one.line <= last]
    scenes = [s for s in book.adventure.scenes if first < draft.markdown.origin(s.lines[0]) <= last]
    found = [
        counted(len(book.adventure.scenes), "scene"),
        counted(len(book.adventure.characters), "character"),
    ]
    pages = [
        ScenePage(
            s.name,
            s.backdrop,
            list(SceneText(book, sitting.view.game, s, sitting.screens.fight).blocks()),
        )
        for s in scenes[:_SCENES_PREVIEWED]
    ]
    summary = remark(f"{book.adventure.title}: {', '.join(found)}, {counted(len(own), 'problem')}")
    return [summary, Words(tell_problems(own), "bad"), *pages]


def save(table: Table, form: Form, request: str | None) -> Outcome:
    table.refresh()
    writing = _Writing(table, form)
    with adventures.drafted(writing.manuscript(form.text("text")), table=table) as draft:
        # A whole text with no scenes is a bestiary, which takes no adventure's place.
        replaces = form.text("replaces") if draft.adventure.scenes else None
        return adventures.load(table, draft, request, replaces)
