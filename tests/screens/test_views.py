"""The views of the web table, with no browser: all can be drawn, and none offers what is refused."""

import re
from random import Random

import pytest

from sixes import Refusal
from sixes.dice import Dice
from sixes.engine.seat import GM
from sixes.games import GAMES, TITLES
from sixes.screens import choices
from sixes.screens.command_form import CommandForm
from sixes.screens.figures import figures_of, track_of
from sixes.screens.form import Form
from sixes.screens.page import Page, Panel
from sixes.screens.sheet import sheet_of
from sixes.screens.taps import Do, Open
from sixes.screens.views import Button, Chips, Input, Number, Shown
from sixes.table.declarations import commands_of
from sixes.web import panes
from sixes.web.render import draw
from sixes.web.story import lines_of

from crowding import SCENES, crowd
from random_play import evening
from terminal import Terminal

systems = pytest.mark.parametrize("system", TITLES)
# A control of the table's own gives each of these, with no form.
WITHOUT_A_FORM = {
    "adventure do",
    "adventure show",
    "answer",
    "build",
    "redo",
    "say",
    "seat rolls",
    "undo",
}


def within(shown, kind):
    if isinstance(shown, kind):
        yield shown
    elif isinstance(shown, Shown):
        for name in shown.__struct_fields__:
            yield from within(getattr(shown, name), kind)
    elif isinstance(shown, list | tuple):
        for one in shown:
            yield from within(one, kind)


def seated(system, *lines):
    terminal = Terminal(seed=1)
    terminal(f"sample {system}", "seat add Ann")
    terminal(f"seat claim {'Jo' if system == 'vital' else 'Ysolde'} --player Ann", *lines)
    return terminal


def choice_of(table, seat, page):
    view, screens = table.view(seat), table.folder.screens
    if seat == GM.id:
        return choices.gms_choice(view, screens, page, table.book().scenes(view.game))
    character = choices.in_front(view, screens.running(view.game), page)
    return choices.players_choice(view, screens, character, page)


@systems
def test_every_command_can_be_found(system):
    game = GAMES[system]
    assert commands_of(game.system).keys() - game.screens.recipes.keys() == WITHOUT_A_FORM


@systems
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_played_every_seats_views_can_be_drawn(system, seed):
    table, random = seated(system).table, Random(seed)
    screens, opened = table.folder.screens, set()
    for _, _, outcome in evening(table, seed, length=300):
        if outcome is None:
            continue
        seat = random.choice(list(table.state.seats))
        view, page = table.view(seat), Page(opened=random.choice([[], ["one by one in The nave"]]))
        running, everyone = screens.running(view.game), list(view.game.characters.values())
        [action] = table.actions(outcome.entry.action, outcome.entry.action)
        shown = [
            choice_of(table, seat, page),
            track_of(figures_of(view.game.characters, screens.gauge, running), running),
            *(running.tallies if running else ()),
            *(sheet_of(view, screens, random.choice(everyone)) if everyone else ()),
            *lines_of(action, table.sight(seat), screens.tell),
        ]
        for does in list(within(shown, Open)):
            opened.add(does.pane)
            values = {
                k: list(v) if isinstance(v, list) else [str(v)] for k, v in does.values.items()
            }
            if does.pane in screens.panes:
                shown += screens.panes[does.pane](view, Panel(does.pane, values), page).content
        words = random.choice(list(screens.recipes))
        form = CommandForm(view, table.commands[words], screens.recipes[words], Panel(words), page)
        assert "".join(map(draw, [*shown, *form.pane(screens, table.folder.offers).content]))
    assert opened <= {*screens.recipes, *screens.panes, *panes.NAMES}


def filled_in_at_random(inputs, random):
    values = {}
    for one in inputs:
        if isinstance(one, Chips):
            ticked = random.sample(one.options, random.randint(0, 1) if one.several else 1)
            values.setdefault(one.name, []).extend(option.value for option in ticked)
        elif not isinstance(one, Number):
            values[one.name] = [random.choice(["", "With a flourish."])]
    return values


@systems
@pytest.mark.parametrize("seed", range(4))
def test_what_a_choice_offers_is_carried_out_with_the_pool_that_it_showed(system, seed):
    terminal, random, dice = seated(system), Random(seed), Dice.seeded(seed)
    table, pools = terminal.table, 0
    for step in range(160):
        if step % 20 == 0:
            for line in "heal everyone", *random.choice(list(SCENES[system].values())):
                terminal.attempt(line)
        seat = random.choice(list(table.refresh().seats))
        first = choice_of(table, seat, Page(opened=["one by one in The nave"] * (step % 2)))
        values = filled_in_at_random(within(first, Input), random)
        choice = choice_of(
            table,
            seat,
            Page(drafts={first.key: values}, opened=["one by one in The nave"] * (step % 2)),
        )
        buttons = [
            b for b in within(choice, Button) if isinstance(b.does, Do) and b.look != "quiet"
        ]
        if not buttons:
            continue
        button = random.choice(buttons)
        own = {k: v if isinstance(v, list) else [str(v)] for k, v in button.does.values.items()}
        kind = table.commands[button.does.command]
        try:
            entry = table.act(
                kind.read(Form(values | own).fill(kind.fields())), seat, dice=dice
            ).entry
        except Refusal as refusal:
            # Only the rules know whether a roll can still be made again, or anyone is at work.
            assert kind.words() in ("drama reroll", "interval"), refusal  # noqa: PT017
            continue
        rolled = next(filter(None, (event.thrown() for event in entry.events)), None)
        if rolled and kind.words() == "answer" and re.match("[0-9]+ di", button.note):
            assert len(rolled.dice) == int(button.note.split()[0])
            pools += 1
    assert pools


@systems
def test_a_crowd_is_few_targets_and_copies_are_one_figure(system):
    terminal = seated(system, *crowd(system), "combat start")
    if system == "vital":
        terminal("initiative set everyone 1", "initiative set Jo 6")
    table = terminal.table
    ann = max(table.state.seats)
    [aims] = [
        b.buttons
        for b in choice_of(table, ann, Page()).content
        if getattr(b, "layout", "") == "pairs"
    ]
    assert (len(aims), aims[-1].label) == (6, "Someone else…")
    view, screens = table.view(ann), table.folder.screens
    figures = figures_of(view.game.characters, screens.gauge, screens.running(view.game))
    assert [(f.name, f.standing) for f in figures if f.names[1:]][-1] == ("Skeleton", 8)


@pytest.mark.parametrize(
    ("system", "values", "pools"),
    [
        (
            "vital",
            {
                "hearts": ["luck"] * 3,
                "attack": ["luck", "vigor"],
                "armor": ["heavy"],
                "defense": ["spirit", "agility"],
            },
            ["3 of 3 hearts", "Attack 5d6", "Defense 2d6+4"],
        ),
        (
            "vangogh",
            {"might": ["4"], "skills": ["Athletics 4", "Notice 3"]},
            ["10 of 9 attribute dice", "8 of 15 skill points"],
        ),
    ],
)
def test_a_builder_counts_as_it_is_filled_in(system, values, pools):
    table, panel = seated(system).table, Panel("build")
    pane = table.folder.screens.panes["build"](
        table.view(), panel, Page(drafts={panel.key: values})
    )
    assert [tag.text for tag in pane.foot[0].content] == pools


@systems
def test_an_npc_is_made_from_its_form_as_that_opens(system):
    terminal, panel = seated(system), Panel("npc")
    screens = terminal.table.folder.screens
    inputs = within(screens.panes["npc"](terminal.table.view(), panel, Page()), Input)
    form = Form(Page().values(panel.key, inputs) | {"name": ["Hob, the 2nd"]})
    terminal.table.act(terminal.table.commands["add"].read({"sheet": screens.stat_line(form)}))
    assert terminal.sheet("Hob")["name"] == "Hob, the 2nd"


def gms_step(terminal):
    return choice_of(terminal.table, GM.id, Page()).key


def test_a_fight_is_the_next_step_only_where_the_scene_lists_foes():
    terminal = seated("vital")
    assert gms_step(terminal) == "Foes are on stage"
    terminal("adventure go vestry", "stage Sexton --show masked")
    assert gms_step(terminal) == "Set the scene"


def test_the_last_scene_offers_no_next_one():
    terminal = seated("vital", "adventure go shore", "stage Sexton --show open", "wound Sexton 4")
    labels = [b.label for b in within(choice_of(terminal.table, GM.id, Page()), Button)]
    assert labels == ["Clear away the fallen"]


def test_someone_else_opens_every_target_with_its_chance():
    lines = "combat start", "initiative set everyone 1", "initiative set Jo 6"
    table = seated("vital", *crowd("vital"), *lines).table
    ann = max(table.state.seats)
    [more] = [b for b in within(choice_of(table, ann, Page()), Button) if "else" in b.label]
    aims = [
        b for b in within(choice_of(table, ann, Page(opened=more.does.names)), Button) if b.face
    ]
    assert (len(aims), aims[0].label) == (21, "Skeleton ×8")
    assert all(aim.chance.endswith("% to wound") for aim in aims)


def test_copies_say_how_many_of_them_are_hurt():
    view = seated("vital", "wound ghoul1").table.view()
    figures = figures_of(view.game.characters, GAMES["vital"].screens.gauge, None)
    assert [tag.text for f in figures if f.name == "Ghoul" for tag in f.tags] == ["1 hurt"]
