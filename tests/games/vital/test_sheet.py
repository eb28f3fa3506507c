import pytest

from sixes import Refusal
from sixes.games.vital.sheet import read_character, write_sheet

from terminal import GHOUL, SHEETS

JO = (SHEETS / "jo.toml").read_text()


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + JO,
        JO.replace("\n", "\r\n"),
        JO.replace("hearts", "HEARTS").replace("agility", "Agility").replace("1d6", "1D6"),
        JO.replace('"luck"', '" Luck "').replace('"Jo"', '" Jo "').replace('"vital"', '"VitalRPG"'),
        JO.replace("defense", "defence").replace("\n", "  \n\n"),
        "npc = False\n" + JO,
    ],
)
def test_a_sheet_as_people_save_it(variant):
    assert read_character(variant) == read_character(JO)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("description", "a." * 20_000 + "a", "dotted parts"),
        ('"1d6"', "0x" + "f" * 5_000, "text in quotes"),
        ('"Jo"', "“Jo”", "curly quotes"),
        ('"Jo"', '"\u200b"', "empty"),
        ("hearts", "harts", "Did you mean hearts"),
        ("range", "rnage", "Did you mean range"),
        ("spirit = 1", "spirit = 2", "exactly 3 hearts"),
        ("spirit = 1", "spirit = true", "whole number"),
        ('"luck"', '"agility"', "both attack and defense"),
        ('"luck", ', "", "exactly two"),
        ("1d6", "1d20", "six-sided"),
        ('"vital"', '"vangogh"', "a vangogh sheet"),
        ('"Jo"', '"Jo', "not valid TOML"),
        ('"Jo"', '"\\u001b[31m"', "control code"),
        ('"Jo"', f'"{"J" * 81}"', "80"),
        ("description", "Name", "twice"),
        ("description", "health = 3\ndescription", "simplified"),
        ("description", "#" * 300_000 + "\ndescription", "256 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_sheet_names_its_fault(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(JO.replace(old, new))


@pytest.mark.parametrize(
    "line",
    [
        "Ghoul: VCs 2d6\u2009—\u2009Attack 3d6\u2009—\u2009Damage 1d6 (melee)\u2009—\u2009Defense 1d6 \u2009—\u2009Health ♥♥",
        "Ghoul - VCs 2d6 - Attack 3d6 - Damage 1d6 - Defence 1d6 - Health ❤️❤️",
        "Ghoul | health: 2 | DEFENSE d6 | attack 3D6 | vcs 2d6",
        "Ghoul: VCs 2d6; Attack 3d6; Defense 1d6; Health 💜 🖤; Damage 1d6 melee\r\n",
        "Ghoul: Health: 2 VPs,\u200b VCs: 2d6, Attack: 3d6, Defense: 1d6",
        "Ghoul VCs 2d6-Attack 3d6-Damage 1d6-Defense 1d6-Health <3<3",
    ],
)
def test_a_stat_line_as_people_type_it(line):
    assert read_character(line) == read_character(GHOUL)


def test_a_dash_can_be_a_penalty_and_a_name_can_hold_a_keyword():
    dog = read_character(
        "Attack Dog: VCs 1d6 - Agility 3d6 - Attack 2d6 - 1 - Defense 1d6 - Health 1"
    )
    assert (dog.name, *map(str, map(dog.pool, ("attack", "agility", "luck")))) == (
        "Attack Dog",
        "2d6-1",
        "3d6",
        "1d6",
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Defense", "Defnse", "Did you mean Defense"),
        ("VCs", "Vsc", "Did you mean VCs"),
        (", Health 2", "", "lacks Health"),
        ("Health 2", "Health 101", "1 to 100"),
        ("Health 2", "Health 2, Health 3", "twice"),
        ("Health 2", "Health 2 ♥♥♥", "Cannot read"),
        ("Attack", "Vıgor", "no part"),
        ("3d6", "3d8", "six-sided"),
        ("3d6", "3D", "Van Gogh pool"),
        (GHOUL, "hello", "neither a sheet nor a stat line"),
    ],
)
def test_a_wrong_stat_line_names_its_fault(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(GHOUL.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        JO + "several = true\nuses = 0\nfree = true\nhealing = 2\nmodifiers = { attack = -1 }",
        GHOUL,
        GHOUL + ", Luck 4d6",
    ],
)
def test_a_character_saves_to_a_sheet_that_reads_back(text):
    character = read_character(text)
    assert read_character(write_sheet(character)) == character


def test_a_name_may_end_as_a_part_does():
    assert read_character(GHOUL.replace("Ghoul", "Water Spirit 3")).name == "Water Spirit 3"


FIGURES = "VCs 2d6 — Attack 3d6 — Defense 1d6 — Health ♥♥"


@pytest.mark.parametrize(
    ("text", "name", "description"),
    [
        (f"Cave Spirit 2\n{FIGURES}", "Cave Spirit 2", ""),
        (f"Cave Spirit 2, {FIGURES}", "Cave Spirit 2", ""),
        (
            f"Rat\r\n\r\nLarge, and wet.\r\nIt bites.\r\n{FIGURES}",
            "Rat",
            "Large, and wet. It bites.",
        ),
        ("Rat:\nVCs 2d6\nAttack 3d6\nDefense 1d6\nHealth 2", "Rat", ""),
    ],
)
def test_a_name_and_a_description_on_lines_of_their_own(text, name, description):
    read = read_character(text)
    assert (read.name, read.description, read.vp) == (name, description, 2)
    assert str(read.pool("spirit")) == "2d6"


def test_a_bystander_needs_only_characteristics():
    read = read_character("Innkeeper: VCs 2d6")
    assert [str(read.pool(trait)) for trait in ("luck", "attack", "defense")] == [
        "2d6",
        "1d6",
        "1d6",
    ]
    assert read.vp == 1
