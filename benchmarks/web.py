"""A tap until the last of six screens has it, beside a bare Starlette app."""

import asyncio
import itertools
import tempfile
import urllib.request
import zlib
from pathlib import Path

from websockets.sync.client import connect

import sixes
from benchmarks.measure import duration, table
from benchmarks.peers import GRUNT
from benchmarks.tables import Screens, lay_table, megabytes, percentiles, post, serving, taps
from sixes.store import open_store

TAPS = 300


async def forecasts(port, seat):
    """Large forecasts, one after another."""
    while True:
        await post(
            port,
            seat,
            "odds fight",
            {"party": [GRUNT] * 50, "foe": [GRUNT] * 50, "tactics": ["spread"]},
        )


async def timed(port, bare_port, game, seats, busy=False):
    ours, bare = (
        await Screens([port], seats).open(),
        await Screens([bare_port], seats).open(),
    )
    load = asyncio.create_task(forecasts(port, seats[1]) if busy else asyncio.sleep(0))
    await asyncio.sleep(1.5)
    times = []
    for tap in itertools.islice(taps(game), TAPS):
        await asyncio.sleep(0.02)
        mine = await ours.tap(*tap)
        await asyncio.sleep(0.005)
        times.append((mine, await bare.tap(*tap)))
    load.cancel()
    await ours.close(), await bare.close()
    return [percentiles(each) for each in zip(*times, strict=True)]


def first_load(port, seat):
    """Bytes of the page, its assets as a browser gets them, and the first message compressed."""
    headers = {"Cookie": f"sixes={seat[1]}", "Accept-Encoding": "gzip"}
    assets = [
        f"/static/{file.name}"
        for file in (Path(sixes.__file__).parent / "web/static").iterdir()
        if file.stem not in ("gm", "screen", "pages")
    ]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    size = sum(
        len(fetch(urllib.request.Request(f"http://localhost:{port}{path}", headers=headers)).read())
        for path in [seat[0], *assets]
    )
    with connect(
        f"ws://localhost:{port}{seat[0]}/live",
        origin=f"http://localhost:{port}",
        additional_headers=headers,
        proxy=None,
    ) as screen:
        screen.send("{}")
        return size + len(zlib.compress(screen.recv().encode()))


def main(folder):
    with open_store(f"{folder}/games.db") as store:
        small, crowded = lay_table(store), lay_table(store, 50, 5_000)
        rows, sizes = [], []
        with (
            serving("sixes", f"{folder}/games.db") as (port, server),
            serving("bare", f"{folder}/bare.db") as (bare_port, _),
        ):
            for name, (game, seats), busy in (
                ("9 characters", small, False),
                ("the same, during large forecasts", small, True),
                ("50 characters, 5,000 log entries", crowded, False),
            ):
                ours, bare = asyncio.run(timed(port, bare_port, game, seats, busy))
                cells = [f"{duration(a)} ({a / b:.1f})" for a, b in zip(ours, bare, strict=True)]
                rows.append((name, *cells, " and ".join(map(duration, bare))))
                sizes.append(
                    (
                        name,
                        f"{first_load(port, seats[1]) / 1000:.0f} KB",
                        f"{megabytes(server):.0f} MB",
                    )
                )
    table(
        ("tap to six screens (times the bare app)", "median", "95th percentile", "bare app"), *rows
    )
    table(("table", "a player's first load", "server, with its forecast worker"), *sizes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
