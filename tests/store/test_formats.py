"""What each released format stored and exported opens whole. tests/freeze.py made the files."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from sixes.store import open_store
from sixes.store.database import FORMAT

from freeze import FORMATS, facts
from terminal import Terminal


@pytest.fixture(params=range(1, FORMAT + 1))
def expected(request):
    with ZipFile(FORMATS / f"{request.param}.zip") as kept:
        kept.extractall()
    return json.loads(Path("expected.json").read_text())


def shaped_like(old, new):
    """Without the keys that `--json` has gained since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: shaped_like(value, new.get(key)) for key, value in old.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(shaped_like, old, new))
    return new


def test_a_released_store_opens_whole(expected):
    with open_store("games.db") as store:
        terminal = Terminal(store)
        for old in expected.values():
            terminal(f"use '{old['show']['game']}'", "log --all")
            assert shaped_like(old, facts(terminal)) == old


def test_a_released_export_opens_whole(expected):
    terminal = Terminal()
    for file, old in expected.items():
        terminal(f"import {file}", "log --all")
        assert shaped_like(old, facts(terminal)) == old
