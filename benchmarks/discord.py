"""A command in one of 100 active channels, beside the same action on one of 100 web tables.

The real bot runs in simcord, whose own time and memory count against it.
"""

import asyncio
import itertools
import tempfile
import time

import psutil
import simcord

from benchmarks.measure import duration, table
from benchmarks.peers import GRUNT
from benchmarks.tables import Screens, lay_table, megabytes, percentiles, serving, taps
from sixes.discord.bot import Bot
from sixes.store import open_store
from sixes.store.channels import Channel
from sixes.store.keys import Place

CHANNELS, ROUNDS = 100, 4


async def on_the_web(port, games):
    rooms = [(await Screens([port], seats).open(), taps(game)) for game, seats in games]
    times = [await screens.tap(*next(mix)) for _ in range(ROUNDS) for screens, mix in rooms]
    await asyncio.gather(*(screens.close() for screens, _ in rooms))
    return times


async def in_discord(store, games):
    async with simcord.run(bot := Bot(store), settle_timeout=15) as env:
        guild, moments, rooms = env.create_guild(), {}, []
        people = [guild.add_member(env.create_user(f"user{seat}")) for seat in range(6)]
        for game, _ in games:
            channel, key = guild.create_text_channel("table"), game.game.id
            store.channels.bind(Channel(channel.id, key, game.refresh().number))
            for person, seat in zip(people, game.state.seats, strict=True):
                store.keys.add_pass(
                    f"discord:{person.id}", Place(key, "player" if seat else "gm", seat)
                )
            await people[0].slash(channel, "show")
            rooms.append((channel, taps(game)))

        def stamped(name, call):
            def stamp(*args, **kwargs):
                moments.setdefault(name, time.perf_counter())
                return call(*args, **kwargs)

            return stamp

        parsers = bot._connection.parsers
        parsers["INTERACTION_CREATE"] = stamped("asked", parsers["INTERACTION_CREATE"])
        bot.http.send_message = stamped("posted", bot.http.send_message)
        times = []
        for channel, mix in itertools.chain(*[rooms] * ROUNDS):
            seat, command, values = next(mix)
            moments.clear()
            await people[seat].slash(
                channel, command, **{k: int(v[0]) if k == "tn" else v[0] for k, v in values.items()}
            )
            times.append(moments["posted"] - moments["asked"])
        await people[0].slash(
            channel, "odds fight", party="//".join([GRUNT] * 40), foe=GRUNT, count=50
        )
        memory = megabytes(psutil.Process())
        await bot.close()
    return times, memory


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, open_store(f"{folder}/games.db") as store:
        games = [lay_table(store) for _ in range(CHANNELS)]
        with serving("sixes", f"{folder}/games.db") as (port, _):
            web = percentiles(asyncio.run(on_the_web(port, games)))
        times, memory = asyncio.run(in_discord(store, games))
    cells = [f"{duration(a)} ({a / b:.1f})" for a, b in zip(percentiles(times), web, strict=True)]
    heading = (
        "command to its post (times the web table)",
        "median",
        "95th percentile",
        "web table",
        "bot and its worker",
    )
    table(heading, ("100 channels", *cells, " and ".join(map(duration, web)), f"{memory:.0f} MB"))
