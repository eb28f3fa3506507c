"""Characters and pages as VitalRPG's site prints them, copied from a browser."""

import io

import pytest

from sixes import Refusal

from adventuring import HEARTS, LINKS, RAT, draft, problems, started, write
from terminal import Terminal

MARL = f"""Marl#
PC, human male, Digital Character Sheet A carter who has lost his cart.
Possessions:
-
Maul (2d6 melee damage)
-
Knife x4 (1d6 melee damage, can be thrown for ranged damage)
{HEARTS}
"""
CAT = f"Cat#\nNPC, a tabby. It knows the way out.\n{RAT}\n"
OPTIONS = "--attack vigor,luck --defense technique,spirit"


def added(text, options="", system="vital"):
    terminal = Terminal()
    terminal(f"new {system} Test", f"add {write(text, 'paste.txt')} {options}")
    return terminal


def cast(terminal):
    return list(terminal.game.characters.values())


def test_a_published_pc_comes_with_its_description_and_possessions():
    terminal = added(MARL, OPTIONS)
    (marl,), sheet = cast(terminal), terminal.sheet("Marl")
    assert (marl.npc, marl.description) == (False, "Human male. A carter who has lost his cart.")
    assert [(p.name, p.count, str(p.damage)) for p in marl.possessions] == [
        ("Maul", 1, "2d6"),
        ("Knife", 4, "1d6"),
    ]
    assert (sheet["attack"], sheet["defense"], terminal.prompts) == ("4d6", "3d6", [])


@pytest.mark.parametrize(
    "text",
    [
        MARL.replace("\n", "\r\n"),
        MARL.replace("\n", "\r"),
        "\ufeff" + MARL.replace("\n", "\n\n"),
        MARL.replace("\n", " "),
        MARL.replace("#", ""),
        MARL.replace("#", "\u200b#").replace(" ", "\xa0"),
        MARL.replace("-\n", "• "),
        MARL.replace("#", "").replace("damage, can", "damage,\ncan"),
        MARL.replace(":\n-\n", ": ").replace("\n-\n", ", "),
        "## " + MARL.replace("#", "").replace(HEARTS, f"\n**{HEARTS}**"),
    ],
    ids=range(10),
)
def test_however_it_was_copied_it_is_the_same_character(text):
    assert cast(added(text, OPTIONS)) == cast(added(MARL, OPTIONS))


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_paste_of_several_adds_them_all(line_end):
    characters = cast(added((MARL + CAT).replace("\n", line_end), OPTIONS))
    assert [(c.name, c.npc, c.stage, c.notes) for c in characters] == [
        ("Marl", False, "open", ""),
        ("Cat", True, "off", "A tabby. It knows the way out."),
    ]


@pytest.mark.parametrize("heading", ["", "Foes#\n"])
def test_stat_lines_one_below_another_are_as_many_characters(heading):
    assert [c.name for c in cast(added(f"{heading}Rat: {RAT}\nCat: {RAT}"))] == ["Rat", "Cat"]


def test_a_heading_makes_npcs_of_those_below_it():
    (marl,) = cast(added(f"Enemies#\nMarl#\n{HEARTS}\n{LINKS}"))
    assert marl.npc


def test_a_paste_can_come_on_standard_input(vital, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(CAT))
    assert vital("add -").startswith("Cat joins the cast, off stage.")


@pytest.mark.parametrize("text", [f"{MARL}{LINKS}", f"Marl: {HEARTS} {LINKS}"])
def test_a_line_gives_the_links(text):
    sheet = added(text).sheet("Marl")
    assert (sheet["attack"], sheet["defense"]) == ("5d6", "2d6")


@pytest.mark.parametrize("options", ["", "--attack vigor,luck"])
def test_without_links_a_script_is_refused_with_the_options_to_give(vital, options):
    refusal = vital.refused(f"add {write(CAT + MARL, 'paste.txt')} {options}")
    assert "Marl has no links yet" in refusal
    assert "--attack vigor,technique --defense agility,spirit" in refusal


def test_links_are_refused_for_one_who_has_them(vital):
    assert "already" in vital.refused(f"add {write(MARL + LINKS, 'paste.txt')} {OPTIONS}")


def test_whoever_takes_the_character_is_asked_for_its_links():
    terminal = added(MARL, "--ask")
    ann = terminal.seat("Ann", "Marl")
    (question,) = ann.view.questions
    assert [option.label for option in question.options if not option.lesser] == [
        "Vigor and Technique: 5 dice",
        "Vigor and Agility: 4 dice",
        "Vigor and Spirit: 4 dice",
    ]
    ann("answer", choice="luck,vigor")
    assert terminal.prompts == ["Marl links two characteristics to defense"]
    assert "no choice" in terminal.refused("answer Marl vigor,spirit")
    assert ann("answer", choice="technique,spirit") == (
        "Marl attacks with Vigor and Luck, and defends with Technique and Spirit."
    )
    assert cast(terminal) == cast(added(MARL, OPTIONS))


def test_a_paste_revises_a_character_and_leaves_its_links():
    terminal = added(MARL, OPTIONS)
    terminal(f"revise Marl {write(MARL.replace('Maul', 'Club'), 'paste.txt')}")
    assert (terminal.sheet("Marl")["attack"], cast(terminal)[0].possessions[0].name) == (
        "4d6",
        "Club",
    )
    assert "holds 2 characters" in terminal.refused(f"revise Marl {write(MARL + CAT, 'paste.txt')}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MARL.replace("♥♥", "♥"), "Line 8: A character has exactly 3 hearts, and this one has 2."),
        (MARL.replace("Luck", "Lukc"), "Line 8: There is no characteristic 'Lukc'"),
        (MARL.replace("Luck", "Spirit"), "Line 8: The stat line gives Spirit twice"),
        (MARL.replace("Maul (2d6", "Maul (200d6"), "Line 5: "),
        (MARL + "Attack: Vigor, Luck", "Cannot read the links"),
        (MARL + CAT.replace("Health ♥", ""), "Line 11: The stat line lacks Health"),
    ],
    ids=range(6),
)
def test_a_slip_refuses_the_whole_paste_with_its_line(vital, text, cause):
    assert cause in vital.refused(f"add {write(text, 'paste.txt')} {OPTIONS}")


def test_a_player_pastes_their_own_character_and_no_npc(vital):
    ann = vital.seat("Ann", "Jo")
    with pytest.raises(Refusal, match="Only the GM adds NPCs"):
        ann("add", sheet=MARL + LINKS + "\n" + CAT)
    assert ann("add", sheet=MARL + LINKS).startswith("Marl joins the cast.")


def test_van_gogh_characters_come_with_their_signs_talents_and_passions():
    text = """Nell (PC)#
A river pilot.
Gear: Rope x2
Might 2D, Helm 4D, Defense 2, Toughness 2
Sign of Helm: Eyes shut.
Talents: Sly +1D
Fear: Deep water.
Drama Points: 2
Bandit#
Might 2D, Fighting 3D
"""
    nell, bandit = cast(added(text, system="vangogh"))
    assert (nell.npc, nell.skills, nell.signs) == (False, {"Helm": 4}, {"Helm": "Eyes shut."})
    assert (nell.talents["Sly"].dice, list(nell.passions.values()), nell.drama) == (
        1,
        ["Deep water."],
        2,
    )
    assert ([str(p) for p in nell.possessions], bandit.npc) == (["Rope ×2"], True)


PAGE = f"""The Idle Mill
The miller is missing.
Characters#
{MARL}{CAT}The yard#
Mud, to the ankle.
Crossing it is a TN 4 Agility roll.
NPCs: Cat x2, Dog
"""


def test_a_whole_page_is_an_adventure_with_the_lines_of_the_paste():
    read = draft(PAGE).adventure
    assert (read.title, [c.name for c in read.characters]) == ("The Idle Mill", ["Marl", "Cat"])
    assert [cue.label for cue in read.scenes[0].cues] == ["TN 4 Agility roll", "Cat ×2, Dog"]
    assert [line for line, _ in problems(PAGE)] == [18]


def test_a_pasted_page_asks_for_links_and_shows_a_paragraph_only_by_its_number():
    terminal = started(PAGE)
    assert terminal.prompts == ["Marl links two characteristics to attack"]
    terminal("answer Marl vigor,luck", "answer Marl technique,spirit", "adventure go")
    assert "Give the number of a paragraph" in terminal.refused("adventure show")
    assert terminal("adventure show 1") == "Mud, to the ankle.\n"


@pytest.mark.parametrize("furniture", ["Skip to content", "Skip to main content\nRules", "☰ Menu"])
def test_a_sites_furniture_is_no_title(furniture):
    read = draft(f"{furniture}\n{PAGE.replace('Idle Mill', 'Idle Mill#')}").adventure
    assert (read.title, [scene.name for scene in read.scenes]) == ("The Idle Mill", ["The yard"])
