from terminal import GHOUL, Terminal


def test_a_check_with_and_without_a_tn(vital):
    assert vital.json("check Jo agility --tn 4 --dice 4,1")["success"] is True
    assert vital.json("check Jo agility --dice 6+1,1")["success"] is None


def test_the_books_spy_picks_from_a_shortlist(vital):
    vital("request Reis 'agility or technique' --tn 4")
    assert "no choice 'luck'" in vital.refused("answer Reis luck")
    assert "Technique 3d6" in vital("answer Reis tech --dice 1,2,4")
    assert vital.prompts == []


def test_the_books_nightclub(vital):
    vital("appeal Jo 'I know the owner'")
    assert "allow or decline" in vital.refused("answer Jo")
    assert "Luck 1d6: [6+1] (real dice) → 7\n" in vital("answer Jo allow --dice 7")
    vital("appeal Jo 'And the barkeep'")
    assert "against TN 5: failure" in vital("answer Jo allow --tn 5 --dice 1")


def test_the_books_mage_rolls_another_characteristic(vital):
    assert "No characteristic is being asked" in vital.refused("appeal Reis --trait technique")
    vital("request Reis agility --tn 4", "appeal Reis --trait technique", "answer Reis decline")
    assert vital.prompts == ["Reis rolls Agility against TN 4"]
    vital("appeal Reis --trait technique", "answer Reis allow")
    assert "Technique 3d6" in vital("answer Reis --dice 1,1,5")


def test_a_tie_goes_to_the_target(vital):
    assert "negated" in vital("oppose Jo vigor Reis agility --dice 4/4")
    assert "lands" in vital("oppose Jo vigor Reis agility --dice 4/3")
    assert "negated" in vital("oppose Jo vigor Reis agility --reaction-modifier 1 --dice 4/3")


def test_the_books_psychic_misses_the_tn_and_nobody_reacts(vital):
    told = vital("oppose Reis technique Ghoul spirit --tn 5 --dice 4,2,1")
    assert told.strip().endswith("against TN 5: it fails")


def test_a_tie_is_a_miss(vital):
    assert "safe" in vital("attack Jo Ghoul --dice '5,1,2,3 / 5'")


def test_all_defend_before_any_damage_and_each_has_its_own(vital):
    vital("attack Ghoul Gregor Jo Reis --dice '5,1,1 / 1,1,1 / 5,1,1 / 1,1,1,1,1 / 3 / 4'")
    assert [vital.sheet(who)["vp"] for who in ("Gregor", "Jo", "Reis")] == [3, 3, 2]


def test_the_gm_modifies_either_roll(vital):
    assert "→ 6 against TN 7: hit" in vital(
        "attack Jo Ghoul --modifier 2 --defense-modifier 1 --dice '5,1,1,1/5/1'"
    )


def test_dice_for_a_roll_that_was_never_made_are_refused(vital):
    assert "No roll was made" in vital.refused("attack Jo Ghoul --dice '5,1,2,3 / 5 / 3'")


def test_a_group_attacks_one_by_one_until_the_target_falls(vital):
    vital(f"add '{GHOUL.replace('Ghoul', 'Rat')}' --count 4", "wound Jo 2", "wound Reis 2")
    told = vital(
        "attack Rats Jo Reis --dice '5,1,1 / 5,1,1 / 5,1,1 / 1,1,1 / 2 / 5,1,1 / 1,1,1 / 2'"
    )
    attacks = [line.split(",")[0] for line in told.splitlines() if " attacks " in line]
    assert attacks == ["Rat 1 attacks Jo", "Rat 2 attacks Reis", "Rat 3 attacks Jo"]


def test_the_books_spikes(vital):
    assert "safe" in vital("hazard Jo 1d6 --tn 5 --dice 5,1,1")
    assert "loses 1 VP" in vital("hazard Jo 1d6 --tn 5 --dice '4,1,1 / 4'")


def test_a_hazard_with_no_defense(vital):
    vital("hazard party 1d6 --dice 4/3/4")
    assert [c["vp"] for c in vital.json("show")["characters"]] == [2, 3, 2, 2]


def test_the_books_penalty_applies_to_each_die(vital):
    assert "[5] 1 (real dice) -2 each against TN 3: 1 wound" in vital(
        "damage Ghoul 2d6-2 --dice 5,1"
    )


def test_the_books_tn_holds_for_the_whole_roll(vital):
    vital("wound Jo", "damage Jo 2d6 --dice 5,2")
    assert vital.sheet("Jo")["vp"] == 1


def test_the_default_order_of_hearts_and_its_reverse(vital):
    left = []
    for line in ["wound Gregor"] * 3 + ["heal Gregor 1"] * 3:
        vital(line)
        left.append("".join(heart[0] for heart in vital.sheet("Gregor")["hearts"]))
    assert left == ["il", "l", "", "l", "il", "vil"]


def test_an_unlinked_heart_goes_first(vital, tmp_path):
    (tmp_path / "a.toml").write_text(
        'name="Ace"\nhearts={vigor=1,agility=1,spirit=1}\nattack=["agility","luck"]\ndefense=["vigor","technique"]'
    )
    vital("add a.toml")
    assert vital.sheet("Ace")["hearts"] == ["spirit", "agility", "vigor"]


def test_the_owner_picks_the_heart(vital):
    vital("damage Jo 1d6 --dice 4 --lose spirit")
    assert "no heart left" in vital.refused("damage Jo 1d6 --dice 4 --lose spirit")
    vital("damage Jo 1d6 --dice 4 --ask")
    assert (vital.sheet("Jo")["vp"], vital.prompts) == (1, ["Jo chooses which heart to lose"])
    vital("answer Jo agility")
    assert vital.sheet("Jo")["hearts"] == ["technique"]


def test_one_command_heals_the_party(vital):
    vital("wound Jo 3", "wound Reis", "wound Ghoul", "heal party")
    assert [c["vp"] for c in vital.json("show")["characters"]] == [3, 3, 3, 1]


def test_a_chosen_heart_returns_first(vital):
    vital("wound Jo 3", "heal Jo 1 --regain technique")
    assert vital.sheet("Jo")["hearts"] == ["technique"]


def test_the_fallen_neither_act_nor_defend(vital):
    vital("wound Jo 3")
    for line in "check Jo luck", "attack Jo Ghoul", "request Jo luck", "oppose Jo luck Reis luck":
        assert "out of action" in vital.refused(line)
    assert "defends" not in vital("attack Ghoul Jo --dice '1,1,1 / 1'")


def test_the_gm_decides_between_death_and_recovery(vital):
    assert "still standing" in vital.refused("fate Jo dies")
    vital("wound Jo 3", "fate Jo dies", "heal party")
    assert "dead" in vital.refused("heal Jo")
    vital("fate Jo recovers", "heal Jo")
    assert vital.sheet("Jo")["vp"] == 3


def test_the_books_three_sneaks(vital):
    sneak = "group party agility --tn 4 --dice '5 / 3,1 / 6+2'"
    assert "highest roll, 8, is by Reis. It stands for the group against TN 4: success" in vital(
        sneak
    )
    assert "lowest roll, 3, is by Jo. It stands for the group against TN 4: failure" in vital(
        f"{sneak} --counts lowest"
    )
    assert "for them alone" in vital(f"{sneak} --counts alone")


def test_a_group_goes_on_without_a_roll_that_is_cancelled(vital):
    vital("group Gregor Reis agility --ask", "answer Gregor --dice 2")
    assert "highest roll, 2, is by Gregor" in vital("cancel Reis")


def test_only_those_tied_for_highest_roll_again(vital):
    told = vital("rolloff party vigor --dice '5,1 / 2 / 5 / 3,3 / 3 / 1,1 / 2'")
    assert told.count("Gregor and Reis tie") == 2
    assert told.strip().endswith("Reis wins the roll off.")


def test_a_group_roll_and_a_roll_off_take_the_gms_modifier(vital):
    vital("wound Ghoul")
    rolls = vital.json("group Ghoul luck --tn 5 --modifier 3 --dice 3,1")["rolls"]
    assert [(roll["result"], roll["success"]) for roll in rolls] == [(5, True), (5, True)]
    rolls = vital.json("rolloff Jo Reis vigor --modifier 2 --dice '1 / 1 / 2 / 1'")["rolls"]
    assert [roll["result"] for roll in rolls] == [3, 3, 3, 4, 3, 4]


def test_an_appeal_under_two_requests_names_the_one_it_changes(vital):
    vital("request Jo luck")
    second = vital.json("request Jo agility")["prompts"][1]["id"]
    assert f"(Luck) or {second} (Agility)" in vital.refused("appeal Jo --trait spirit")
    vital(f"appeal Jo --trait spirit --prompt {second}", "answer Jo allow")
    assert vital.prompts == ["Jo rolls Luck", "Jo rolls Spirit or Agility"]


def test_one_answer_rolls_every_defense_of_a_round_and_none_of_the_next():
    terminal = Terminal(seed=3)
    terminal("sample vital", "seat add Ann", "seat claim Jo --player Ann", "remove Reis Tamsin")
    terminal("revise Ghouls 'VCs 1d6, Attack 1d6, Damage 1d6-9, Defense 1d6, Health 2'")
    assert "Nothing threatens Jo" in terminal.refused("defend Jo")
    terminal("combat start --dice 1,6,5", "auto")
    assert terminal("defend Jo").count("Jo defends") == 2
    assert (terminal.game.prompts, terminal.game.scene.current) == (
        (),
        terminal.game.turn_order()[-1].id,
    )
    terminal("next --dice 1,6,5")
    assert [prompt.traits for prompt in terminal.game.prompts] == [("defense",)]
