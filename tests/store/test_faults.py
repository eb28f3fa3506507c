"""Real processes, killed and starved. Every action that was acknowledged is there exactly once.

For the long run: KILLS=250 scripts/test tests/store/test_faults.py -k killed
"""

import asyncio
import itertools
import json
import os
import resource
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import trustme

from sixes.store import open_store
from sixes.table.table import Table

from postgres import Cluster
from serving import Server, Visitor
from terminal import Terminal

KILLS = int(os.environ.get("KILLS", 3))
SIXES = [sys.executable, "-m", "sixes"]


def sample_at(location):
    with open_store(str(location)) as store:
        terminal = Terminal(store)
        terminal("sample vital")
        return terminal("link gm").strip().partition("#")[2]


def check(location, acknowledged):
    """Marks are descriptions, so that each is part of the state too. Returns them in order."""
    with open_store(str(location)) as store:
        terminal = Terminal(store, seed=1)
        marks = [
            line.split(": ")[1] for line in terminal("log").splitlines() if "is described: " in line
        ]
        assert (len(marks), acknowledged - set(marks)) == (len(set(marks)), set())
        state = terminal.table.state
        store.drop_snapshots(terminal.table.game.id)
        assert Table(store, terminal.table.game).state == state
        terminal("heal party", "check Jo luck", "undo")
    return marks


def test_the_terminal_killed_at_random_moments(location):
    sample_at(location)
    random, acknowledged = Random(1), set()
    for run in range(KILLS):
        playing = subprocess.Popen(
            [*SIXES, "play", "--json", "--store", location],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        playing.stdin.write(
            "".join(f"describe Jo m{run}.{n}\nhazard party 1d6\nundo\n" for n in range(300))
        )
        playing.stdin.flush()
        first = playing.stdout.readline() if run % 4 != 1 else ""
        time.sleep(random.uniform(0, 0.03 if first else 0.15))
        playing.kill()
        for line in (first + playing.stdout.read()).split("\n")[:-1]:
            acknowledged |= {
                text.split(": ")[1] for text in json.loads(line)["text"] if "is described: " in text
            }
        playing.communicate()
    assert len(check(location, acknowledged)) >= KILLS // 2


def test_the_server_killed_at_random_moments(location):
    secret = sample_at(location)
    random, acknowledged, marks = Random(2), set(), (f"m{n}" for n in itertools.count())
    mark = next(marks)
    for _ in range(KILLS):
        server = Server(location)
        gm = Visitor(server.origin, secret)
        threading.Timer(random.uniform(0.02, 0.1), server.process.kill).start()
        with suppress(httpx.TransportError):
            # The request that got no answer is sent again to the next server, as a page would.
            for _ in range(140):
                assert (
                    gm.do("describe", request=mark, who="Jo", description=mark).status_code == 200
                )
                acknowledged.add(mark)
                mark = next(marks)
        server.process.wait()
        server.stop()
    assert len(check(location, acknowledged)) >= len(acknowledged) > 0


BOT = """
import asyncio, sys, simcord
from sixes.discord.bot import Bot
from sixes.store import open_store

async def play():
    async with simcord.run(bot := Bot(open_store(sys.argv[1])), settle_timeout=15) as env:
        guild = env.create_guild()
        gm, channel = guild.add_member(env.create_user("gm")), guild.create_text_channel("table")
        await gm.slash(channel, "game join", secret=sys.argv[2])
        print("ready", flush=True)
        for n in range(40):
            await gm.slash(channel, "describe", who="Jo", description=f"bot{n}")
        await bot.close()

asyncio.run(play())
"""


def test_terminal_web_and_bot_writing_at_once(location):
    secret = sample_at(location)
    with (
        Server(location) as server,
        ThreadPoolExecutor() as pool,
        subprocess.Popen(
            [sys.executable, "-c", BOT, location, secret], stdout=subprocess.PIPE
        ) as bot,
    ):
        gm, lines = (
            Visitor(server.origin, secret),
            "".join(f"describe Jo terminal{n}\n" for n in range(40)),
        )
        bot.stdout.readline()
        typing = pool.submit(
            subprocess.run,
            [*SIXES, "play", "--store", location],
            input=lines,
            text=True,
            capture_output=True,
        )
        assert {
            gm.do("describe", who="Jo", description=f"web{n}").status_code for n in range(40)
        } == {200}
        assert (typing.result().returncode, bot.wait()) == (0, 0)
    assert (
        len(
            check(
                location, {f"{face}{n}" for face in ("terminal", "web", "bot") for n in range(40)}
            )
        )
        == 120
    )


def test_two_servers_show_every_action_in_one_order(location):
    with Server(location) as one, Server(location) as two:
        game = one.terminal("sample vital")
        ann, bo = one.player(game, "Ann", "Jo"), two.player(game, "Bo", "Reis")
        with ann.watching() as first, bo.watching() as second, ThreadPoolExecutor() as pool:
            list(
                pool.map(lambda who: [who.do("say", text=f"line {n}") for n in range(9)], [ann, bo])
            )
            game("say the end")
            for watcher in first, second:
                watcher.until("the end")
        said = [entry["text"][0] for entry in game.json("log --last 19")["entries"]]
        assert first.log[-19:] == second.log[-19:] == said


def test_a_postgresql_crash_in_mid_play():
    with Cluster() as cluster:
        secret = sample_at(location := cluster.database())
        with Server(location) as one, Server(location) as two:
            gm, other = Visitor(one.origin, secret), Visitor(two.origin, secret)
            with other.watching() as screen:
                assert (
                    gm.do("describe", request="a", who="Jo", description="before").status_code
                    == 200
                )
                screen.until("before")
                cluster.stop()
                refused = gm.do("describe", request="b", who="Jo", description="during")
                typed = subprocess.run(
                    [*SIXES, "say", "x", "--store", location], capture_output=True, text=True
                )
                cluster.start()
                assert (refused.status_code, "did not answer" in refused.text) == (503, True)
                assert (typed.returncode, "Cannot use the PostgreSQL store" in typed.stderr) == (
                    2,
                    True,
                )
                assert (
                    gm.do("describe", request="b", who="Jo", description="during").status_code
                    == 200
                )
                screen.until("during")
            assert "hunter2" not in one.stop() + typed.stderr
        assert check(location, set()) == ["before", "during"]


def test_a_full_disk_is_an_error_and_never_a_false_success(tmp_path):
    sample_at(location := tmp_path / "games.db")
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))}
    lines = "".join(f"describe Jo m{n}\n" for n in range(60))
    done = subprocess.run(
        [*SIXES, "play", "--json"], input=lines, capture_output=True, text=True, **full
    )
    answers = list(map(json.loads, done.stdout.splitlines()))
    stored = {f"m{n}" for n, answer in enumerate(answers) if "error" not in answer}
    assert (done.returncode, "Cannot use the store" in done.stderr, 0 < len(stored) < 60) == (
        2,
        True,
        True,
    )
    assert set(check(location, stored)) == stored
    tiny = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))}
    assert subprocess.run([*SIXES, "backup", "b.db"], capture_output=True, **tiny).returncode == 2
    assert list(tmp_path.glob("b.db*")) == []


def test_a_read_only_folder(tmp_path):
    sample_at(location := tmp_path / "locked" / "games.db")
    location.parent.chmod(0o500)
    # Root ignores permissions unless it gives up the right to.
    humbly = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for store in location, location.with_name("new.db"):
        done = subprocess.run(
            [*humbly, *SIXES, "describe", "Jo", "x", "--store", store],
            capture_output=True,
            text=True,
        )
        assert (done.returncode, str(store) in done.stderr, done.stdout) == (2, True, "")
    location.parent.chmod(0o700)
    assert check(location, set()) == []


def test_a_store_that_was_cut_off_is_refused_untouched(tmp_path):
    sample_at(location := tmp_path / "games.db")
    location.write_bytes(cut := location.read_bytes()[:20_000])
    done = subprocess.run([*SIXES, "say", "x"], capture_output=True, text=True)
    assert (
        done.returncode,
        f"{location}" in done.stderr,
        "damaged" in done.stderr,
        location.read_bytes(),
    ) == (2, True, True, cut)


def test_a_client_that_stops_reading_holds_up_nobody(tmp_path):
    with Server(tmp_path / "games.db") as server:
        game = server.terminal("sample vital")
        gm, ann = server.visitor(game, "gm"), server.player(game, "Ann", "Jo")
        choked = socket.socket()
        choked.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        choked.connect(("127.0.0.1", server.port))
        with (
            ann.watching(sock=choked, compression=None, max_queue=1, close_timeout=0),
            gm.watching(max_size=None) as laptop,
        ):
            for n in range(120):
                gm.do("describe", who="Jo", description=f"m{n}. " + '"' * 3_900)
                laptop.until(f"m{n}.")
            # Stopping does not wait for it either.
            assert (server.stop().count("Traceback"), server.process.returncode) == (0, 0)


def test_behind_a_tls_proxy_under_a_public_name(tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("dice.example").configure_cert(context)

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def forward(reader, writer):
        inner = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(pipe(reader, inner[1]), pipe(inner[0], writer))

    def visit(port):
        headers = {"Host": "dice.example", "Origin": "https://dice.example"}
        with httpx.Client(
            base_url=f"https://127.0.0.1:{port}", headers=headers, verify=False, trust_env=False
        ) as client:
            entered = client.post(
                "/enter", json={"command": "enter", "values": {"secret": [server.secret]}}
            )
            client.headers["Cookie"] = entered.headers["set-cookie"].split(";")[0]
            return entered.headers["set-cookie"], client.post(
                "/do", json={"command": "sample", "values": {"system": ["vital"]}}
            )

    async def through_the_proxy():
        async with await asyncio.start_server(forward, "127.0.0.1", 0, ssl=context) as proxy:
            return await asyncio.to_thread(visit, proxy.sockets[0].getsockname()[1])

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with Server(
        tmp_path / "games.db", "--public-url", "https://dice.example/", port=port
    ) as server:
        cookie, started = asyncio.run(through_the_proxy())
        assert (server.origin, started.json()) == ("https://dice.example", {"go": "/g/1/gm"})
        assert {"Secure", "HttpOnly"} <= set(cookie.split("; "))
        assert (server.stop(), server.process.returncode) == ("", 0)
    assert [file.name for file in tmp_path.glob("games.db*")] == ["games.db"]


def test_under_systemd_the_hosts_link_stays_out_of_the_log():
    with subprocess.Popen(
        [*SIXES, "serve", "--no-browser", "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"JOURNAL_STREAM": "8:1"},
    ) as server:
        logged = server.stdout.readline()
        server.terminate()
        assert ("sixes link host" in logged, "#" in logged + server.stdout.read()) == (True, False)
