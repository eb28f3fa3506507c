"""The journal, and searching the story."""

from collections import deque
from collections.abc import Iterator

from sixes.adventure.events import HandoutShown, PassageShown, Went
from sixes.screens.page import Panel
from sixes.screens.spotlight import Handout
from sixes.screens.taps import opens
from sixes.screens.views import Pane, Picture, Section, Shown, Text, Words, remark
from sixes.story import plain
from sixes.table.journal import shown
from sixes.table.log import Chapter
from sixes.text import counted, fold
from sixes.web.sitting import Sitting

_MOST_IN_THE_JOURNAL = 300
_MOST_FOUND = 40


class Told(Shown, frozen=True):
    """An action with all its lines."""

    chapter: Chapter


def journal(sitting: Sitting, panel: Panel) -> Pane:
    table = sitting.visitor.table
    scenes: list[tuple[str, list[Shown]]] = [("", [])]
    for event in shown(table, table.state.journal[-_MOST_IN_THE_JOURNAL:]):
        match event:
            case Went():
                scenes.append((event.scene, []))
            case PassageShown():
                scenes[-1][1].append(Words(event.tell(), "aloud"))
            case HandoutShown(picture=picture):
                enlarge = opens("picture", file=picture.file, caption=picture.caption)
                scenes[-1][1].append(Handout(Picture(*picture), enlarge))
    sections = [
        Section(name or "Before the first scene", held) for name, held in scenes if name or held
    ]
    return Pane("Journal", sections[::-1] or [remark("The GM has shown nothing yet.")], stays=True)


def search(sitting: Sitting, panel: Panel) -> Pane:
    words = list(map(fold, sitting.page.form(panel.key).text("words").split()))
    content: list[Shown] = [Text("words", "Words to look for")]
    if words:
        found = deque(_holding(sitting, words), _MOST_FOUND)
        content += [
            remark(f"{counted(len(found), 'action')}, newest first"),
            *map(Told, reversed(found)),
        ]
    return Pane("Search the story", content, stays=True)


def _holding(sitting: Sitting, words: list[str]) -> Iterator[Chapter]:
    for chapter in sitting.visitor.table.log(sitting.view.seat.id):
        text = "".join(map(plain, chapter.lines)).casefold().replace(" ", "")
        if all(word in text for word in words):
            yield chapter
