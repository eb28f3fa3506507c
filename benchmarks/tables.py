"""Tables of six on loopback, and a client light enough not to hide the server's time."""

import asyncio
import contextlib
import itertools
import json
import re
import secrets
import socket
import statistics
import subprocess
import sys
import time

import psutil
from websockets.asyncio.client import connect

from benchmarks.measure import SIXES
from sixes.store.keys import Place
from sixes.table.samples import start_sample
from sixes.table.table import Table
from sixes.web.games_and_visitors import holder_of

DUMMY = "Dummy: VCs 2d6, Attack 3d6, Damage 1d6, Defense 1d6, Health 100"
PLAYERS = ["Jo", "Reis", "Tamsin", "Jo 2", "Jo 3"]
_CHAPTER = re.compile('"a[0-9-]+":')
_REQUESTS = itertools.count()


def act(table, command, **values):
    return table.act(table.commands[command].read(values))


def lay_table(store, characters=9, entries=0):
    """A game with a GM and five players. Returns it, and each seat's path and cookie."""
    with store.writing():
        table = Table(store, start_sample(store, "vital"))
        act(table, "add", sheet=table.system.write_sheet(table.view().character("Jo")), count=2)
        act(table, "add", sheet=DUMMY, count=characters - 8, stage="open")
        places = [Place(table.game.id, "gm")]
        for name in PLAYERS:
            places.append(
                Place(table.game.id, "player", act(table, "seat add", player=name).entry.serial)
            )
            act(table, "seat claim", who=name, player=name)
        for _ in range(entries):
            act(table, "check", who="Jo", trait="luck", tn=4)
        seats = [(f"/g/{place.game}/{place.role}", secrets.token_urlsafe(32)) for place in places]
        for place, (_, token) in zip(places, seats, strict=True):
            store.keys.add_pass(holder_of(token), place)
    return table, seats


def taps(table):
    """An endless mix of what a table does: the seat, the command, and its values."""
    target = list(table.state.game.characters.values())[-1].name
    for seat, name in itertools.cycle(enumerate(PLAYERS, 1)):
        yield seat, "check", {"who": [name], "trait": ["agility"], "tn": ["4"]}
        yield seat, "attack", {"who": [name], "targets": [target]}
        yield 0, "wound", {"who": [name]}
        yield 0, "heal", {"who": [name]}


@contextlib.contextmanager
def serving(kind, location):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    bare = [sys.executable, "-m", "benchmarks.bare", location, str(port)]
    ours = [SIXES, "serve", "--no-browser", "--store", location, "--port", str(port)]
    process = psutil.Popen(bare if kind == "bare" else ours, stdout=subprocess.DEVNULL)
    try:
        for _ in range(200):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        yield port, process
    finally:
        process.terminate()
        process.wait()


def megabytes(process):
    """With its forecast workers."""
    return (
        sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]) / 2**20
    )


async def post(port, seat, command, values, line=None):
    """Returns the connection, for the next request to reuse."""
    reader, writer = (
        line if line and not line[0].at_eof() else await asyncio.open_connection("127.0.0.1", port)
    )
    body = json.dumps({"command": command, "values": values, "request": str(next(_REQUESTS))})
    writer.write(
        f"POST {seat[0]}/do HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        f"Cookie: sixes={seat[1]}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    head = await reader.readuntil(b"\r\n\r\n")
    answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    assert b" 200 " in head, answer
    return reader, writer


class Screens:
    """A table's six sockets. With several ports, the seats are split among them."""

    def __init__(self, ports, seats):
        self.ports, self.seats, self.lines = ports, seats, {}

    async def open(self):
        self.sockets = []
        for index, (path, token) in enumerate(self.seats):
            port = self.ports[index % len(self.ports)]
            headers = {"Cookie": f"sixes={token}", "Origin": f"http://localhost:{port}"}
            address = f"ws://localhost:{port}{path}/live"
            self.sockets.append(
                await connect(address, additional_headers=headers, proxy=None, max_size=None)
            )
            await self.sockets[-1].send("{}")
            await self.sockets[-1].recv()
        return self

    async def tap(self, seat, command, values):
        """Seconds from the tap until the last screen has its line of the log."""
        port = self.ports[seat % len(self.ports)]
        start = time.perf_counter()
        sending = asyncio.create_task(
            post(port, self.seats[seat], command, values, self.lines.get(port))
        )
        async with asyncio.timeout(30):
            for screen in self.sockets:
                while not _CHAPTER.search(await screen.recv()):
                    pass
        seconds = time.perf_counter() - start
        self.lines[port] = await sending
        return seconds

    async def close(self):
        await asyncio.gather(*(screen.close() for screen in self.sockets))
        for _, writer in self.lines.values():
            writer.close()


def percentiles(times):
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]
