"""Reading an adventure, playing beside a large one, its forecast, and carrying its pictures."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt
from PIL import Image

from benchmarks.measure import SIXES, duration, run, table
from benchmarks.peers import GRUNT, fight
from sixes.adventure.folders import Manuscript
from sixes.table.adventures import drafted

CAST = {
    "VitalRPG": """
## Party

### Jo

Vigor — Intelligence — Technique ♥ — Agility ♥ — Luck — Spirit ♥

Attack: Technique, Agility. Defense: Luck, Spirit

- Speargun (1d6 ranged damage)

## NPCs

### Grunt

"""
    + GRUNT,
    "Van Gogh": """
## Party

### Jo

Might 2D, Finesse 3D, Cunning 2D, Will 2D, Athletics 3D, Notice 2D, Defense 2, Toughness 2

## NPCs

### Grunt

Might 2D, Fighting 3D, Defense 2, Toughness 2""",
}
CUES = {
    "VitalRPG": """The ledge takes **Agility or Luck, TN 4**, and a fall is 1d6 damage, TN 5.

Chase: Grunt flees, distance 3, Agility""",
    "Van Gogh": """The ledge takes **Athletics or Notice, difficulty 2**, and a fall is loud.

Building: The door, Athletics, goal 10, within 4 intervals""",
}
SCENE = """
## Room {number}

{picture}

> Water runs down the walls of room {number}, and gathers in the middle of the floor.
> Someone has left a lamp burning here, not long ago.

The guards are bored, and would rather *talk* than fight. They know the way to the next room,
and will trade it for something to eat.

NPCs: Grunt x3

{cues}

Loot: Rope, 40 silver

Roll: Under the water

1. A key.
2. A boot.
3. Another boot.
"""


def adventure(game, scenes, pictures=0):
    rooms = (
        SCENE.format(number=n, cues=CUES[game], picture=f"![]({n}.webp)" * (n <= pictures))
        for n in range(1, scenes + 1)
    )
    return f"# The Long Way\n\nOne room after another.\n{''.join(rooms)}{CAST[game]}\n"


def in_turns(works, runs):
    """The median of the seconds that each returns."""
    rounds = [[work() for work in works] for _ in range(runs)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def call(work, *arguments):
    """Processor seconds, which other work on the machine disturbs less than the clock's."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def command(*words):
    """Processor seconds of a whole process."""
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, words
    return usage.ru_utime + usage.ru_stime


def sixes(store, *words):
    return command(SIXES, *words, "--store", store)


def compared(name, ours, theirs):
    return name, duration(ours), duration(theirs), f"{ours / theirs:.2f}"


def reading():
    def read(text, scenes):
        with drafted(Manuscript(text)) as draft:
            assert (len(draft.adventure.scenes), draft.problems()) == (scenes, [])

    parse, rows = MarkdownIt("commonmark").parse, []
    for game in CAST:
        for scenes, runs in (10, 101), (1000, 7):
            text = adventure(game, scenes)
            times = in_turns([partial(call, read, text, scenes), partial(call, parse, text)], runs)
            rows.append(compared(f"{game}, {scenes:,} scenes", *times))
    table(("reading", "Sixes", "markdown-it-py's parse", "ratio"), *rows)


def started(folder, scenes, pictures):
    """A store with one game. Its pictures are noise, which does not shrink."""
    (place := Path(folder, f"{scenes}-{pictures}")).mkdir()
    noise = random.Random(1)
    for number in range(1, pictures + 1):
        picture = Image.frombytes("RGB", (960, 640), noise.randbytes(960 * 640 * 3))
        picture.save(place / f"{number}.webp", method=0)
    (place / "way.md").write_text(adventure("VitalRPG", scenes, pictures), "utf-8")
    sixes(store := f"{place}.db", "adventure", "start", str(place))
    return store


def playing(folder, large):
    empty, sheet = f"{folder}/empty.db", Path(folder, "cast.md")
    sheet.write_text(CAST["VitalRPG"].partition("## NPCs")[0], "utf-8")
    sixes(empty, "new", "vital", "Empty")
    sixes(empty, "add", str(sheet))
    sixes(large, "adventure", "go", "Room 100")
    rows = []
    for words in ["check", "Jo", "luck"], ["undo"], ["show"]:
        times = in_turns([partial(sixes, store, *words) for store in (large, empty)], 25)
        rows.append(compared(f"`sixes {words[0]}`", *times))
    for words in ["go", "Room 200"], ["show", "1"], ["do", "6"]:
        works = [
            partial(sixes, large, "adventure", *words),
            partial(sixes, empty, "check", "Jo", "luck"),
        ]
        rows.append(compared(f"`sixes adventure {words[0]}`, beside `check`", *in_turns(works, 25)))
    table(("whole command", "1,000 scenes, 200 pictures", "no adventure", "ratio"), *rows)


def forecasts(folder):
    def icepool():
        return float(subprocess.check_output([sys.executable, "-m", __spec__.name, "icepool"]))

    stores = {
        "The Drowned Chapel": (f"{folder}/chapel.db", "vital"),
        "The Salt Run": (f"{folder}/salt.db", "vangogh"),
    }
    for store, game in stores.values():
        sixes(store, "sample", game)
    works = [partial(sixes, store, "adventure", "forecast") for store, _ in stores.values()]
    peer, *ours = in_turns([icepool, *works], 9)
    table(
        ("`sixes adventure forecast`", "whole command", "icepool's 3 against 3", "share"),
        *(compared(name, seconds, peer) for name, seconds in zip(stores, ours, strict=True)),
    )


def exports(stores):
    rows = []
    for pictures, store in stores.items():
        file = f"{store}.sixes"
        costs = [
            run([SIXES, "export", file, "--store", store]),
            run([SIXES, "import", file, "--store", f"{store}.copy"]),
        ]
        size = f"{os.path.getsize(file) / 1e6:.0f} MB"
        rows.append((f"{pictures:,}", size, *(f"{duration(s)}, {mb:.0f} MB" for s, mb in costs)))
    table(("pictures", "file", "export", "import"), *rows)


if __name__ == "__main__" and sys.argv[1:] == ["icepool"]:
    print(call(fight("icepool")))
elif __name__ == "__main__":
    reading()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        forecasts(scratch)
        games = {pictures: started(scratch, 1000, pictures) for pictures in (20, 200, 800)}
        playing(scratch, games[200])
        exports(games)
