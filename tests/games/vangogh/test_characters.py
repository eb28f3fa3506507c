import pytest

from sixes.games.vangogh.sheet import read_character, write_sheet


@pytest.mark.parametrize(
    "text",
    [
        "Guard 2\nFighting 3D\nMight 2D\nNerve 2",
        "Guard 2:\r\n- Fighting: 3D\r\n- Might: 2D\r\n- Nerve: 2\r\n",
        "Guard 2\nNerve 2\nFighting 3D, Might 2D",
        "Guard 2: Nerve 2\nFighting 3D, Might 2D",
        "Guard 2: Fighting 3, Might 2, Nerve 2",
    ],
)
def test_a_stat_line_as_people_type_it(text):
    read = read_character(text)
    assert (read.name, read.traits, read.passive) == (
        "Guard 2",
        {"Might": 2, "Fighting": 3},
        {"Nerve": 2},
    )


def test_a_description_under_a_name_stays_a_description():
    read = read_character("Guard\nBored, and cold.\nFighting 3D")
    assert (read.name, read.description) == ("Guard", "Bored, and cold.")


def test_a_bare_number_rates_a_skill_in_dice_and_keeps_its_sign(vangogh):
    vangogh(
        "trait pirate1 Fighting --sign Spits.", "trait pirate1 fighting 4", "trait pirate1 Helm 2"
    )
    pirate = vangogh.sheet("Pirate 1")
    assert (pirate["skills"]["Fighting"], pirate["skills"]["Helm"]) == ("4D", "2D")
    assert pirate["signs"] == {"Fighting": "Spits."}
    assert "passive attribute" in vangogh.refused("trait pirate1 Defense 3D")


def test_revising_with_a_stat_line_keeps_the_description_and_signs(vangogh):
    vangogh("describe pirate1 Tall.", "trait pirate1 Fighting --sign Spits.")
    vangogh("revise pirate1 'Fighting 4D, Defense 2'")
    pirate = vangogh.sheet("Pirate 1")
    assert (pirate["description"], pirate["signs"]) == ("Tall.", {"Fighting": "Spits."})


def test_two_spellings_of_a_trait_both_save_load_and_import(vangogh):
    vangogh("trait Knight 'Mental Defence' 2", "trait Knight 'Mental Defense' 3")
    knight = vangogh.table.view().character("Knight")
    assert read_character(write_sheet(knight)).passive == knight.passive
    vangogh("trait Knight 'Mental Defence' none", "export game.sixes", "import game.sixes")


def test_a_sheet_cannot_outgrow_what_can_be_read_back(vangogh):
    lines = (f"trait Knight Skill{chr(0x4E00 + n)} 1D --sign {'字' * 4000}" for n in range(30))
    assert "256 KB" in next(filter(None, (vangogh.attempt(line)[1] for line in lines)))
    vangogh("save Knight knight.toml", "add knight.toml")
