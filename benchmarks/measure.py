"""Timing, and the table that a benchmark prints."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

SIXES = str(Path(sys.executable).with_name("sixes"))


def run(command):
    """Seconds and peak megabytes of a whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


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
