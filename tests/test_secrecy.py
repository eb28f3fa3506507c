"""A secret changes nothing that others receive, on any face. See tests/helpers/twins.py."""

import os
import re
from types import SimpleNamespace

import pytest

from sixes.engine.seat import GM, SCREEN
from sixes.games import TITLES
from sixes.store.keys import Place
from sixes.story import plain
from sixes.table import access
from sixes.table.journal import journal
from sixes.table.pictures import picture_for

from adventuring import files_of
from freeze import logs
from serving import Server, Visitor
from twins import RollByRoll, Twins, same

systems = pytest.mark.parametrize("system", TITLES)


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr("sixes.table.table.time", SimpleNamespace(time=lambda: 1_800_000_000))


def pictures_served(twins, table, seat):
    """Of all the files that either game holds."""
    files = sorted({file for terminal in twins.terminals for file in files_of(terminal)})
    return [file for file in files if picture_for(table, seat, file, "large")]


def same_pictures_and_journal(twins):
    same(*(pictures_served(twins, t, twins.seat(t, "Ann").id) for t in twins.tables))
    same(*(pictures_served(twins, table, SCREEN.id) for table in twins.tables))
    same(*(list(map(plain, journal(table))) for table in twins.tables))


@systems
@pytest.mark.parametrize("seed", range(int(os.environ.get("TWINS", 6))))
def test_in_each_seats_view_and_at_the_terminal(system, seed):
    twins = Twins(system, seed)
    for step in range(240):
        twins.play(1)
        views = [table.view(twins.seat(table, "Ann").id) for table in twins.tables]
        same(
            *(
                (view.game, [q._replace(line=plain(q.line)) for q in view.questions])
                for view in views
            )
        )
        if step % 30 == 29:
            for line in "show", "log", "log --last 7", "recap":
                for options in "--players", "--players --json":
                    same(*(terminal.attempt(f"{line} {options}") for terminal in twins.terminals))
            same(*(logs(table)[str(twins.seat(table, "Ann").id)] for table in twins.tables))
            same_pictures_and_journal(twins)
    assert twins.played > 60
    assert twins.terminals[0]("log") != twins.terminals[1]("log")


@systems
def test_through_a_whole_adventure(system):
    twins = Twins(system, 0)
    first, second = twins.terminals
    for scene in first.table.book().adventure.scenes[:-1]:
        first("adventure load Snare0.md", "adventure read Lair", "adventure do 2 --scene Lair")
        lines = [
            f"adventure go '{scene.name}'",
            *(f"adventure show {n}" for n in range(1, len(scene.passages) + 1)),
            *(f"adventure do {n} --again" for n in range(1, len(scene.cues) + 1)),
        ]
        for line in lines:
            for terminal in first, second:
                terminal.session.dice = RollByRoll(1)
                terminal(line)
                terminal.attempt("cancel")
            same(*(table.view(twins.seat(table, "Ann").id).game for table in twins.tables))
        for terminal in first, second:
            terminal.attempt("scene end")
        same_pictures_and_journal(twins)
        first("adventure load Omen0.md")
    same(*(logs(table)[str(twins.seat(table, "Ann").id)] for table in twins.tables))
    seen, held = (pictures_served(twins, first.table, seat.id) for seat in (SCREEN, GM))
    assert set() < set(seen) < set(held)


def visit(server, place):
    """Every page of a seat, and all that its socket is sent at first."""
    visitor = Visitor(server.origin, access.link(server.store, place))
    sheets = (f"/sheet/{key}{end}" for key in (1, 2, 501, 502, 503) for end in ("", ".toml"))
    paths = ("", "/log", "/log.md", "/dice", "/recap", *sheets)
    with visitor.watching(max_size=None) as watcher:
        watcher.until('"spotlight"')
    received = [visitor.http.get(visitor.home + path).text for path in paths] + watcher.heard
    if place.role == "player":
        received += map(visitor.pane, ("attack", "check", "find", "journal", "possession pass"))
        received.append(visitor.pane("character", who="npcs"))
    # The two games are not played in the same second.
    return [re.sub(r'data-at=\\?"[0-9]+', "", text) for text in received]


@systems
@pytest.mark.parametrize("seed", [10, 11])
def test_on_the_web(system, seed):
    with Server("a.db") as one, Server("b.db") as two:
        twins = Twins(system, seed, [one.store, two.store])
        for _ in range(10):
            twins.play(30)
            anns = [Place(1, "player", twins.seat(table, "Ann").id) for table in twins.tables]
            for places in anns, [Place(1, "screen")] * 2:
                first, second = map(visit, [one, two], places)
                same(first, second)
                assert any('"backdrop"' in text for text in first)


# Chance seldom meets what these need. Each comes out alike in both games.
GEAR = [
    "possession give Wight '40 silver'",
    "possession pass Wight stash silver --count 15",
    "possession pass stash Wight silver --count 5",
    "possession drop Wight silver --count 1",
]
SELDOM = {
    "vital": [
        "condition Wight warded --modifier 900 --on defense",
        "possession give Wight Shell --armor light",
        "rules ties attacker",
        "heart Jo luck",
        "away Reis",
        "attack Reis Wight --backstab --dice '1,1 / 1,1,1' --ask",
        "cancel",
        "combat start Reis Wight --dice 6,1",
        "scene join Jo --dice 5",
        "auto",
        "say Hush. --to Ann",
        "hazard Jo 1d6 --tn 4",
        "defend Jo",
    ],
    "vangogh": [
        "combat start",
        *(
            line.format(who)
            for who in ("Ysolde", "Wight")
            for line in (
                "drama set {} 4",
                "talent {} Sly 1",
                "sign {} fighting Quick.",
                "passion {} fear Dawn.",
                "drama passion {} fear",
                "harm {} wound",
                "harm {} dazed",
                "drama heal {}",
                "drama recover {}",
                "drama detail {} 'A bell rings.'",
                "answer {} allow",
                "check {} notice --drama --talent sly",
                "drama reroll {}",
                "heal {}",
            )
        ),
        "harm Wight out",
        "scene end --clear",
    ],
}


@systems
def test_in_commands_that_chance_seldom_reaches(system):
    twins = Twins(system, 0)
    first, second = twins.terminals
    first("possession give Wight '900 silver'")
    for line in *GEAR, *SELDOM[system]:
        for terminal in first, second:
            terminal.session.dice = RollByRoll(1)
            terminal(line)
        same(*(table.view(twins.seat(table, "Ann").id).game for table in twins.tables))
    same(*(logs(table)[str(twins.seat(table, "Ann").id)] for table in twins.tables))
    for terminal in first, second:
        played = terminal("log")
        terminal("export game.sixes --force", "import game.sixes")
        assert terminal("log") == played
