"""Every example in the docs runs, each page on a store of its own.

After a change of wording, `REWRITE_DOCS=1 scripts/test tests/test_docs.py` renews the output.
"""

import doctest
import os
import re
from pathlib import Path

import pytest

from sixes.games import GAMES

from terminal import Terminal

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(mark):
    pages = [page for page in PAGES if mark in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def replayed(text):
    terminal = Terminal()

    def run(block):
        kind, name, body = block.groups()
        if kind == "toml":
            Path(name.strip()).write_text(body, "utf-8")
            return block[0]
        shown = []
        for line, output in re.findall(r"(?m)^\$ sixes (.*)\n((?:(?!\$ ).*\n)*)", body):
            printed, refusal = terminal.attempt(line)
            # A command that is shown without its output only has to work.
            assert output or not refusal, f"{line}: {refusal}"
            shown += [f"$ sixes {line}\n", output and (printed or f"{refusal}\n")]
        return f"```console\n{''.join(shown)}```"

    return re.sub(r"(?ms)^```(console|toml)( \S+|(?<=console))\n(.*?)^```", run, text)


@pages_with("```console")
def test_terminal_examples(page):
    text = page.read_text("utf-8")
    if os.environ.get("REWRITE_DOCS"):
        page.write_text(text := replayed(text), "utf-8")
    else:
        assert replayed(text) == text


@pages_with(">>> ")
def test_python_examples(page):
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_index_of_rules_names_real_commands_and_files(game):
    index = (ROOT / "docs/rules-index.md").read_text()
    rows = index.partition(f"## {game.title}")[2].partition("\n## ")[0].partition("| ---")[2]
    named = set(re.findall("`(.+?)`", rows))
    files = {name for name in named if name.endswith(".py")}
    assert [f for f in files if not (ROOT / "src/sixes/games" / game.key / f).exists()] == []
    assert named - files - game.system.commands.keys() <= {"roll", "show"}
    assert len(files) > 10
