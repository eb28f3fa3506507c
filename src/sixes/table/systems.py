"""The two games, each loaded when it is first needed."""

from importlib import import_module

from sixes.engine.system import System
from sixes.text import pick

TITLES = {"vital": "VitalRPG", "vangogh": "Van Gogh"}


def system_named(name: str) -> System:
    key = pick(name, {title: key for key, title in TITLES.items()}, "game system")
    system: System = import_module(f"sixes.{key}.system").SYSTEM
    return system
