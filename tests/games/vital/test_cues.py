"""VitalRPG's words in an adventure, and what they set going."""

import pytest

from adventuring import at_scene, cues, problems, with_cast


@pytest.mark.parametrize(
    ("words", "traits", "tn", "counts"),
    [
        ("Agility TN4", "agility", 4, None),
        ("Agility or Luck, TN 4", "agility luck", 4, None),
        ("a TN 5 Vigor roll", "vigor", 5, None),
        ("Vigor, Luck, or Spirit (TN 6)", "vigor luck spirit", 6, None),
        ("a luck/spirit check against a target number of 3", "luck spirit", 3, None),
        ("a group Intelligence TN5 roll", "intelligence", 5, "highest"),
        ("a TN 2 group Vigor roll", "vigor", 2, "highest"),
        ("group Agility TN 3 (lowest)", "agility", 3, "lowest"),
    ],
)
def test_a_roll(words, traits, tn, counts):
    (cue,) = cues(f"It takes {words}, or else.")
    assert (cue.kind, cue.names("traits"), cue.number("against"), cue.terms.get("counts")) == (
        "roll",
        tuple(traits.split()),
        tn,
        counts,
    )


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("1d6 damage", [{"damage": "1d6"}]),
        ("2d6+1 damage, TN 5", [{"damage": "2d6+1", "against": 5}]),
        ("d6 of damage (defense TN 3)", [{"damage": "1d6", "against": 3}]),
        (
            "1d6 damage, TN 5 Luck to see it",
            [{"damage": "1d6"}, {"traits": ("luck",), "against": 5}],
        ),
    ],
)
def test_a_hazard(words, terms):
    assert [cue.terms for cue in cues(f"It does {words}.")] == terms


@pytest.mark.parametrize(
    "words", ["With luck they live.", "It is TN 4.", "Pluck TN 4", "2d6 rats", "> Luck TN 4"]
)
def test_nothing_is_guessed(words):
    assert cues(words) == ()


@pytest.mark.parametrize(
    ("line", "fleeing", "running", "more"),
    [
        ("Chase: Rat", ["Rat"], ["party"], {}),
        (
            "Chase: Rat flees, distance 2, Vigor, across the roofs",
            ["Rat"],
            ["party"],
            {"distance": 2, "traits": ("vigor",)},
        ),
        (
            "Chase: the party flees from Ghouls x2 and Rat, slowest",
            ["party"],
            ["Ghoul", "Rat"],
            {"lowest": True},
        ),
        ("Chase: Ghoul chases the PCs", ["party"], ["Ghoul"], {}),
        ("Chase:\n- Rat runs\n- the party at distance 4", ["Rat"], ["party@4"], {}),
        (
            "Race: against Rat at distance 2, Luck TN 4",
            [],
            ["party", "Rat@2"],
            {"traits": ("luck",), "against": 4},
        ),
        ("Race: Rat, TN 3", [], ["party", "Rat"], {"against": 3}),
    ],
)
def test_the_terms_of_a_chase_or_a_race(line, fleeing, running, more):
    (cue,) = cues(line)
    assert (
        cue.terms
        == {"traits": ("agility",), "fleeing": tuple(fleeing), "running": tuple(running)} | more
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Race: against Rat", "A race needs a TN"),
        ("Race: against Rat, TN 4, distance 7", "from 1 to 6"),
        ("Chase: the party flees", "someone who follows"),
        ("Chase: Rat flees, TN 4", "and no TN"),
        ("Chase: Dog flees", "no character 'Dog'"),
        ("It does 101d6 damage.", "from 1 to 100"),
    ],
)
def test_terms_that_the_rules_would_refuse_are_a_problem(line, cause):
    ((number, text),) = problems(with_cast(line))
    assert (number, cause in text) == (5, True)


def test_each_button_shows_the_partys_chances():
    page = at_scene(
        "Agility TN 4. Group Agility TN 4. Group Agility TN 4 (lowest). 1d6 damage, TN 4. 2d6 damage."
    )("adventure read")
    # One die makes 4 half of the time, and three dice 7 times in 8. They defend with two and four.
    assert [part.split("]")[0] for part in page.split("[do ")[1:]] == [
        "1, 50–88%",
        "2, 94%",
        "3, 44%",
        "4, 75–94% to escape",
        "5",
    ]


def test_a_roll_is_asked_of_the_party_or_of_those_named():
    terminal = at_scene("Agility or Luck, TN 4")
    terminal("adventure do 1")
    assert terminal.prompts == [
        f"{name} rolls Agility or Luck against TN 4" for name in ("Marl", "Ada")
    ]
    terminal("undo", "adventure do 1 --who Ada")
    assert terminal.prompts == ["Ada rolls Agility or Luck against TN 4"]


@pytest.mark.parametrize(("words", "outcome"), [("", "success"), (" (lowest)", "failure")])
def test_a_group_roll_counts_the_best_or_the_worst(words, outcome):
    told = at_scene(f"Group Agility TN 3{words}")("adventure do 1 --dice '4 / 2,1,1'")
    assert f"for the group against TN 3: {outcome}" in told


def test_a_hazard_strikes_those_who_stand_and_fail_to_defend():
    terminal = at_scene("1d6 damage, TN 5")
    terminal("wound Ada 3", "adventure do 1 --dice '4,1 / 4'")
    assert terminal.sheet("Marl")["vp"] == 2


def places(terminal):
    return {
        terminal.game.who(m.id).name: (m.role, m.distance)
        for m in terminal.game.scene.members.values()
    }


def test_a_chase_brings_its_npcs_on_and_leaves_the_fallen_out():
    terminal = at_scene("Chase: Ghoul (masked) flees, distance 2")
    terminal("wound Ada 3", "adventure do 1")
    assert places(terminal).keys() == {"Ghoul", "Marl"}
    assert (places(terminal)["Marl"], terminal.sheet("Ghoul")["stage"]) == (("chaser", 2), "masked")


def test_a_race_is_run_against_those_who_are_on_stage_already():
    terminal = at_scene("NPCs: Rat x2\n\nRace: against Rats at distance 2, Luck TN 4")
    terminal("adventure do 1", "adventure do 2")
    assert {name: far for name, (_, far) in places(terminal).items()} == {
        "Marl": 6,
        "Ada": 6,
        "Rat 1": 2,
        "Rat 2": 2,
    }
