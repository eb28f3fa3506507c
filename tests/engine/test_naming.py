"""A name, a prefix, a plural and a list are read one way, and never pick someone else."""

import pytest

STATS = "VCs 1d6, Attack 2d6, Defense 1d6, Health 2"


def cast(terminal, *names):
    terminal(*(f'add "{name}: {STATS}" --stage open' for name in names))


def hurt_by(terminal, line):
    terminal(line)
    hurt = [c["name"] for c in terminal.json("show")["characters"] if c["vp"] < c["health"]]
    terminal("undo")
    return hurt


def test_a_number_never_begins_a_longer_number(vital):
    vital(f"add 'Rat: {STATS}' --count 12", "remove 'Rat 1'")
    for line in "remove 'Rat 1'", "show rat1", "remove 'Rat 1 2'":
        assert "There is no character" in vital.refused(line)
    vital("new vital 'Game 10'")
    assert "There is no game" in vital.refused("use Game 1")


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        (["Ro", "Rose"], "Ros", ["Rose"]),
        (["Ro", "Rose"], "ro", ["Ro"]),
        (["Zoë", "Zoey"], "zoe", ["Zoë"]),
        (["Zoë", "Zoe"], "Zoe", ["Zoe"]),
        (["Zoë", "Zoe"], "ZOË", ["Zoë"]),
        (["🐉 Søren"], "sor", ["🐉 Søren"]),
        (["🐉", "🐍"], "🐍", ["🐍"]),
        (["Wolf", "Wolf"], "wolves", ["Wolf", "Wolf 2"]),
        (["Harpy", "Harpy"], "Harpies", ["Harpy", "Harpy 2"]),
        (["Grak, the Red", "Theo"], "Grak, the Red", ["Grak, the Red"]),
        (["Grak, the Red", "Theo"], "theo,grak, the red", ["Grak, the Red", "Theo"]),
        (["Grak, the Red", "Theo"], "Grak,Theo", ["Grak, the Red", "Theo"]),
    ],
)
def test_what_a_name_means(vital, names, typed, meant):
    cast(vital, *names)
    assert hurt_by(vital, f'wound "{typed}"') == meant
    if len(meant) == 1:
        assert vital.sheet(typed)["name"] == meant[0]


@pytest.mark.parametrize(
    ("names", "typed", "readings"),
    [
        (["Grak, the Red", "Theo"], "Grak, the", "'Grak, the Red' or 'Grak, the Red' and 'Theo'"),
        (["Ro", "Ro", "Rose"], "Ros", "all Ro or Rose"),
        (["Zoë", "Zoé"], "zoe", "Zoë or Zoé"),
    ],
)
@pytest.mark.parametrize("command", ["remove", "show"])
def test_two_readings_are_refused_and_both_named(vital, command, names, typed, readings):
    cast(vital, *names)
    assert readings in vital.refused(f'{command} "{typed}"')


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Slime 🔴", "Slime 🔵"), ("Pope II", "Pope I"), ("ガン", "カン"), ("Zoé", "Zoë")],
)
def test_another_name_is_not_taken_for_it(vital, name, typed):
    cast(vital, name)
    assert "There is no character" in vital.refused(f'remove "{typed}"')


def test_removing_a_player_takes_the_whole_name(vital):
    vital("seat add Dana")
    assert "If you mean Dana" in vital.refused("seat remove Dan")


def test_a_command_for_one_says_so_of_a_group(vital):
    assert "names 3 characters, and this takes one" in vital.refused("rename party Bob")


def test_groups_work_wherever_they_make_sense(vital, store):
    vital("condition party scared", "note party brave", "possession give party Rope")
    vital("wound everyone 3", "fate party recovers", "condition everyone scared --clear")
    for character in vital.json("show")["characters"][:3]:
        assert (character["vp"], character["conditions"], character["notes"]) == (0, [], "brave")


@pytest.fixture
def reinforcements(vital):
    vital(f"add 'Imp: {STATS}' --count 2 --stage open")
    vital(f"add 'Imp: {STATS}' --count 2 --encounter Cellar")
    return vital


@pytest.mark.parametrize("group", ["Imps", "'all Imp'"])
def test_a_plural_means_the_copies_on_stage(reinforcements, group):
    assert hurt_by(reinforcements, f"wound {group}") == ["Imp 1", "Imp 2"]
    reinforcements(f"attack {group} Jo --seed 1", f"remove {group}")
    assert reinforcements.sheet("Imp 3")["encounter"] == "Cellar"


def test_npcs_and_everyone_leave_out_those_off_stage(reinforcements):
    assert hurt_by(reinforcements, "wound npcs") == ["Ghoul", "Imp 1", "Imp 2"]
    assert len(hurt_by(reinforcements, "wound everyone")) == 6


def test_staging_a_plural_reaches_those_who_wait_only_when_it_can_mean_nobody_else(reinforcements):
    reinforcements("stage Imps --show masked")
    assert reinforcements.sheet("Imp 3")["stage"] == "off"
    reinforcements("stage Imps --show masked")
    assert reinforcements.sheet("Imp 3")["stage"] == "masked"


def test_copies_in_two_encounters_are_two_groups(vital):
    vital(*(f"add 'Imp: {STATS}' --count 2 --encounter {name}" for name in ("Cellar", "Attic")))
    assert "all Imp in Cellar or all Imp in Attic" in vital.refused("remove Imps")
    assert hurt_by(vital, "wound 'all Imp in Attic'") == ["Imp 3", "Imp 4"]


def test_a_skill_of_ones_own_keeps_its_name(vangogh):
    vangogh("build Ada --skills 'Con 2, stealth 3'")
    assert vangogh.sheet("Ada")["skills"] == {"Con": "2D", "Stealth": "3D"}
