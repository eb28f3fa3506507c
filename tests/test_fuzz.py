"""Spoiled input gets a refusal: never another exception, a hang or a 5xx.

For a longer run: FUZZ=20 scripts/test tests/test_fuzz.py
"""

import hashlib
import io
import json
import os
import re
import resource
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from sixes import Game, Refusal, roll
from sixes.adventure import page, pictures
from sixes.adventure.folders import from_file
from sixes.adventure.pasted import as_markdown
from sixes.games import GAMES
from sixes.games.vangogh import sheet as vangogh
from sixes.games.vital import sheet as vital
from sixes.screens.page import Panel
from sixes.table.adventures import drafted

from adventuring import FERRY, MILL, draft, picture, with_cast, write, zipped
from random_play import random_command
from serving import Server, tap
from terminal import GHOUL, SHEETS, Terminal

PANES = [
    *("character", "find", "help", "stash", "picture", "menu", "journal", "search", "elsewhere"),
    *("invite", "write", "prompt", "turn", "loot", "cue", "copy", "bestiary", "forecast"),
    *("build", "npc", "challenge", "no such pane"),
]
RUNS = int(os.environ.get("FUZZ", 1))
BITS = [
    *"dD6+-−,/ \t\n\r\"'[]{}=.:@♥\\\0\x1b\ud800İ²٣%",
    "",
    "0",
    "-1",
    "101",
    "1001",
    "9" * 30,
    "9" * 5_000,
    "null",
    "true",
    "[]",
    "1e999",
    "party",
]


def spoiled(random, text):
    pieces = re.findall(r"\w+|\W", text) or [""]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces))
        pieces[at] = random.choice(
            [random.choice(BITS), random.choice(pieces), pieces[at] + random.choice(BITS)]
        )
    return "".join(pieces)


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (roll, "3d6-2"),
        (roll, "3D+2D"),
        (lambda dice: roll("3d6", dice=dice), "2, 6+6+3, 9"),
        (lambda dice: roll("2D", dice=dice), "2 6"),
        (vital.read_character, GHOUL),
        (vital.read_character, (SHEETS / "jo.toml").read_text()),
        (vangogh.read_character, "Thug: Fighting 3D, Might 2D, Defense 2"),
        (vangogh.read_character, (SHEETS / "knight.toml").read_text()),
    ],
    ids=range(8),
)
def test_parsers(read, sample):
    random, read_anyway = Random(1), 0
    for _ in range(1_500 * RUNS):
        with suppress(Refusal):
            read_anyway += bool(read(spoiled(random, sample)))
    assert 0 < read_anyway < 1_500 * RUNS


LINES = sorted({*MILL.splitlines(), *FERRY.splitlines()})
MARKS = [
    *"#>-*_`|[]()!•\xa0\ufeff",
    "## ",
    "---",
    "===",
    "|---|",
    "![[",
    "[!note]",
    "1. ",
    "    ",
    "```",
]
PIECES = st.one_of(
    st.sampled_from(LINES).map("{}\n".format),
    st.sampled_from(sorted(set(" ".join(LINES).split()))).map("{} ".format),
    st.sampled_from([*MARKS, *BITS, "\n\n", "#\n"]),
    st.text(max_size=5),
)


@settings(max_examples=300 * RUNS)
@given(
    st.lists(PIECES, max_size=40).map("".join),
    st.sampled_from(["", "# T\n## S\n"]),
    st.sampled_from(list(GAMES)),
)
def test_any_text_is_refused_or_read_and_then_written_back_unchanged(body, opening, system):
    text = opening + body
    with suppress(Refusal):
        for character in GAMES[system].grammar.stat_lines.read_all(text):
            character.check()
    try:
        read = draft(text, system)
    except Refusal:
        return
    assert as_markdown(read.markdown.text).text == read.markdown.text
    assert all(1 <= one.line <= len(re.split("\r\n?|\n", text)) for one in read.problems())
    assert json.dumps(page.book_facts(read.book(), read.problems()), ensure_ascii=False).encode()


RUNS_AND_RACES = (
    "Chase: Rat (masked) flees, distance 3\n\nRace: against Ghoul x2 at distance 4, Luck TN 4"
)


@pytest.mark.parametrize("text", [MILL, FERRY, with_cast(RUNS_AND_RACES)], ids=range(3))
def test_spoiled_adventures_are_loaded_over_one_another_and_played(text):
    random, terminal, done = Random(4), Terminal(seed=1), 0
    terminal(f"adventure start {write(text)}")
    for _ in range(60 * RUNS):
        before = terminal.table.state.number
        write(spoiled(random, text).encode(errors="replace"))
        terminal.attempt("adventure load test.md")
        for number, scene in enumerate(terminal.table.book().adventure.scenes, 1):
            terminal(f"adventure read {number}", f"adventure go {number}")
            for cue in scene.cues:
                done += not terminal.attempt(f"adventure do {cue.mark}")[1]
                terminal.attempt("scene end")
        while terminal.table.state.latest > before:
            terminal("undo")
    assert done > 60 * RUNS


def with_bytes_changed(random, data):
    changed = bytearray(data)
    for _ in range(random.randint(1, 4)):
        changed[random.randrange(len(data))] = random.choice([0, 1, 255, random.randrange(256)])
    return bytes(changed)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_pictures(kind):
    exif = Image.Exif()
    exif.update({274: 6, 271: "Camera", 282: 72.0})
    random, sound, stored = Random(5), picture(kind=kind, exif=exif), 0
    for _ in range(150 * RUNS):
        with suppress(Refusal):
            stored += pictures.to_store(with_bytes_changed(random, sound), "x")[8:12] == b"WEBP"
    assert 0 < stored < 150 * RUNS


def test_zips():
    sound = zipped({"é.md": "# T\n## S\n![](a.png)", "a.png": picture()})
    random, read = Random(6), 0
    for _ in range(400 * RUNS):
        file = io.BytesIO(with_bytes_changed(random, sound))
        with suppress(Refusal), from_file(file, "a.zip") as text, drafted(text, "vital") as found:
            read += not found.problems()
    assert 0 < read < 400 * RUNS


@pytest.mark.parametrize("system", ["vital", "vangogh"])
def test_imports_whose_seal_was_made_to_fit(system):
    random, game, file = Random(2), Game.sample(system, seed=1), io.BytesIO()
    while len(game.log()) < 45:
        name, values = random_command(random, game._table.view(), game._table.commands)
        with suppress(Refusal):
            game.do(name, **values)
    game.save(file)
    lines, loaded = file.getvalue().decode().splitlines()[:-1], 0
    for _ in range(250 * RUNS):
        at = random.randrange(len(lines))
        numbered = re.sub(
            r"(?<=[:\[,])\d+",
            lambda n: (
                random.choice(["0", "-3", "7", "99999999999"]) if random.random() < 0.15 else n[0]
            ),
            lines[at],
        )
        body = [
            line.encode(errors="replace").strip()
            for line in [
                *lines[:at],
                random.choice([spoiled(random, lines[at]), numbered]),
                *lines[at + 1 :],
            ]
        ]
        seal = json.dumps({"sha256": hashlib.sha256(b"".join(body)).hexdigest()}).encode()
        with suppress(Refusal):
            copy = Game.load(io.BytesIO(b"\n".join([*body, seal])))
            loaded += bool(str(copy) and copy.log() and copy.show())
    assert 0 < loaded < 250 * RUNS


@pytest.mark.parametrize("system", ["vital", "vangogh"])
def test_web_requests_and_socket_messages(location, system):
    random, statuses = Random(3), set()
    with Server(location) as server:
        game = server.terminal(f"sample {system}")
        for run in range(3 * RUNS):
            visitor = server.visitor(game, "gm") if run % 3 else server.player(game, f"P{run}", "")
            with visitor.watching(max_size=None, max_queue=None) as screen:
                for _ in range(55):
                    name, values = random_command(random, game.table.view(), game.table.commands)
                    sent = tap(name, **values) | {"roll_for_me": random.random() < 0.2}
                    if random.random() < 0.5:
                        sent["values"] = {
                            key: [spoiled(random, one) for one in given]
                            for key, given in sent["values"].items()
                        }
                    body = (
                        json.dumps(sent)
                        if random.random() < 0.8
                        else spoiled(random, json.dumps(sent))
                    )
                    statuses.add(
                        visitor.http.post(
                            f"{visitor.home}/do", content=body.encode(errors="replace")
                        ).status_code
                    )
                    knobs = json.loads(re.sub(r"\\ud800", "", json.dumps(sent["values"]))) | {
                        "tn": [random.choice(BITS[-11:])],
                        "hearts": ["luck"] * 9,
                    }
                    panel = {"pane": random.choice([name, *PANES]), "values": knobs}
                    keys = (Panel(**panel).key, "prompt 1", "turn of Jo in round 1")
                    page = {"panel": panel, "drafts": dict.fromkeys(keys, knobs)}
                    screen.socket.send(
                        json.dumps({"page": page | {"picked": knobs.get("who", [])}})
                    )
                    path = spoiled(
                        random,
                        random.choice(
                            [
                                f"{visitor.home}/log?before=9",
                                f"{visitor.home}/sheet/1",
                                "/static/main.js",
                            ]
                        )[1:],
                    )
                    statuses.add(
                        visitor.http.get(
                            server.origin
                            + "/"
                            + "".join(c if c.isascii() and c.isprintable() else "%00" for c in path)
                        ).status_code
                    )
                game(f"say done{run}")
                screen.until(f"done{run}")
    assert (max(statuses) < 500, {200, 422} <= statuses) == (True, True)


def stat_line(health):
    return GHOUL.replace("Health 2", f"Health {health}")


LIMITS = [
    (["roll", "{}d6"], 100, 10**30),
    (["roll", "d6+{}"], 1_000, 10**30),
    (["roll", "d6", "--tn", "{}"], 1_000, 10**30),
    (["roll", "3D", "--difficulty", "1000", "--wager", "{}"], 1_000, 10**30),
    (["odds", "building", "1D", "--goal", "{}"], 10_000, 10**30),
    (
        ["odds", "maintenance", "2D", "--challenge", "2D", "--start", "500", "--goal", "{}"],
        1_000,
        10**30,
    ),
    (["odds", "opposed", "6D", "6D", "--goal", "{}"], 100, 10**30),
    (["odds", "fight", "--party", GHOUL, "--foe", GHOUL, "--count", "{}"], 99, 10**30),
    (["add", stat_line("{}")], 100, 10**30),
    (["add", GHOUL, "--count", "{}"], 494, 10**30),
    (["rename", "Jo", "{}"], "x" * 80, "x" * 100_000),
    (["say", "{}"], "x" * 4_000, "x" * 100_000),
    (["add", "{}"], "inside.toml", "huge"),
    (["import", "{}"], "inside.sixes", "huge"),
]


@pytest.mark.parametrize(("words", "inside", "past"), LIMITS, ids=range(len(LIMITS)))
def test_each_limit_just_inside_and_far_past_under_a_cap(tmp_path, words, inside, past):
    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    def sixes(*words):
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        return subprocess.run(
            [sys.executable, "-m", "sixes", *words],
            capture_output=True,
            text=True,
            preexec_fn=capped,
            env=environment,
        )

    sixes("sample")
    (tmp_path / "inside.toml").write_text((SHEETS / "reis.toml").read_text().ljust(256 * 1024, "#"))
    with (tmp_path / "inside.sixes").open("wb") as file:
        game = Game("vital")
        game.do(
            "build", "Zed", hearts="v,v,v", attack="v,t", defense="a,s", description="x" * 4_000
        )
        game.do(
            "add", game._table.system.write_sheet(game._table.view().character("Zed")), count=240
        )
        game.save(file)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(3 * 2**30)
    accepted, refused = (sixes(*(word.format(value) for word in words)) for value in (inside, past))
    assert (accepted.returncode, refused.returncode) == (0, 2), accepted.stderr + refused.stderr
    assert re.search("limit|must be from", refused.stderr)
