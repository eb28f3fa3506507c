"""The real command, in a process of its own."""

import json
import os
import subprocess
import sys

import pexpect

SIXES = [sys.executable, "-m", "sixes"]


def sixes(*words, typed="", **environment):
    return subprocess.run(
        [*SIXES, *words],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )


def at_a_terminal(*words, **environment):
    environment |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(
        SIXES[0], [*SIXES[1:], *words], encoding="utf-8", env=os.environ | environment
    )


def test_a_failed_roll_is_status_0_and_touches_no_store(tmp_path):
    done = sixes("--json", "roll", "3d6", "-", "2", "--tn", "5", "--dice", "2,5,1")
    assert (done.returncode, json.loads(done.stdout)["success"], list(tmp_path.iterdir())) == (
        0,
        False,
        [],
    )


def modules_loaded_by(*words):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); from sixes.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    return set(done.stderr.split())


HEAVY = {"sixes.engine", "msgspec", "apsw", "numpy", "prompt_toolkit"}


def test_a_roll_loads_no_engine():
    loaded = modules_loaded_by("roll", "4d6+1")
    assert ("sixes.games.vital.pool" in loaded, loaded & HEAVY) == (True, set())


def test_a_refusal_is_status_2_on_standard_error_without_control_codes():
    done = sixes("roll", "\x1b[2J", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("'\ufffd[2J' is not a pool")


def test_color_is_for_terminals_that_want_it():
    assert "\x1b[" in at_a_terminal("roll", "d6").read()
    assert (
        "\x1b[" not in at_a_terminal("roll", "d6", NO_COLOR="1").read() + sixes("roll", "d6").stdout
    )


def test_piped_play_prints_a_line_for_each_command_and_goes_on_after_a_refusal():
    done = sixes(
        "play", "--json", typed="\ufeffsample\r\n\r\n# a comment\nwound nobody\nrename Jo [b]x\n"
    )
    answers = list(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, ["error" in answer for answer in answers]) == (2, [False, True, False])
    assert answers[2]["text"] == ["Jo is now called [b]x."]


def test_the_current_game_belongs_to_one_user():
    sixes("new", "vital", "Mine", LOGNAME="ann")
    sixes("new", "vangogh", "Theirs", LOGNAME="bo")
    assert json.loads(sixes("show", "--json", LOGNAME="ann").stdout)["game"] == "Mine"


def test_the_prompt_completes_remembers_and_keeps_to_its_game():
    prompt = at_a_terminal("play", NO_COLOR="1")
    prompt.expect("sixes>")
    sixes("new", "vangogh", "Elsewhere")
    prompt.send("wound Ta\t")
    prompt.expect("msin")
    prompt.send("\r")
    prompt.expect("has 2 left")
    prompt.expect("sixes>")
    prompt.send("\x1b[A")
    prompt.expect("wound Tamsin")
    prompt.send("\r")
    prompt.expect("has 1 left")
    prompt.expect("sixes>")
    prompt.sendeof()
    prompt.expect(pexpect.EOF)
    assert prompt.wait() == 0


def test_a_single_rolls_odds_load_neither_numpy_nor_the_engine():
    loaded = modules_loaded_by("odds", "4d6", "--vs", "2d6")
    assert ("sixes.games.vital.odds.rolls" in loaded, loaded & HEAVY) == (True, set())


def test_long_work_shows_progress_and_stops_on_ctrl_c():
    script = "import sixes.cli.odds as o, sixes.__main__ as m; o._PATIENCE = 0; m.main()"
    words = ["odds", "opposed", "100D", "100D", "--goal", "100", "--cap", "none"]
    working = pexpect.spawn(sys.executable, ["-c", script, *words], encoding="utf-8")
    working.expect("Working")
    working.sendintr()
    assert "Traceback" not in working.read()
    assert working.wait() == 130
