import io

import click
import pytest
from prompt_toolkit.document import Document

from sixes.__main__ import sixes
from sixes.cli.completion import Completion
from sixes.cli.words import rejoined, split
from sixes.games import TITLES
from sixes.store import open_store
from sixes.table.declarations import declarations

from terminal import GHOUL, Terminal

DECLARED = [(key, words) for key in TITLES for words in declarations(key)]
OWN = [
    name
    for name in sixes.list_commands(click.Context(sixes))
    if not any(w.split()[0] == name for _, w in DECLARED)
]

# What must have happened in the sample game for a command's example to make sense.
COMBAT, CHASE = "combat start --dice 6,6,1,1,1", "chase start Sexton party"
LEAK, BATTLE = "maintenance Leak --start 8", "opposed Battle Ysolde=fighting Raiders=4D Navy=2D"
DRAMA = "drama set Bram 1"
BEFORE = {
    "vital": {
        "answer": ["request Jo technique"],
        "cancel": ["request Jo luck"],
        "auto": [COMBAT],
        "defend": ["hazard Jo 1d6 --tn 4 --ask"],
        "fate": ["wound Jo 3"],
        "possession use": ["wound Jo"],
        "interrupt": [COMBAT, "wait"],
        "race roll": ["race start party"],
        "scene distance": [CHASE],
        **{
            name: [COMBAT]
            for name in (
                "initiative first",
                "initiative set",
                "move",
                "wait",
                "next",
                "scene join",
                "scene leave",
                "scene end",
            )
        },
        **{f"chase {verb}": [CHASE] for verb in ("roll", "caught", "settle")},
    },
    "vangogh": {
        "answer": ["request Ysolde fighting --difficulty 1"],
        "next": ["combat start"],
        "drama heal": [DRAMA, "harm Bram wound"],
        "drama recover": [DRAMA, "harm Bram dazed"],
        "drama detail": [DRAMA],
        "drama reroll": [DRAMA, "check Bram repair"],
        "drama passion": ["passion Bram rage Bullies."],
        "cancel": ["rename Nell Jo", "request Jo helm"],
        **{f"advantage {verb}": ["advantage set Ysolde 1"] for verb in ("give", "trade", "clear")},
        **{f"challenge {verb}": [BATTLE] for verb in ("oppose", "eliminate", "leave")},
        **{
            name: [LEAK]
            for name in ("challenge set", "challenge end", "challenge join", "interval")
        },
        "challenge hide": [LEAK],
        "challenge reveal": [f"{LEAK} --hidden"],
    },
}
EITHER = {
    "adventure do": ["adventure go 4"],
    "redo": ["undo"],
    "seat remove": ["seat add Ann"],
    "seat claim": ["seat add Ann"],
}


@pytest.mark.parametrize(("system", "words"), DECLARED)
def test_each_commands_example_runs_in_the_sample_game(system, words):
    terminal = Terminal(seed=1)
    declaration = declarations(system)[words].by_title[TITLES[system]]
    if (
        system == "vangogh"
        and words in declarations("vital")
        and declaration in declarations("vital")[words].by_title.values()
    ):
        system = "vital"
    terminal(f"sample {system}", *(BEFORE[system] | EITHER).get(words, []))
    assert f"sixes {declaration.example}" in terminal(f"{words} --help")
    assert terminal.json(declaration.example)["action"]


@pytest.mark.parametrize("name", OWN)
def test_the_other_commands_have_an_example(name):
    assert f"Example:\n  sixes {name}" in Terminal()(f"{name} --help")


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("atack Jo Ghoul", "Did you mean attack?"),
        ("chase strat", "Did you mean start?"),
        ("check Gergor luck", "Did you mean Gregor?"),
        ("check Jo agilty", "Did you mean Agility?"),
        ("check Jo luck --tm 3", "--tn"),
        ("check Jo luck --tn four", "whole number"),
        ("check Jo luck --tn 1001", "0 to 1,000"),
        ("check Jo luck --wager 1", "--wager"),
        ("check Jo luck --difficulty 1", "Here it is --tn"),
        ("check Jo luck --dice ''", "Give --dice once"),
        ("check Jo luck --dice /", "holds no dice"),
        ("rename Jo Party", "whole group"),
        ("check Jo", "TRAIT"),
        ("interval", "is a Van Gogh command"),
        ("show --game Tset", "Did you mean Test?"),
        ("add missing.toml", "No such file"),
        ("add {sheets}/knight.toml", "a vangogh sheet"),
        ("new vital test", "already"),
        ("new dnd Test", "VitalRPG or Van Gogh"),
        ("rename Jo '\x1b[31m'", "control code"),
    ],
)
def test_a_mistake_gets_the_way_out(vital, line, way_out):
    assert way_out in vital.refused(line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll 3d6 - 2 --tn 4", ["roll", "3d6 - 2", "--tn", "4"]),
        (
            "damage Jo 2 d6 -1 --dice 5 6 + 1 / 2",
            ["damage", "Jo", "2 d6 -1", "--dice", "5 6 + 1 / 2"],
        ),
        ("roll --tn 4 d6", ["roll", "--tn", "4", "d6"]),
        ("odds building 3D + 2D 2D", ["odds", "building", "3D + 2D", "2D"]),
    ],
)
def test_what_the_shell_split_is_joined(line, words):
    assert rejoined(line.split()) == words


def test_the_prompt_takes_apostrophes_backslashes_and_curly_quotes():
    assert split(r"add O'Hara C:\jo.toml “Ghoul 1” 'a b'") == [
        "add",
        "O'Hara",
        r"C:\jo.toml",
        "Ghoul 1",
        "a b",
    ]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("att", ["attack"]),
        ("chase s", ["start", "settle"]),
        ("check ", ["Gregor", "Jo", "Reis", "Ghoul", '"Rat 1"', '"Rat 2"', "Rats", "party"]),
        ("check Jo ag", ["agility"]),
        ('attack Jo "Rat ', ['"Rat 1"', '"Rat 2"', "Rats"]),
        ("attack Jo Ghoul --we", ["--weapon"]),
        ("attack Jo Ghoul --weapon ", ["Revolver"]),
        ("use ", ["Test"]),
    ],
)
def test_completion(vital, typed, offered):
    vital(f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 2")
    assert [
        c.text for c in Completion(sixes, vital.session).get_completions(Document(typed), None)
    ] == offered


def test_the_builder_makes_a_vital_character(vital, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.StringIO("Brann\nA smith.\nv v l\nvigor, t\na s\nSledge\n2d6\n\nmed\n2\n")
    )
    vital("build")
    brann = vital.sheet("Brann")
    assert (brann["attack"], brann["defense"], brann["damage"]) == ("4d6", "2d6+2", "2d6")


def test_the_builder_makes_a_van_gogh_character_and_counts_its_points(vangogh, monkeypatch, capsys):
    monkeypatch.setattr(
        "sys.stdin",
        io.StringIO("Ada\n\n3\n\n\n\nfighting 4\nJuggling 1D\n\nfight\nCalloused.\n\n\n3\n"),
    )
    vangogh("build")
    ada = vangogh.sheet("Ada")
    assert (ada["skills"], ada["passive"]) == (
        {"Fighting": "4D", "Juggling": "1D"},
        {"Defense": 2, "Toughness": 3},
    )
    assert "7 of 15 points spent" in capsys.readouterr().err


def test_a_builder_that_is_left_adds_nobody(vital, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("Brann\n"))
    assert "Nobody was added" in vital.refused("build")


def test_a_saved_character_comes_back_the_same(vital):
    vital("save Jo jo.toml", "new vital Other", "add jo.toml")
    assert vital.sheet("Jo") == vital.json("show Jo --game Test")


def test_no_other_file_is_replaced_unasked(vital, tmp_path):
    (tmp_path / "notes").write_text("mine")
    vital("export game.sixes", "export game.sixes", "new vital Other", "add {sheets}/jo.toml")
    for line in "export notes", "export game.sixes", "save Jo notes":
        assert "--force" in vital.refused(line)
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_log_as_markdown_keeps_text_as_text(vital):
    vital("say '*loud* <b>'", "wound Ghoul", "undo")
    assert vital("log --markdown --last 2").splitlines()[2:] == [
        r"- GM: \*loud\* \<b\>",
        "- ~~Ghoul loses 1 VP and has 1 left.~~ *(undone)*",
    ]


def test_prose_needs_no_quotes(vital):
    assert vital("say the ghouls' lair").strip() == "GM: the ghouls' lair"


def test_an_export_replaces_neither_a_store_nor_another_game_of_the_same_name(vital, tmp_path):
    open_store("games.db").close()
    assert "is a store" in vital.refused("export games.db --force")
    vital("export game.sixes", "wound Jo", "export game.sixes")
    namesake = Terminal()
    namesake("new vital Test")
    assert "--force" in namesake.refused("export game.sixes")


def test_the_other_games_option_is_named_in_a_command_that_takes_text(vangogh):
    assert "Here it is --bonus" in vangogh.refused("condition 'Pirate 1' dazed --modifier -1")


def test_the_van_gogh_builder_offers_gear_to_a_person(vangogh, monkeypatch):
    plain, extras = "Ada" + "\n" * 9, "y\nEpee\n\nlight\nSly 1\n\nBullies.\n\n\n\n"
    monkeypatch.setattr("sys.stdin", typed := io.StringIO(plain + extras))
    typed.isatty = lambda: True
    vangogh("build")
    ada = vangogh.sheet("Ada")
    assert (ada["armor"], ada["talents"], ada["passions"]) == (
        1,
        {"Sly": "1D"},
        {"Rage": "Bullies."},
    )
    assert ada["possessions"][0]["damage"] == "Might+1D"
