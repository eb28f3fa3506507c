"""Cold calls beside the fastest peer, whole commands, and the largest questions."""

import json
import math
import statistics
import subprocess
import sys
import time

from benchmarks.measure import SIXES, duration, run, side_by_side, table
from benchmarks.peers import GRUNT, QUESTIONS, plain_fights


def cold(question, library):
    """The median of first calls in fresh processes, imports left out."""
    command = [sys.executable, "-W", "ignore", "-m", "benchmarks.odds", question, library]
    calls = [json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))]
    calls += [
        json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        for _ in range(4 if calls[0][0] < 1 else 2)
    ]
    return statistics.median(seconds for seconds, _ in calls), calls[0][1]


def peers():
    rows, ratios = [], []
    for question, (_, libraries) in QUESTIONS.items():
        ours, answer = cold(question, "sixes")
        timed = {library: cold(question, library) for library in libraries}
        for library, (_, theirs) in timed.items():
            pairs = zip(answer, theirs, strict=True)
            if not all(math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-9) for a, b in pairs):
                sys.exit(f"{library} disagrees on {question}: {theirs} against {answer}")
        fastest = min(timed, key=lambda library: timed[library][0])
        seconds = timed[fastest][0]
        ratios.append(seconds / ours)
        rows.append(
            (question, duration(ours), f"{duration(seconds)} ({fastest})", f"{ratios[-1]:.0f}")
        )
    rows.insert(
        -1, ("geometric mean of those", "", "", f"{statistics.geometric_mean(ratios[:-1]):.0f}")
    )
    table(("cold call", "Sixes", "fastest peer", "times as fast"), *rows)
    return seconds


def simulated():
    from sixes.games.vital.odds.fight import Fight
    from sixes.games.vital.odds.fight_simulator import Simulator
    from sixes.games.vital.sheet import read_character
    from sixes.odds.sampling import sample

    side = [read_character(GRUNT)] * 3
    start = time.perf_counter()
    forecast = sample(Simulator(Fight.between(side, side)), seed=1)
    middle = time.perf_counter()
    won = plain_fights(10_000)
    ours, plain = (
        forecast.sampling.trials / (middle - start),
        10_000 / (time.perf_counter() - middle),
    )
    assert abs(won - forecast.chances[0]) < 0.02
    row = ("3 against 3", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.0f}")
    table(("simulated fights a second", "Sixes", "plain Python", "times as fast"), row)


def fight(party, foes, *options, sheet=GRUNT):
    return ["odds", "fight", *["--party", sheet] * party, *["--foe", sheet] * foes, *options]


def whole_commands(icepool):
    times = side_by_side(
        {
            "roll": [SIXES, "roll", "3d6-1"],
            "`odds 3d6-1 --tn 5`": [SIXES, "odds", "3d6-1", "--tn", "5"],
            "`odds 4d6 --vs 2d6`": [SIXES, "odds", "4d6", "--vs", "2d6"],
            "`odds 5D --difficulty 2`": [SIXES, "odds", "5D", "--difficulty", "2"],
            "fight": [SIXES, *fight(6, 6)],
        },
        runs=15,
    )
    (roll, _), (six, _) = times.pop("roll"), times.pop("fight")
    rows = [
        (name, duration(t), "`sixes roll`", f"{t / roll:.2f}") for name, (t, _) in times.items()
    ]
    rows.append(
        (
            "fight, 6 against 6, solved",
            duration(six),
            "icepool's 3 against 3",
            f"{six / icepool:.2f}",
        )
    )
    table(("whole command", "time", "beside", "share"), *rows)


def largest():
    hardy = GRUNT.replace("Health 3", "Health 100")
    unlike = [
        f"VCs 1d6, Attack {n}d6, Damage {n}d6+90, Defense {n}d6, Health 100" for n in range(1, 101)
    ]
    questions = {
        "100d6-1000 against 100d6+1000, as a fraction": "odds 100d6-1000 --vs 100d6+1000",
        "best Wager on 100D, no cap": "odds detailed 100D --difficulty 0 --then 100D --then-difficulty 150 --cap none",
        "Building, 1D to 10,000": "odds building 1D --goal 10000 --difficulty 2",
        "Maintenance, even, to 1,000": "odds maintenance 2D --challenge 2D --start 500 --goal 1000",
        "repair, 10,000 a die (simulated)": "odds maintenance 5D --challenge 5D --start 1000 --repair 1D --per-die 10000",
        "Opposed, 100D each, no cap (simulated)": "odds opposed 100D 100D --goal 100 --cap none",
        "chase, 6 chasers": "odds chase --target 3d6" + " 2d6@3" * 6,
        "race, 100 racers (simulated)": "odds race --tn 4" + " 1d6@6" * 100,
        "fight, 2 against 9": fight(2, 9),
        "fight, 7 against 7": fight(7, 7),
        "fight, 3 against 3, spread": fight(3, 3, "--tactics", "spread"),
        "fight, 1 against 1, 100 VPs each": fight(1, 1, sheet=hardy),
        "fight, 50 against 50, spread (simulated)": fight(50, 50, "--tactics", "spread"),
        "fight, 100 unlike fighters of 100 VPs (simulated)": [
            *("odds", "fight", "--tactics", "spread"),
            *(
                word
                for n, sheet in enumerate(unlike)
                for word in ("--foe" if n % 2 else "--party", sheet)
            ),
        ],
        "planner, 20 PCs": [
            "plan",
            "foes",
            *["--party", GRUNT] * 20,
            "--foe",
            GRUNT,
            "--chance",
            "10%",
        ],
    }
    rows = []
    for name, words in questions.items():
        seconds, megabytes = run([SIXES, *(words.split() if isinstance(words, str) else words)])
        rows.append((name, duration(seconds), f"{megabytes:.0f} MB"))
    table(("large question, as a whole command", "time", "memory"), *rows)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        work = QUESTIONS[sys.argv[1]][0](sys.argv[2])
        began = time.perf_counter()
        answered = work()
        print(json.dumps([time.perf_counter() - began, answered]))
    else:
        largest()
        whole_commands(peers())
        simulated()
