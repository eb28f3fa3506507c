"""Whether cost grows faster than the job, and whether one table can hold up another."""

import asyncio
import itertools
import statistics
import tempfile
import time

from benchmarks.measure import duration, table
from benchmarks.peers import GRUNT
from benchmarks.tables import Screens, act, lay_table, post, serving, taps
from sixes.store import open_store, scratch_store
from sixes.table.games import new_game
from sixes.table.table import Table

# It cannot wound, so every one of a group gets its attack.
RAT = "Rat: VCs 1d6, Attack 2d6, Damage 1d6-1000, Defense 1d6, Health 1"
LARGEST = {"party": [GRUNT] * 50, "foe": [GRUNT] * 50, "tactics": ["spread"]}


def group_attack(attackers, held):
    """The attackers and their one target make a whole cast."""
    store = scratch_store()
    game = Table(store, new_game(store, "vital", "Swarm"))
    sample, _ = lay_table(store)
    act(game, "add", sheet=sample.system.write_sheet(sample.view().character("Jo")))
    act(game, "add", sheet=RAT, count=attackers - 1, stage="open")
    if held:
        act(game, "seat add", player="Ann")
        act(game, "seat claim", who="Jo", player="Ann")
    act(game, "combat start", together=True, dice="1,6")
    times = []
    for _ in range(15):
        start = time.perf_counter()
        events = act(game, "attack", who="Rats", targets="Jo").entry.events
        times.append(time.perf_counter() - start)
        assert sum(hasattr(event, "weapon") for event in events) == attackers - 1
        act(game, "undo")
    return statistics.median(times)


async def answer_bytes(port, store, prompts):
    """What the GM's screen is sent for the first answer."""
    game, seats = lay_table(store)
    act(game, "remove", who="everyone")
    act(game, "remove", who="npcs")
    act(game, "add", sheet=RAT, count=prompts, stage="open")
    act(game, "request", who="Rats", trait="luck", tn=4)
    screens = await Screens([port], seats[:1]).open()
    await post(port, seats[0], "answer", {"who": ["Rat 1"]})
    size = len((await screens.sockets[0].recv()).encode())
    await screens.close()
    return size


def room_taken(store):
    game, _ = lay_table(store, characters=500)
    for _ in range(500):
        act(game, "check", who="Jo", trait="luck")
        act(game, "undo")
    sql = "SELECT sum(length(body)) FROM {} WHERE game = ?"
    return [
        store.database.run(sql.format(name), game.game.id)[0][0]
        for name in ("entries", "snapshots")
    ]


async def neighbors(port, store):
    """A table's taps and forecasts, by turns alone and while another asks all that it can."""
    (quiet, seats), (_, noisy) = lay_table(store), lay_table(store)
    screens, mix = await Screens([port], seats).open(), taps(quiet)

    async def flood(seat):
        while True:
            await post(port, seat, "odds fight", LARGEST)

    async def timed():
        tapped, forecast = [], []
        for tap in itertools.islice(mix, 40):
            await asyncio.sleep(0.1)
            tapped.append(await screens.tap(*tap))
            start = time.perf_counter()
            await post(port, seats[0], "odds forecast", {"against": ["Ghouls"]})
            forecast.append(time.perf_counter() - start)
        return statistics.median(tapped), statistics.median(forecast)

    alone = await timed()
    load = [asyncio.create_task(flood(seat)) for seat in noisy]
    await asyncio.sleep(1)
    beside = await timed()
    for task in load:
        task.cancel()
    await screens.close()
    return zip(alone, beside, strict=True)


def main(folder):
    rows = []
    for name, held in ("a group attack", False), ("the same, left for a player to defend", True):
        small, large = group_attack(50, held), group_attack(500, held)
        rows.append(
            (f"{name}: casts of 50 and 500", duration(small), duration(large), large / small)
        )
    with (
        open_store(f"{folder}/games.db") as store,
        serving("sixes", f"{folder}/games.db") as (port, _),
    ):
        few, many = (asyncio.run(answer_bytes(port, store, prompts)) for prompts in (5, 500))
        rows.append(
            ("bytes for one answer: 5 and 500 prompts open", f"{few:,}", f"{many:,}", many / few)
        )
        entries, snapshots = room_taken(store)
        rows.append(
            (
                "bytes of entries, and of snapshots: 500 characters, 500 undos",
                f"{entries:,}",
                f"{snapshots:,}",
                snapshots / entries,
            )
        )
        for name, (alone, beside) in zip(
            ["a tap", "a forecast"], asyncio.run(neighbors(port, store)), strict=True
        ):
            rows.append(
                (
                    f"{name}: alone, and beside a table's largest questions",
                    duration(alone),
                    duration(beside),
                    beside / alone,
                )
            )
    table(("work", "first", "second", "ratio"), *((*row[:3], f"{row[3]:.2f}") for row in rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
