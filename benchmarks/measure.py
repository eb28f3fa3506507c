"""Timing, and the table that a benchmark prints."""

import statistics
import subprocess
import sys
from pathlib import Path

SIXES = str(Path(sys.executable).with_name("sixes"))


# A child's peak memory starts at its parent's, so each command is started by a small one.
_STARTER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def run(command):
    """Seconds and peak megabytes of a whole process."""
    return tuple(
        map(
            float, subprocess.check_output([sys.executable, "-S", "-c", _STARTER, *command]).split()
        )
    )


def side_by_side(commands, runs=30):
    """Median seconds and peak megabytes of each, taken in turns so that noise is shared."""
    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: (statistics.median(r[name][0] for r in rounds), max(r[name][1] for r in rounds))
        for name in commands
    }


def duration(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6):
        if seconds * scale >= 1 or unit == "µs":
            value = seconds * scale
            return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"
    return None


def table(*rows):
    heading, *body = rows
    for row in heading, ["---"] * len(heading), *body:
        print("| " + " | ".join(map(str, row)) + " |")
    print()
