import re

import pytest

from adventuring import at_scene
from playing_out import played_out


def forecast(scene):
    return at_scene(scene, "vangogh").json("adventure forecast")


def chance(scene):
    (trial,) = forecast(scene)["challenges"]
    return trial["chance"]


@pytest.mark.parametrize(
    ("scene", "question"),
    [
        ("Simple: Helm; 4 = well; 2 = barely", "odds roll 4D --difficulty 2"),
        (
            "Maintenance: Leak, Athletics, 5D, from 4, goal 9",
            "odds maintenance 3D 2D --challenge 5D --start 4 --goal 9",
        ),
        (
            "Maintenance: Leak, Athletics, 3D, from 4 of 8\n\nBuilding: Patch, Repair, wears down the leak, 4 a die",
            "odds maintenance 2D --challenge 3D --start 4 --max 8 --repair 3D --per-die 4",
        ),
    ],
    ids=["simple", "maintenance", "repair"],
)
def test_a_challenge_has_the_odds_of_its_pools(vangogh, scene, question):
    assert chance(scene) == pytest.approx(vangogh.json(question)["chance"])


@pytest.mark.parametrize(
    ("scene", "won"),
    [
        (
            "Building: Raft, Athletics, goal 14, from 2, within 3 intervals",
            lambda told: told[-1] == "Raft is won.",
        ),
        (
            "Opposed: Run, Athletics against Bandit x2, they lead by 2",
            lambda told: told[-1] == "Run is won by The party.",
        ),
    ],
    ids=["building", "opposed"],
)
def test_a_challenge_agrees_with_playing_it_out(scene, won):
    expected, terminal = chance(scene), at_scene(scene, "vangogh")
    terminal("adventure do 1")
    endings = played_out(terminal, lambda game: game.challenges and ("interval", {}), 300)
    error = 3.5 * (expected * (1 - expected) / len(endings)) ** 0.5
    assert sum(won(told) for _, told in endings) / len(endings) == pytest.approx(
        expected, abs=error
    )


def test_the_whole_is_the_chance_to_win_each_that_can_be_won_or_lost():
    whole = forecast(
        "Simple: Helm, difficulty 2\n\nBuilding: Raft, Repair, goal 9\n\nMaintenance: Leak, Athletics, 3D, from 4\n"
        "## Barn\nSimple: Might, difficulty 2"
    )
    first, raft, leak, last = (trial["chance"] for trial in whole["challenges"])
    assert (raft, leak, whole["chance"]) == (None, None, pytest.approx(first * last))
    assert [(s["name"], s["chance"]) for s in whole["scenes"]] == [
        ("The yard", first),
        ("Barn", last),
    ]


def test_a_fight_has_no_chance_of_its_own_but_each_blow_has():
    terminal = at_scene("NPCs: Bandit x2", "vangogh")
    whole = terminal.json("adventure forecast")
    terminal("adventure do 1")
    weakest, strongest = (
        terminal.json(f"attack {who} 'Bandit 1' --odds")["chance"] for who in ("Nell", "Bram")
    )
    assert whole["chance"] is None
    assert f"the party's blows tell {100 * weakest:.0f}–{strongest:.0%}" in whole["text"][0]


@pytest.mark.parametrize(
    ("scene", "verdict", "pattern", "written"),
    [
        (
            "Building: Raft, Athletics, goal {}, within 3 intervals",
            "too hard",
            "a goal of ([0-9]+)",
            18,
        ),
        (
            "Maintenance: Leak, Athletics, {}D, from 2, goal 9",
            "too easy",
            "([0-9])D against the party",
            1,
        ),
        ("Opposed: Run, Helm against Cutter {}D", "too hard", "([0-9])D against the party", 7),
        (
            "Opposed: Run, Notice against Bandit x3 with Fighting, lead {}",
            "too hard",
            r"a lead of \+([0-9]) for the party",
            0,
        ),
    ],
    ids=range(4),
)
def test_the_mend_that_it_advises_gives_the_chance_that_it_says(scene, verdict, pattern, written):
    (advice,) = forecast(scene.format(written))["advice"]
    figure, percent = re.search(
        rf"is {verdict}\. With {pattern}, it would be ([0-9.]+)%", advice
    ).groups()
    assert chance(scene.format(figure)) == pytest.approx(float(percent) / 100, abs=0.001)


def test_what_cannot_be_forecast_or_mended_is_said():
    assert forecast("Simple: Helm, difficulty 7")["advice"] == [
        "The yard: the Simple challenge is too hard."
    ]
    assert "no character 'Dog'" in forecast("Opposed: Run, Helm against Dog")["text"][0]
    terminal = at_scene("x", "vangogh")
    terminal("harm party out")
    assert "nobody is standing" in terminal.refused("adventure forecast")
