import pytest


def dice(sheet):
    return [*sheet["characteristics"].values(), sheet["attack"], sheet["defense"]]


@pytest.mark.parametrize(
    ("who", "counts"),
    [("Gregor", "22112143"), ("Jo", "11221243"), ("Reis", "11311225")],
)
def test_the_books_three_sheets(vital, who, counts):
    assert dice(vital.sheet(who)) == [f"{count}d6" for count in counts]


def test_hearts_and_links_are_fixed_and_the_rest_is_not(vital):
    assert "fixed" in vital.refused("revise Jo {sheets}/reis.toml")
    vital("rename Jo Josie", "describe Josie 'Older now.'", "wound Josie")
    assert vital.sheet("Josie")["description"] == "Older now."
    vital("revise Josie {sheets}/jo.toml")
    assert (vital.sheet("Josie")["description"], vital.sheet("Josie")["vp"]) == (
        "Quick on the draw.",
        2,
    )


def test_the_books_three_hearts_on_agility(vital, tmp_path):
    (tmp_path / "a.toml").write_text(
        'name="Ace"\nhearts={agility=3}\nattack=["agility","luck"]\ndefense=["vigor","spirit"]'
    )
    vital("add a.toml", "wound Ace")
    assert (vital.sheet("Ace")["characteristics"]["agility"], vital.sheet("Ace")["attack"]) == (
        "3d6",
        "4d6",
    )


@pytest.mark.parametrize(
    ("armor", "agility", "defense"),
    [("light", "2d6", "3d6+1"), ("medium", "2d6-1", "3d6+2"), ("heavy", "2d6-2", "3d6+4")],
)
def test_armor_leaves_the_linked_attack_alone(vital, armor, agility, defense):
    vital(f"possession give Jo Armor --armor {armor}")
    jo = vital.sheet("Jo")
    assert (jo["characteristics"]["agility"], jo["defense"], jo["attack"]) == (
        agility,
        defense,
        "4d6",
    )


def test_a_roll_says_where_its_pool_came_from(vital):
    vital("possession give Jo Boots --modifier agility+2")
    told = vital("check Jo agility --modifier -1 --dice 3,1")
    assert "2d6+1 (1 heart, Boots +2, GM -1): [3] 1 (real dice) +1 → 4" in told


def test_a_potion_heals_and_is_crossed_out(vital):
    vital("possession give Jo Potion --healing 1 --uses 1", "wound Reis 2")
    assert "unhurt" in vital.refused("possession use Jo potion")
    assert "Potion is spent" in vital("possession use Jo potion --on Reis")
    assert vital.sheet("Reis")["vp"] == 2
    assert "spent" in vital.refused("possession use Jo potion --on Reis")


def test_weapons_by_name_and_bare_hands(vital):
    vital("possession give Jo Grenade --damage 3d6 --uses 1")
    assert "3d6: 1 1 1" in vital("attack Jo Ghoul --weapon gren --dice '5,1,1,1 / 1 / 1,1,1'")
    assert "spent" in vital.refused("attack Jo Ghoul --weapon gren")
    vital("possession drop Jo revolver")
    assert vital.sheet("Jo")["damage"] == "1d6"


def test_the_books_wounded_monster(vital):
    vital("wound Ghoul")
    assert dice(vital.sheet("Ghoul")) == [*["2d6-1"] * 6, "3d6-1", "1d6-1"]
    assert vital.sheet("Ghoul")["damage"] == "1d6"


def test_wounds_leave_initiative_alone(vital):
    vital("wound Ghoul", "combat start Jo Ghoul --dice 3,4")
    assert [member.initiative for member in vital.game.turn_order()] == [4, 3]


def test_copies_are_numbered_and_a_shared_prefix_is_ambiguous(vital):
    vital("add {sheets}/jo.toml --count 2 --npc")
    assert [c["name"] for c in vital.json("show")["characters"]][-2:] == ["Jo 2", "Jo 3"]
    assert "Gregor or Ghoul" in vital.refused("check g luck")
    assert "Jo rolls" in vital("check JO luck --dice 1")


def test_conditions_and_notes(vital):
    vital("condition Jo 'Sprained ankle'", "condition Jo dazed", "condition Jo spr --clear")
    vital("note Jo 'Owes money.'", "note Jo 'And a favor.'")
    jo = vital.sheet("Jo")
    assert (jo["conditions"], jo["notes"]) == (["dazed"], "Owes money. · And a favor.")


def test_a_name_cannot_be_taken_twice(vital):
    assert "already" in vital.refused("rename Jo REIS")


def test_the_limit_on_characters(vital):
    assert "500" in vital.refused("add {sheets}/jo.toml --count 497")
    vital("add {sheets}/jo.toml --count 496")
    assert len(vital.game.characters) == 500


def carried(terminal, name):
    return next(p for p in terminal.sheet("Reis")["possessions"] if p["name"] == name)


@pytest.mark.parametrize(
    ("given", "healing", "uses"),
    [("", 1, 4), ("--healing 1", 1, 4), ("--healing 1 --uses 2", 1, 5), ("--healing 2", 2, 3)],
)
def test_giving_what_someone_has_takes_nothing_away(vital, given, healing, uses):
    vital(
        "possession give Reis Tonic --healing 1 --uses 3 --free",
        f"possession give Reis tonic {given}",
    )
    tonic = carried(vital, "Tonic")
    assert (tonic["healing"], tonic["uses"], tonic["free"]) == (healing, uses, True)


def test_another_kind_under_the_same_name_must_be_meant(vital):
    vital("possession give Reis Tonic --healing 1 --uses 3 --free")
    assert "another kind" in vital.refused("possession give Reis Tonic --healing 2 --uses 1")
    vital("possession give Reis Tonic --healing 2 --uses 1 --replace")
    assert "free" not in carried(vital, "Tonic")


def test_armor_and_a_modifier_add_up(vital):
    vital("possession give Ghoul Mail --armor medium --modifier defense+1")
    assert vital.sheet("Ghoul")["defense"] == "1d6+3"


def test_a_spent_possession_modifies_nothing(vital):
    vital("possession give Ghoul Charm --modifier defense+2 --uses 1")
    assert vital.sheet("Ghoul")["defense"] == "1d6+2"
    vital("possession use Ghoul charm")
    assert vital.sheet("Ghoul")["defense"] == "1d6"


def test_revising_with_a_stat_line_keeps_the_rest(vital):
    vital("describe Ghoul Grey.", "possession give Ghoul Key")
    vital("revise Ghoul 'VCs 2d6, Attack 4d6, Defense 1d6, Health 3'")
    ghoul = vital.sheet("Ghoul")
    assert (ghoul["description"], ghoul["possessions"][0]["name"], ghoul["vp"]) == (
        "Grey.",
        "Key",
        3,
    )


def test_a_short_revision_changes_only_the_figures_that_it_names(vital):
    before = vital.sheet("Ghoul")
    vital("revise Ghoul 'VCs 3d6'", "revise Ghoul 'Luck 1d6'")
    after = vital.sheet("Ghoul")
    assert [key for key in before if before[key] != after[key]] == ["characteristics"]
    assert (after["characteristics"]["luck"], after["characteristics"]["vigor"]) == ("1d6", "3d6")
