import pytest

from sixes import Refusal
from sixes.games.vangogh.rules.character import skill_points
from sixes.games.vangogh.sheet import read_character, write_sheet

from terminal import SHEETS

KNIGHT = (SHEETS / "knight.toml").read_text()
LADDER = "--rung '4=cuts him off' --rung '3=gets aboard, 2=hangs on'"


def held(vangogh, who="Knight"):
    return vangogh.sheet(who)["advantage"]


def test_a_passive_attribute_is_the_difficulty(vangogh):
    assert "against difficulty 3: failure" in vangogh(
        "check Knight might --against pirate1 --passive tough --dice 3,3"
    )
    assert "no trait" in vangogh.refused("check Knight defense")


def test_the_gm_gives_a_trait_in_mid_play(vangogh):
    vangogh(
        "trait pirate1 shooting 4D --sign 'Squints.'",
        "trait pirate1 Nerve 3",
        "trait pirate1 rep none",
    )
    pirate = vangogh.sheet("Pirate 1")
    assert pirate["skills"] == {"Athletics": "2D", "Fighting": "2D", "Shooting": "4D"}
    assert (pirate["signs"], pirate["passive"]["Nerve"]) == ({"Shooting": "Squints."}, 3)


def test_bonus_dice_count_toward_the_games_cap(vangogh):
    vangogh("cap 4")
    assert (
        vangogh.json("check Knight fighting --bonus 2 --difficulty 1 --dice 6,6,6,6")["advantage"]
        == 2
    )
    vangogh("cap none", "check Knight piloting --dice 1,1,1,1,1,1,1,1")


def test_advantage_is_held_until_all_is_spent_on_one_roll(vangogh):
    vangogh(
        "check Knight fighting --difficulty 1 --wager 1 --dice 6,6,6",
        "check Knight might --dice 1,1",
    )
    assert held(vangogh) == 2
    assert "Might 4D (Knight's Advantage +2D)" in vangogh(
        "check pirate1 might --spend Knight --dice 1,1,1,1"
    )
    assert "holds no Advantage" in vangogh.refused("check Knight might --spend Knight")


def test_advantage_is_passed_traded_and_cleared(vangogh):
    vangogh("advantage set Knight 2", "advantage give Knight pirate1")
    assert (held(vangogh), held(vangogh, "Pirate 1")) == (0, 2)
    assert "trades 2 Advantage for: a key" in vangogh("advantage trade pirate1 'a key'")
    vangogh("advantage set Knight 1", "advantage clear everyone")
    assert (held(vangogh), held(vangogh, "Pirate 1")) == (0, 0)


def test_a_missed_attack_has_no_damage_roll(vangogh):
    assert "Damage" not in vangogh("attack Knight pirate1 --dice 3,1,1")


def test_the_books_battle_cry_into_an_attack_into_damage(vangogh):
    vangogh("check Knight intimidation --difficulty 1 --dice 3,3")
    told = vangogh("attack Knight pirate1 --spend Knight --wager 1 --dice '6,3,3,1 / 6,3,3,1'")
    assert "Might 4D (Advantage +2D)" in told
    assert "against difficulty 3: success, 1 Advantage" in told
    assert held(vangogh) == 1


def test_the_books_smugglers_where_the_setup_only_assists(vangogh):
    deal = "detailed pirate1 repair 1 intimidation 2 --then-who Knight"
    assert "Knight rolls" not in vangogh(f"{deal} --dice 1,1")
    assert "Knight rolls Intimidation 2D:" in vangogh(f"{deal} --assist --dice '1,1 / 3,3'")
    assert "Knight rolls Intimidation 3D" in vangogh(f"{deal} --assist --dice '3,3 / 3,3,1'")


def test_a_group_attacks_in_one_command(vangogh):
    assert vangogh("attack Pirates Knight --dice 1,1/1,1/1,1").count("attacks Knight") == 3


def test_the_books_space_knight(vangogh):
    told = vangogh(
        f"simple Knight athletics,fighting {LADDER} --sign --description 'Hurls a robot.' --dice 1,1,2,4,6"
    )
    assert "Knight: Hurls a robot." in told
    assert "Fighting 5D (Sign +1D, description +1D)" in told
    assert told.strip().endswith("3 successes: gets aboard")


def test_below_the_ladder_the_deed_is_still_done(vangogh):
    assert "done, but too late" in vangogh(f"simple Knight fighting {LADDER} --dice 3,1,1")


def test_advantage_is_neither_spent_nor_earned(vangogh):
    vangogh("advantage set Knight 1", "simple Knight fighting --difficulty 1 --ask")
    assert "no use for 'spend'" in vangogh.refused("answer Knight --spend Knight")
    vangogh("answer Knight --dice 6,6,6")
    assert held(vangogh) == 1


def test_only_a_skill_with_a_sign_gets_its_die(vangogh):
    assert "no Sign" in vangogh.refused("simple Knight athletics --difficulty 1 --sign")


def test_a_request_offers_what_each_character_has_and_takes_a_wager(vangogh):
    vangogh("request Knight pirate1 repair,piloting --difficulty 1")
    assert vangogh.prompts == [
        "Knight rolls Piloting against difficulty 1",
        "Pirate 1 rolls Repair against difficulty 1",
    ]
    assert vangogh.json("answer pirate1 --wager 2 --dice 3,3")["success"] is False
    assert "Did you mean Fighting" in vangogh.refused("request Knight piloting,fihgting")


def test_a_skill_costs_double_above_its_attribute():
    assert skill_points({"Finesse": 2}, {"Fighting": 4, "Stealth": 2, "Juggling": 3}) == 6 + 2 + 3


def test_a_sheet_as_people_save_it_and_as_sixes_does():
    typed = "\ufeff" + KNIGHT.replace("Fighting =", "FIGHTING =", 1).replace("3D", " 3d ").replace(
        "Defense", "defence"
    )
    knight = read_character(KNIGHT)
    assert (
        read_character(typed.replace("\n", "\r\n")) == knight == read_character(write_sheet(knight))
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KNIGHT.replace("skills", "skils"), "Did you mean skills"),
        (KNIGHT.replace('"8D"', '"8d6"'), "VitalRPG pool"),
        (KNIGHT.replace("Piloting", "might"), "twice"),
        (KNIGHT.replace("signs = { Fighting", "signs = { Figthing"), "Did you mean Fighting"),
        ("Bandit: Fighting three", "Cannot read"),
        ("Bandit: Fighting -3D", "Cannot read"),
        ("Bandit Fighting 3D, Might 2D", "a name and a colon"),
    ],
    ids=range(7),
)
def test_a_wrong_sheet_names_its_fault(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(text)


@pytest.mark.parametrize(
    "line", ["Thug — Fighting 3D — Defense 2", "Thug: fighting-3d; DEFENCE: 2."]
)
def test_a_stat_line_as_people_type_it(line):
    assert read_character(line) == read_character("Thug: Fighting 3D, Defense 2")


def test_the_untrained_in_a_group_roll_the_skills_attribute(vangogh):
    vangogh("build Cleo", "request Knight,Cleo athletics --ask")
    assert vangogh.prompts == ["Knight rolls Athletics", "Cleo rolls Might"]
    assert "Roll its attribute" in vangogh.refused("request Cleo athletics")


def test_a_simple_challenges_prompt_counts_the_dice_that_were_granted(vangogh):
    vangogh("simple Pirate1 athletics --difficulty 3 --description 'leaps' --ask")
    [option] = vangogh.table.view().questions[0].options
    assert (str(option.pool), option.earns) == ("3D", ())
