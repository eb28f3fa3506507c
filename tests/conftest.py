import pytest
from hypothesis import settings

from sixes.store import scratch_store

from postgres import Cluster
from terminal import GHOUL, Terminal

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def away_from_home(monkeypatch, tmp_path):
    monkeypatch.setenv("SIXES_STORE", str(tmp_path / "games.db"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty store of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "either.db")
    return request.getfixturevalue("postgres").database()


@pytest.fixture
def store():
    with scratch_store() as store:
        yield store


@pytest.fixture
def vital(store):
    """The book's three characters, and its monster."""
    terminal = Terminal(store)
    terminal(
        "new vital Test", *(f"add {{sheets}}/{name}.toml" for name in ("gregor", "jo", "reis"))
    )
    terminal(f"add '{GHOUL}' --stage open")
    return terminal


@pytest.fixture
def vangogh(store):
    terminal = Terminal(store)
    terminal("new vangogh Test", "add {sheets}/knight.toml")
    terminal(
        "add 'Pirate: Athletics 2D, Repair 2D, Fighting 2D, Might 2D, Defense 2, Toughness 3' --count 3 --stage open"
    )
    return terminal
