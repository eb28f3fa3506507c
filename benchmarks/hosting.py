"""Long games, large exports, and a hundred tables at once. All load stays on loopback."""

import asyncio
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

from benchmarks.measure import SIXES, duration, run, side_by_side, table
from benchmarks.tables import Screens, act, lay_table, megabytes, percentiles, serving, taps
from sixes.store import open_store
from tests.helpers.postgres import Cluster

TABLES, EVERY, TURNS = 100, 2.0, 10


async def web_costs(port, games):
    """Medians of a tap, an undo and a fresh screen in each game, taken in turns."""
    rooms = [await Screens([port], seats).open() for _, seats in games]
    times = [([], [], []) for _ in games]
    for _ in range(60):
        for screens, (tapped, undone, opened) in zip(rooms, times, strict=True):
            await asyncio.sleep(0.05)
            tapped.append(await screens.tap(1, "check", {"who": ["Jo"], "trait": ["luck"]}))
            undone.append(await screens.tap(0, "undo", {}))
            start = time.perf_counter()
            fresh = await Screens([port], screens.seats[1:2]).open()
            opened.append(time.perf_counter() - start)
            await fresh.close()
    await asyncio.gather(*(screens.close() for screens in rooms))
    return [list(map(statistics.median, each)) for each in times]


def long_games(location):
    with open_store(location) as store:
        # The new one has just enough of a log to fill a screen.
        games = [lay_table(store, entries=40), lay_table(store, entries=20_000)]
        commands = {
            (name, age): [SIXES, *words, "--store", location, "--game", game.game.name]
            for age, (game, _) in enumerate(games)
            for name, words in (
                ("check", ["check", "Jo", "luck"]),
                ("undo", ["undo"]),
                ("show", ["show"]),
            )
        }
        times = side_by_side(commands, runs=25)
        rows = [
            (f"`sixes {name}`", times[name, 0][0], times[name, 1][0])
            for name in ("check", "undo", "show")
        ]
        with serving("sixes", location) as (port, _):
            rows += zip(
                ["a tap", "an undo on the web", "opening a screen"],
                *asyncio.run(web_costs(port, games)),
                strict=True,
            )
    table(
        ("work", "new game", "20,000 actions", "ratio"),
        *((name, duration(a), duration(b), f"{b / a:.2f}") for name, a, b in rows),
    )


def fill(location, actions):
    with open_store(location) as store:
        game, _ = lay_table(store)
        with store.writing():
            for _, command, values in itertools.islice(taps(game), actions):
                act(game, command, **{name: given[0] for name, given in values.items()})


def exports(folder):
    rows = []
    for actions in 20_000, 200_000:
        location, file = f"{folder}/{actions}.db", f"{folder}/{actions}.sixes"
        subprocess.run(
            [sys.executable, "-m", "benchmarks.hosting", "fill", location, str(actions)], check=True
        )
        costs = [
            run([SIXES, verb, file, "--store", location, "--game", "The"])
            for verb in ("export", "import")
        ]
        rows.append(
            (
                f"{actions:,}",
                f"{os.path.getsize(file) / 1e6:.0f} MB",
                *(f"{duration(s)}, {mb:.0f} MB" for s, mb in costs),
            )
        )
    table(("actions", "file", "export", "import"), *rows)


async def crowd(ports, games):
    """Each table acts every two seconds, and waits until all six of its screens have it."""

    async def play(screens, game):
        due, times = time.perf_counter() + random.uniform(0, EVERY), []
        for tap in itertools.islice(taps(game), TURNS):
            await asyncio.sleep(due - time.perf_counter())
            times.append(await screens.tap(*tap))
            due += EVERY
        return times

    rooms = [await Screens(ports, seats).open() for _, seats in games]
    random.seed(1)
    times = await asyncio.gather(
        *(play(screens, game) for screens, (game, _) in zip(rooms, games, strict=True))
    )
    await asyncio.gather(*(screens.close() for screens in rooms))
    return percentiles(list(itertools.chain(*times)))


def many_tables(folder, postgres):
    rows = []
    for name, location, count in (
        ("one server, SQLite", f"{folder}/many.db", 1),
        ("two servers, PostgreSQL", postgres, 2),
    ):
        with open_store(location) as store, ExitStack() as stack:
            games = [lay_table(store) for _ in range(TABLES)]
            before = [game.state.number for game, _ in games]
            if not rows:
                with serving("bare", f"{folder}/bare.db") as (port, _):
                    bare = asyncio.run(crowd([port], games))
                rows.append(("bare app", *map(duration, bare), "", ""))
            ports, servers = zip(
                *(stack.enter_context(serving("sixes", location)) for _ in range(count)),
                strict=True,
            )
            ours = asyncio.run(crowd(ports, games))
            lost = TABLES * TURNS - sum(
                game.refresh().number - start
                for (game, _), start in zip(games, before, strict=True)
            )
            cells = (f"{duration(a)} ({a / b:.1f})" for a, b in zip(ours, bare, strict=True))
            rows.append((name, *cells, lost, f"{max(map(megabytes, servers)):.0f} MB"))
    table(
        (
            "100 tables of 6 (times the bare app)",
            "median",
            "95th percentile",
            "lost",
            "a server's memory",
        ),
        *rows,
    )


if __name__ == "__main__" and sys.argv[1:2] == ["fill"]:
    fill(sys.argv[2], int(sys.argv[3]))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Cluster() as cluster:
        exports(scratch)
        long_games(f"{scratch}/long.db")
        many_tables(scratch, cluster.database())
