"""What keeps the code in shape, beyond the linters' own rules."""

import ast
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.games import GAMES

ROOT = Path(__file__).parents[1]

SLIPS = """
from msgspec.structs import replace
from sixes.games.vital.rules.attack import Attack
from sixes.games.vital.rules.defense import HazardMet
from sixes.games.vital.rules.game import Game, Member

def slips(game: Game, member: Member) -> None:
    replace(member, acted=True, status="done")
    replace(member, actd=True)  # slip
    replace(member, status="finished")  # slip
    Attack(who="Jo", targets=(), wepon="Sword")  # slip
    HazardMet((), None, audience="secret")  # slip
    print(game.characters[1].vps)  # slip
"""


def test_mypy_catches_a_misspelt_field_and_a_wrong_literal(tmp_path):
    (tmp_path / "slips.py").write_text(SLIPS)
    mypy = [sys.executable, "-m", "mypy", tmp_path / "slips.py"]
    said = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True).stdout
    marked = [number for number, line in enumerate(SLIPS.split("\n"), 1) if "# slip" in line]
    assert sorted(set(map(int, re.findall(r"slips.py:(\d+): error", said)))) == marked


def test_a_command_without_a_tag_fails_loudly(monkeypatch):
    module, system = ModuleType(__name__), next(iter(GAMES.values())).system

    class Forgotten(Command, frozen=True):
        pass

    module.Forgotten = Forgotten
    monkeypatch.setattr(system, "rules", [module])
    with pytest.raises(TypeError, match="Forgotten needs a tag"):
        type(system).commands.func(system)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_file_of_commands_or_events_is_listed_in_its_system(game):
    rules = import_module(f"{game.package}.rules")
    for found in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
        module = import_module(found.name)
        own = [c for c in vars(module).values() if getattr(c, "__module__", "") == found.name]
        declares = any(isinstance(c, type) and issubclass(c, Command | Event) for c in own)
        assert module in game.system.rules or not declares


def test_no_message_below_the_faces_names_a_terminal_command():
    """Only an example may, since each face words those for itself."""
    named = []
    for folder in "engine", "games", "table", "odds":
        for file in (ROOT / "src/sixes" / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_text())):
                if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
                    cause = ast.unparse(node.exc.args[0]) if node.exc.args else ""
                    named += re.findall(r".*(?: --[a-z]|sixes [a-z]).*", cause)
    assert named == []
