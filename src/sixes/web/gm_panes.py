"""The GM's smaller panes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from sixes.refusal import Illegal
from sixes.screens.figures import face_of
from sixes.screens.making import coming_on
from sixes.screens.page import Page, Panel
from sixes.screens.taps import Do, Upload, do, opens
from sixes.screens.views import (
    Answer,
    Button,
    Buttons,
    Chips,
    Choice,
    Pane,
    Shown,
    Text,
    options,
    remark,
    row,
)
from sixes.store import StoredGame
from sixes.story import plain
from sixes.table import access, bestiary
from sixes.table.odds_workers import Told
from sixes.web.sitting import Sitting

_MOST_FOUND = 40


def _as_a_pane(make: Callable[[Page], Choice], sitting: Sitting, panel: Panel) -> Pane:
    """A choice that is someone else's. Here its draft is the pane's."""
    key, drafts = make(sitting.page).key, sitting.page.drafts
    choice = make(
        replace(sitting.page, drafts={key: drafts[panel.key]} if panel.key in drafts else {})
    )
    return Pane(plain(choice.title) or panel.given.text("who"), choice.content)


def _prompt(sitting: Sitting, panel: Panel) -> Pane:
    number = panel.given.number("prompt", most=2**53)
    question = next((one for one in sitting.view.questions if one.id == number), None)
    if question is None:
        raise Illegal("It has been answered.")
    return _as_a_pane(partial(sitting.screens.asking, sitting.view, question), sitting, panel)


def _prompts(sitting: Sitting, panel: Panel) -> Pane:
    buttons = [
        Button(plain(question.line), opens("prompt", prompt=question.id), "filled")
        for question in sitting.view.questions
    ]
    return Pane(
        "Open prompts",
        [Buttons(buttons, "stack") if buttons else remark("None is left.")],
        stays=True,
    )


def _turn(sitting: Sitting, panel: Panel) -> Pane:
    view = sitting.view
    character = view.character(panel.given.text("who"))
    pane = _as_a_pane(partial(sitting.screens.choice, view, character), sitting, panel)
    anyway = row(
        Button("Any attack…", opens("attack", who=character.name), "quiet"),
        Button("Any roll…", opens("check", who=character.name), "quiet"),
    )
    return replace(pane, content=[*pane.content, anyway])


def _cue_of(panel: Panel) -> dict[str, list[str]]:
    return {name: panel.given.all(name) for name in ("cue", "scene", "again")}


def _loot(sitting: Sitting, panel: Panel) -> Pane:
    party = [c for c in sitting.view.game.characters.values() if c.in_party]
    buttons = [
        Button(
            c.name,
            Do("adventure do", _cue_of(panel) | {"who": [c.name]}),
            "filled",
            face=face_of(c),
        )
        for c in party
    ]
    stash = Button(
        "The party's stash", Do("adventure do", _cue_of(panel)), "filled", "to share out later"
    )
    return Pane(
        "Who takes it?", [remark(panel.given.text("label")), Buttons([*buttons, stash], "stack")]
    )


def _cue(sitting: Sitting, panel: Panel) -> Pane:
    present = (
        c.name for c in sitting.view.game.characters.values() if c.stage != "off" and not c.away
    )
    who = Chips("who", "Who", required=True, options=options(present), several=True)
    return Pane(
        panel.given.text("label"),
        [who],
        [row(Button("Ask them to roll", Do("adventure do", _cue_of(panel)), "main"))],
    )


def _improvise(sitting: Sitting, panel: Panel) -> Pane:
    buttons = row(
        Button("Go there", do("adventure go", new=True), "main"),
        Button("Go with a picture…", Upload("backdrop")),
    )
    write = Button("Or write a scene, to play later", opens("write", new="scene"), "quiet")
    return Pane("Start a scene", [Text("scene", "Its name", required=True), row(write)], [buttons])


def _handout(sitting: Sitting, panel: Panel) -> Pane:
    show = Button("Choose a picture, and show it", Upload("handout"), "main")
    return Pane("Show a handout", [Text("caption", "Its caption")], [row(show)])


def _other_games(sitting: Sitting) -> list[StoredGame]:
    table = sitting.visitor.table
    return access.other_games(table.store, sitting.visitor.holder, table.game)


def _copy(sitting: Sitting, panel: Panel) -> Pane:
    who = panel.given.text("who")
    games = [
        Button(g.name, do("copy", who=who, game=g.name), "filled") for g in _other_games(sitting)
    ]
    none = remark(f"You run no other {sitting.view.system.title} game.")
    return Pane(f"Copy {who} to", [Buttons(games, "stack") if games else none])


def _bestiary(sitting: Sitting, panel: Panel) -> Pane:
    words = sitting.page.form(panel.key).text("words")
    found = bestiary.search(sitting.visitor.table, _other_games(sitting) if words else [], words)
    buttons = [
        Button(
            one.character.name,
            do("bestiary add", name=one.character.name, source=one.source),
            "filled",
            one.source,
            face=face_of(one.character) if one.game == sitting.visitor.table.game else None,
        )
        for one in found[:_MOST_FOUND]
    ]
    how = coming_on(sitting.view)
    search = Text("words", "Search this adventure, your bestiaries and your other games")
    return Pane(
        "Bestiary",
        [search, *how, Buttons(buttons, "stack") if buttons else remark("Nobody is found.")],
    )


def _answer(told: Told | None) -> Shown:
    return Answer(told.lines, told.picture, told.assumes) if told else remark("Working it out…")


def _forecast(sitting: Sitting, panel: Panel) -> Pane:
    if not sitting.view.game.in_scene:
        raise Illegal("Nothing is running to forecast.")
    return Pane("Forecast", [_answer(sitting.kept.forecast)], stays=True)


def _adventure_forecast(sitting: Sitting, panel: Panel) -> Pane:
    forecast = sitting.kept.adventure_forecast
    return Pane("The adventure's forecast", [_answer(forecast and forecast.told)], stays=True)


PANES: dict[str, Callable[[Sitting, Panel], Shown]] = {
    "prompt": _prompt,
    "prompts": _prompts,
    "turn": _turn,
    "loot": _loot,
    "cue": _cue,
    "improvise": _improvise,
    "handout": _handout,
    "copy": _copy,
    "bestiary": _bestiary,
    "forecast": _forecast,
    "adventure forecast": _adventure_forecast,
}
