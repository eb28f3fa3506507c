"""Finding any command, character or scene by typing, so that rare moves need no room."""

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
            yield Findable(Button(recipe.title, does), f"{words} {kind.summary()}", recipe.usual)


def _names(view: AnyView, scenes: Sequence[str]) -> Iterator[Findable]:
    for character in view.game.characters.values():
        name = character.name
        yield Findable(Button(name, opens("character", who=name), face=face_of(character)))
    for scene in scenes:
        yield Findable(Button(scene, Choose({"reading": scene, "tab": "scene"}), note="A scene"))


def _best(things: Sequence[Findable], typed: str) -> list[Button]:
    """Those whose own name begins so come first, and those that only mention it last."""
    whole, words = fold(typed), list(map(fold, typed.split()))
    ranked = []
    for thing in things:
        label = fold(thing.button.label)
        if all(word in label or word in fold(thing.words) for word in words):
            named = all(word in label for word in words)
            by_command = fold(thing.words).startswith(whole)
            ranked.append(((not label.startswith(whole), not by_command, not named), thing.button))
    ranked.sort(key=lambda found: found[0])
    return [button for _, button in ranked[:_MOST_FOUND]]
