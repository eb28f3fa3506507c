import pytest

from sixes import odds


def difficulties(terminal, line):
    return [(roll["pool"], roll["difficulty"]) for roll in terminal.json(line)["rolls"]]


def test_armor_adds_to_toughness_or_if_aimed_around_to_defense(vangogh):
    vangogh("possession give pirate1 Mail --armor medium")
    attack = "attack Knight pirate1 --dice '6,3,3 / 1,1,1'"
    assert difficulties(vangogh, attack) == [("3D", 2), ("3D", 5)]
    assert difficulties(vangogh, "attack Knight pirate1 --aim --dice '6,3,3 / 1,1'") == [
        ("3D", 4),
        ("2D", 3),
    ]


def test_a_weapon_adds_to_might_or_has_dice_and_a_skill_of_its_own(vangogh):
    vangogh("possession give Knight 'Sword (Might+1D damage)'", "trait Knight Shooting 2D")
    vangogh("possession give Knight 'Pistol (Shooting, damage 4D)'")
    typed = odds.detailed("3D", difficulty=2, then="3D", then_difficulty=3).chance
    assert vangogh.json("attack Knight pirate1 --odds")["chance"] == typed
    for choice in "--weapon pistol", "--skill shooting":
        shot = difficulties(vangogh, f"attack Knight pirate1 {choice} --dice '3,3 / 1,1,1,1'")
        assert shot == [("2D", 2), ("4D", 3)]


def test_a_hit_is_marked_until_its_harm_is_recorded(vangogh):
    vangogh("attack Knight pirate1 --dice '3,3,1 / 6,6'")
    assert vangogh.sheet("pirate1")["hits"] == [1]
    vangogh("harm pirate1 wound", "harm pirate1 dazed")
    sheet = vangogh.sheet("pirate1")
    assert (sheet["hits"], sheet["wounds"], sheet["conditions"]) == ([], 1, ["Dazed"])


def test_whoever_is_out_makes_no_rolls(vangogh):
    vangogh("building Raft --goal 9 --team Pirates=repair", "harm pirate1 out")
    assert "out of the fight" in vangogh.refused("check pirate1 might")
    assert "Pirate 1" not in vangogh("interval --dice '1,1 / 1,1'")
    vangogh("scene end --clear")
    assert vangogh.sheet("pirate1")["stage"] == "off"
    vangogh("heal pirate1", "check pirate1 might --dice 1,1")


def test_a_fight_keeps_rounds_and_who_has_acted(vangogh):
    vangogh("combat start", "condition Knight winded --bonus -1 --rounds 1")
    vangogh("check pirate2 might --dice 1,1", "act Knight hides")
    assert vangogh.json("show")["move"] == "Still to act: Pirate 1 and Pirate 3."
    assert "Knight loses the condition: winded\nRound 2" in vangogh("next")
    assert vangogh.game.fight.acted == ()


def test_a_sheet_carries_it_all(vangogh):
    vangogh(
        "build Ada --weapon Cutlass --armor light --talents 'Tinkerer 2' --passions 'Rage=Bullies, all.'"
    )
    vangogh("drama set Ada 2", "possession give Ada 'Lens x2 (+1D Notice, cracked)'")
    vangogh("save Ada ada.toml", "add ada.toml")
    ada = vangogh.sheet("Ada")
    assert (ada["armor"], ada["talents"], ada["passions"]) == (
        1,
        {"Tinkerer": "2D"},
        {"Rage": "Bullies, all."},
    )
    assert vangogh.sheet("Ada 2") == ada | {"name": "Ada 2"}


@pytest.mark.parametrize("damage", ["2d6", "Might+", "0D", "1D+Might"])
def test_what_is_no_damage(vangogh, damage):
    vangogh.refused(f"possession give Knight Club --damage {damage}")


def test_naming_the_trait_that_a_weapon_uses_keeps_the_weapon(vangogh):
    vangogh("possession give Knight Sword --damage Might+1D")
    attack = "attack Knight pirate1 --skill fighting --damage might --dice '3,3,1 / 1,1,1'"
    assert difficulties(vangogh, attack) == [("3D", 2), ("3D", 3)]


def test_the_margin_of_a_masked_npcs_hit_is_the_gms_alone(vangogh):
    vangogh("stage pirate1 --show masked", "attack pirate1 Knight --dice '6,6 / 6,6,6'")
    assert vangogh.sheet("Knight")["hits"][0] > 0
    assert vangogh.json("show Knight --players")["hits"] == [None]


def test_rounds_pass_for_whoever_is_away(vangogh):
    vangogh("combat start", "condition Knight slow --rounds 1", "away Knight", "next")
    assert vangogh.sheet("Knight")["conditions"] == []
