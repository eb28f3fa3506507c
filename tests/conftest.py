import pytest
from hypothesis import settings

from terminal import GHOUL, Terminal

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def away_from_home(monkeypatch, tmp_path):
    monkeypatch.setenv("SIXES_STORE", str(tmp_path / "games.db"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def vital():
    """The book's three characters, and its monster."""
    terminal = Terminal()
    terminal(
        "new vital Test", *(f"add {{sheets}}/{name}.toml" for name in ("gregor", "jo", "reis"))
    )
    terminal(f"add '{GHOUL}' --stage open")
    return terminal


@pytest.fixture
def vangogh():
    terminal = Terminal()
    terminal("new vangogh Test", "add {sheets}/knight.toml")
    terminal(
        "add 'Pirate: Athletics 2D, Repair 2D, Fighting 2D, Might 2D, Defense 2, Toughness 3' --count 3 --stage open"
    )
    return terminal
