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
# Commands to run, or a file that they need, with its name after its language.
BLOCK = r"(?ms)^```(console|toml|markdown|text)( \S+|(?<=console))\n(.*?)^```"


def pages_with(mark):
    pages = [page for page in PAGES if mark in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def replayed(text):
    terminal = Terminal()

    def run(block):
        kind, name, body = block.groups()
        if kind != "console":
            Path(name.strip()).write_text(body, "utf-8")
            return block[0]
        shown = []
        for line, output in re.findall(r"(?m)^\$ sixes (.*)\n((?:(?!\$ ).*\n)*)", body):
            printed, refusal = terminal.attempt(line)
            # A command that is shown without its output only has to work.
            assert output or not refusal, f"{line}: {refusal}"
            shown += [f"$ sixes {line}\n", output and (printed or f"{refusal}\n")]
        return f"```console\n{''.join(shown)}```"

    return re.sub(BLOCK, run, text)


@pages_with("```console")
def test_terminal_examples(page):
    text = page.read_text("utf-8")
    if os.environ.get("REWRITE_DOCS"):
        page.write_text(text := replayed(text), "utf-8")
    else:
        assert replayed(text) == text


def checked(adventure):
    Path("checked.md").write_text(adventure, "utf-8")
    return Terminal().json("adventure check checked.md")


def test_the_opening_adventure_has_no_problems():
    kind, _, body = re.search(BLOCK, (ROOT / "docs/adventures.md").read_text("utf-8")).groups()
    read = checked(body)
    assert (kind, len(read["scenes"]), read["problems"]) == ("markdown", 2, [])


@pytest.mark.parametrize(
    ("heading", "figures"),
    [
        ("In both games", "VCs 1d6, Attack 2d6, Damage 1d6, Defense 1d6, Health 1"),
        ("In VitalRPG", "VCs 1d6, Attack 2d6, Damage 1d6, Defense 1d6, Health 1"),
        ("In Van Gogh", "Might 2D, Notice 3D, Defense 2, Toughness 2"),
    ],
)
def test_each_wording_of_a_cue_makes_one(heading, figures):
    section = (ROOT / "docs/adventures.md").read_text("utf-8").partition(f"### {heading}\n")[2]
    rows = section.strip().partition("\n\n")[0].splitlines()
    wordings = [cue for row in rows[2:] for cue in re.findall("`(.+?)`", row.split("|")[1])]
    scenes = "".join(
        f"## Scene {number}\n\n{cue}\n\n" + "- A boot\n\n" * cue.startswith("Roll:")
        for number, cue in enumerate(wordings)
    )
    read = checked(f"# Cues\n\n{scenes}## Eel\n\n{figures}\n\n## Ferryman\n\n{figures}\n")
    assert wordings
    assert read["problems"] == []
    assert [len(scene["cues"]) for scene in read["scenes"]] == [1] * len(wordings)


@pages_with(">>> ")
def test_python_examples(page):
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub("`[^`\n]+`", "", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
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
