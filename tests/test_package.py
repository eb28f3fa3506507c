import os
import subprocess
import sys
from pathlib import Path

import pytest

from browsing import LAPTOP, Person, chromium
from serving import Server

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment in which `sixes` comes from a wheel, and not from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    subprocess.run([*pip, ROOT], check=True)
    return os.environ | {"PYTHONPATH": str(folder), "SIXES_STORE": str(folder / "games.db")}


def test_both_samples_play_from_a_wheel(installed):
    script = "import sixes; print(sixes.__file__, *map(sixes.Game.sample, ['vital', 'vangogh']))"
    printed = subprocess.check_output([sys.executable, "-c", script], env=installed, text=True)
    assert printed.startswith(installed["PYTHONPATH"])
    assert "Tamsin" in printed
    assert "Ysolde" in printed


@pytest.mark.parametrize(("system", "last"), [("vital", "The shore"), ("vangogh", "Morning")])
def test_each_adventure_is_played_to_its_end_from_a_wheel(installed, system, last):
    script = [sys.executable, ROOT / "tests/helpers/whole_evening.py", system]
    printed = subprocess.check_output(script, env=installed, text=True)
    assert printed.startswith(installed["PYTHONPATH"])
    assert f"Scene: {last}" in printed


def test_the_table_works_from_a_wheel(installed):
    with Server(installed["SIXES_STORE"], env=installed) as server, chromium() as browser:
        gm = Person(browser, server.link, LAPTOP)
        gm.button("Play The Salt Run").click()
        gm.tap("Start the fight")
        gm.sees("The fight begins", "#story")
        assert gm.page.locator(".scenery").evaluate("picture => picture.decode().then(() => true)")
