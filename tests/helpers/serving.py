"""A real `sixes serve` on loopback, and visitors that speak to it as its pages do."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from sixes.store import open_store
from sixes.store.keys import Place
from sixes.table import access

from terminal import Terminal

SEEDED = """
import random, sixes.dice, sixes.__main__
sixes.dice.SYSTEM._random_bytes = random.Random({}).randbytes
sixes.__main__.main()
"""


class Server:
    def __init__(self, location, *options, port=0, seed=None, **popen):
        self.location, self.options = str(location), options
        command = [
            sys.executable,
            *(["-m", "sixes"] if seed is None else ["-c", SEEDED.format(seed)]),
            "serve",
            "--json",
            "--no-browser",
            "--port",
            str(port),
        ]
        self.process = subprocess.Popen(
            [*command, "--store", self.location, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **popen,
        )
        self.link = json.loads(
            self.process.stdout.readline() or sys.exit(self.process.stderr.read())
        )["link"]
        self.origin, _, self.secret = self.link.partition("/enter#")
        self.port = port or int(self.origin.rpartition(":")[2])
        self.store = open_store(self.location)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        assert "Traceback" not in (complaints := self.stop()), complaints

    def stop(self):
        """What it wrote after its link."""
        self.store.close()
        self.process.terminate()
        return (
            "".join(self.process.communicate(timeout=20)) if not self.process.stdout.closed else ""
        )

    def terminal(self, *lines, seed=None):
        """A terminal on the same store. Its lines should begin with a new game."""
        terminal = Terminal(self.store, seed)
        terminal(*lines)
        return terminal

    def secret_of(self, terminal, role):
        return access.link(self.store, Place(terminal.table.game.id, role))

    def visitor(self, terminal, role):
        return Visitor(self.origin, self.secret_of(terminal, role))

    def player(self, terminal, name, character):
        player = self.visitor(terminal, "guest")
        player.home = player.do("sit", player=name).json()["go"]
        assert not character or player.do("seat claim", who=character).status_code == 200
        return player


class Visitor:
    def __init__(self, origin, secret=None):
        self.origin, self.home = origin, ""
        self.http = httpx.Client(
            base_url=origin, headers={"Origin": origin}, trust_env=False, verify=False, timeout=30
        )
        if secret:
            self.home = (
                self.http.post("/enter", json=tap("enter", secret=secret)).json()["go"].rstrip("/")
            )

    def do(self, command, /, request="", **values):
        return self.http.post(f"{self.home}/do", json=tap(command, **values) | {"request": request})

    def pane(self, name, **values):
        """What a pane holds, as HTML."""
        panel = {"pane": name, "values": tap(name, **values)["values"]}
        with self.watching(page={"panel": panel}, max_size=None) as watcher:
            watcher.until('"pane":')
        return watcher.parts["pane"]

    def seat_link(self):
        return re.search('value="(.*?#.*?)"', self.pane("elsewhere"))[1]

    @contextmanager
    def watching(self, origin=None, page=None, query="", **options):
        cookie = {"Cookie": f"sixes={self.http.cookies.get('sixes')}"}
        address = f"{self.origin.replace('http', 'ws')}{self.home}/live{query}"
        with connect(
            address, origin=origin or self.origin, additional_headers=cookie, proxy=None, **options
        ) as line:
            line.send(json.dumps({"page": page or {}}))
            yield Watcher(line)


def tap(command, /, **values):
    return {
        "command": command,
        "values": {
            key: [str(v) for v in (value if isinstance(value, list) else [value])]
            for key, value in values.items()
        },
    }


class Watcher:
    def __init__(self, line):
        self.socket, self.parts, self.heard = line, {}, []

    def text(self, part):
        return re.sub("<[^>]*>", "", self.parts.get(part, ""))

    def until(self, wanted):
        """Read messages until one has these words."""
        # Heartbeats keep a socket from ever falling silent.
        deadline = time.monotonic() + 60
        while True:
            self.heard.append(self.socket.recv(timeout=max(0, deadline - time.monotonic())))
            self.parts |= json.loads(self.heard[-1]).get("parts", {})
            if wanted in self.heard[-1]:
                return

    @property
    def log(self):
        return [" ".join(self.text(part).split()) for part in self.parts["story"]]


class Relay:
    """A line to a server that can be cut, or can lose the answers."""

    def __init__(self, port):
        self._listener, self._target = socket.create_server(("127.0.0.1", 0)), port
        self.port, self._ends = self._listener.getsockname()[1], []
        self._up, self.loses_answers = True, False
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def cut(self):
        self._up = False
        while self._ends:
            with suppress(OSError):
                self._ends.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._up, self.loses_answers = True, False

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self._target))
                except OSError:
                    near.close()
                    continue
                self._ends += [near, far]
                if not self._up:
                    self.cut()
                for way in (near, far, False), (far, near, True):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, answers):
        with source, suppress(OSError):
            while data := source.recv(65536):
                if not (answers and self.loses_answers):
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
