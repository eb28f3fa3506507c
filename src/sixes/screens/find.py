"""Finding any command, character or scene by typing, so that rare moves need no room."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sixes.engine.view import AnyView
from sixes.screens.figures import face_of
from sixes.screens.game import AnyScreens
from sixes.screens.page import Page, Panel
from sixes.screens.taps import Choose, Open, opens
from sixes.screens.views import Button, Buttons, Pane, Section, Shown, Text, remark
from sixes.text import fold

_MOST_FOUND = 30
_ALSO_CALLED = {
    "condition": "cover poisoned stunned prone blessed status effect",
    "stage": "unmask reveal",
    "possession give": "item loot gold treasure",
    "request": "check test save",
    "hazard": "trap fall fire",
}


class Findable(NamedTuple):
    button: Button
    words: str = ""
    """What else it answers to."""
    usual: bool = False


def find_pane(
    view: AnyView,
    screens: AnyScreens,
    panel: Panel,
    page: Page,
    others: Iterable[Findable],
    scenes: Sequence[str],
) -> Pane:
    typed, who = page.form(panel.key).text("words"), panel.given.all("who")
    moves = [*_commands(view, screens, who), *others]
    content: list[Shown] = [Text("words", "Type a move, a character or a scene")]
    if typed:
        found = _best([*moves, *_names(view, scenes)], typed)
        content.append(Buttons(found, "stack") if found else remark("Nothing has those words."))
    else:
        usual = [one.button for one in moves if one.usual]
        rest = sorted((one.button for one in moves if not one.usual), key=lambda b: b.label)
        content += [Buttons(usual, "pairs"), Section("Everything else", [Buttons(rest, "pairs")])]
    return Pane("Find or do anything", content)


def _commands(view: AnyView, screens: AnyScreens, who: Sequence[str]) -> Iterator[Findable]:
    for words, recipe in screens.recipes.items():
        kind = view.system.commands[words]
        if view.seat.is_gm or kind.for_players:
            field = kind.fields().get("who")
            takes_them = field and who and (field.many or field.about.commas or not who[1:])
            does = Open(words, {"who": who} if takes_them and words != "seat claim" else {})
            yield Findable(
                Button(recipe.title, does),
                f"{words} {kind.summary()} {_ALSO_CALLED.get(words, '')}",
                recipe.usual,
            )


def _names(view: AnyView, scenes: Sequence[str]) -> Iterator[Findable]:
    for character in view.game.characters.values():
        name = character.name
        yield Findable(Button(name, opens("character", who=name), face=face_of(character)))
    for scene in scenes:
        yield Findable(Button(scene, Choose({"reading": scene, "tab": "scene"}), note="A scene"))


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"\w+", text)]


def _begin_some(typed: Sequence[str], words: Sequence[str]) -> bool:
    return all(any(word.startswith(one) for word in words) for one in typed)


def _best(things: Sequence[Findable], typed: str) -> list[Button]:
    """Those whose own name begins so come first, and those that only mention it last."""
    whole, words = fold(typed), _words(typed)
    ranked = []
    for thing in things:
        label = thing.button.label
        begins = fold(label).startswith(whole)
        if begins or _begin_some(words, _words(f"{label} {thing.words}")):
            by_command, named = (
                fold(thing.words).startswith(whole),
                _begin_some(words, _words(label)),
            )
            ranked.append(((not begins, not by_command, not named), thing.button))
    ranked.sort(key=lambda found: found[0])
    return [button for _, button in ranked[:_MOST_FOUND]]
