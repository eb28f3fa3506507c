"""Process start to an answer, and rolls through the Python API, beside d20."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit

from benchmarks.measure import SIXES, duration, side_by_side, table

D20_ROLL = "(1d6e6,1d6e6,1d6e6,1d6e6)kh1+1"
RAT = "Rat: VCs 1d6, Attack 2d6, Damage 1d6, Defense 2d6, Health 100"


def whole_commands():
    for words in (
        ["sample", "vangogh"],
        ["new", "vital", "Crowd"],
        ["add", RAT, "--count", "500"],
        ["new", "vital", "Small"],
        ["add", RAT, "--count", "6"],
    ):
        subprocess.run([SIXES, *words], check=True, stdout=subprocess.DEVNULL)
    times = side_by_side(
        {
            "d20": [sys.executable, "-c", f"import d20; print(d20.roll('{D20_ROLL}'))"],
            "`sixes roll 4d6+1`": [SIXES, "roll", "4d6+1"],
            "`sixes attack`, 6 characters": [SIXES, "attack", "Rat 1", "Rat 2"],
            "`sixes attack`, 500 characters": [SIXES, "attack", "Rat 1", "Rat 2", "--game", "Cr"],
            "`sixes attack`, Van Gogh": [SIXES, "attack", "Ysolde", "Bandit 1", "--game", "The"],
        }
    )
    peer, _ = times.pop("d20")
    rows = [
        (name, duration(ours), duration(peer), f"{ours / peer:.2f}", f"{megabytes:.0f} MB")
        for name, (ours, megabytes) in times.items()
    ]
    table(("whole command", "Sixes", "d20's roll", "share of d20's time", "memory"), *rows)


def montage():
    def sixes(*words):
        start = time.perf_counter()
        subprocess.run([SIXES, *words], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    sixes("new", "vital", "Melee")
    for hero in range(6):
        links = "--hearts", "v,v,a", "--attack", "v,t", "--defense", "a,s"
        sixes("build", f"Hero {hero}", *links, "--armor", "heavy", "--weapon", "Axe")
    sixes("add", "Imp: VCs 1d6, Attack 2d6, Damage 1d6, Defense 1d6, Health 2", "--count", "30")
    sixes("combat", "start", "Imps")
    attacks, fights = [], []
    for seed in range(15):
        attacks.append(sixes("attack", "Hero 1", "Imp 1", "--anyway"))
        sixes("undo")
        fights.append(sixes("auto", "--all", "--to-end", "--seed", str(seed)))
        sixes("undo")
    attack, fight = map(statistics.median, (attacks, fights))
    row = "6 against 30", duration(fight), duration(attack), f"{fight / attack:.1f}"
    table(("fight", "`auto --all --to-end`", "one `attack`", "ratio"), row)


def api():
    import d20

    import sixes

    def each(roll, number):
        return min(timeit.repeat(roll, number=number, repeat=7)) / number

    rows = []
    for ours, theirs in (
        ("4d6+1", D20_ROLL),
        ("1d6", "1d6e6"),
        ("40d6", f"({','.join(['1d6e6'] * 40)})kh1"),
    ):
        mine = each(lambda: sixes.roll(ours), 20_000)  # noqa: B023
        peer = each(lambda: d20.roll(theirs), 500)  # noqa: B023
        rows.append((f"`roll({ours!r})`", duration(mine), duration(peer), f"{peer / mine:.0f}"))
    table(("Python API", "Sixes", "d20", "times d20's rate"), *rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SIXES_STORE"] = f"{folder}/games.db"
        whole_commands()
        montage()
    api()
