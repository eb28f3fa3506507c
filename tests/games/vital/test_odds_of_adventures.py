import re

import pytest

from adventuring import HEARTS, LINKS, RAT, at_scene, started, write
from playing_out import played_out
from terminal import GHOUL, npc


def forecast(terminal, options=""):
    return terminal.json(f"adventure forecast {options}")


def chances(terminal, options=""):
    return [scene["chance"] for scene in forecast(terminal, options)["scenes"]]


@pytest.mark.parametrize("tactics", ["focus", "spread"])
def test_a_fight_has_the_odds_of_the_same_fight_asked_for_alone(tactics):
    terminal = at_scene("NPCs: Ghoul x3, Rat (bystander)")
    for name in "Marl", "Ada":
        write(
            terminal.table.system.write_sheet(terminal.table.view().character(name)), f"{name}.toml"
        )
    alone = terminal.json(
        f"odds fight --party Marl.toml --party Ada.toml --foe '{GHOUL}' --count 3 --tactics {tactics}"
    )
    whole = forecast(terminal, f"--tactics {tactics}")
    (scene,) = whole["scenes"]
    assert [scene["chance"], whole["chance"]] == pytest.approx([alone["chance"]] * 2)
    assert [pc["chance"] for pc in scene["down"]] == pytest.approx(
        [pc["chance"] for pc in alone["down"][:2]]
    )


def test_it_takes_the_party_with_its_wounds_and_counts_an_ally():
    terminal = at_scene("NPCs: Ghoul x2, Rat (ally)")
    (unhurt,) = chances(terminal)
    terminal("wound Marl 2")
    (hurt,) = chances(terminal)
    terminal("adventure do 1")
    assert unhurt > hurt == pytest.approx(terminal.json("forecast")["chance"])


def test_a_prepared_encounter_is_forecast_with_the_scenes(vital):
    vital(f"add 'Rat: {RAT}' --count 3 --encounter Cellar")
    assert chances(vital) == pytest.approx([vital.json("forecast Cellar")["chance"]])


TWO_FIGHTS = "NPCs: Ghoul x2\n## The barn\nNPCs: Ogre\n## Ogre\n" + npc(3, damage="2d6")


def test_fights_in_a_row_agree_with_playing_them_out():
    terminal = at_scene(TWO_FIGHTS)
    whole, (first, second) = forecast(terminal)["chance"], chances(terminal)
    terminal("bestiary add Ghoul --count 2", "bestiary add Ogre")

    def move(game):
        standing = [c for c in game.characters.values() if not c.fallen]
        party, foes = ([c.name for c in standing if c.npc == npc] for npc in (False, True))
        if not (party and foes):
            return None
        if game.scene:
            return "auto", {"all": True, "to_end": True, "tactics": "focus"}
        return "combat start", {"who": [*party, *(foes[:-1] or foes)]}

    endings = played_out(terminal, move, 300)
    won = [
        any(c.in_party and not c.fallen for c in game.characters.values()) for game, _ in endings
    ]
    error = 3.5 * (whole * (1 - whole) / len(won)) ** 0.5
    assert sum(won) / len(won) == pytest.approx(whole, abs=error)
    assert whole + error < first * second


def test_fights_too_large_to_solve_are_simulated_within_their_margin(monkeypatch):
    terminal = at_scene(TWO_FIGHTS.replace("x2", "x3, Rat (ally)"))
    solved = forecast(terminal)["chance"]
    monkeypatch.setattr("sixes.games.vital.odds.fights_in_a_row.CELLS", 0)
    simulated = forecast(terminal)
    margin = float(re.search(r"simulated, ±([0-9.]+) points", str(simulated["text"]))[1]) / 100
    assert solved != simulated["chance"] == pytest.approx(solved, abs=margin)


def test_it_can_begin_at_a_later_scene():
    terminal = at_scene(TWO_FIGHTS)
    later = forecast(terminal, "--from barn")
    assert [later["chance"], *chances(terminal, "--from barn")] == pytest.approx(
        chances(terminal)[1:] * 2
    )


@pytest.mark.parametrize(
    ("scene", "verdict", "pattern", "written"),
    [
        ("NPCs: Ghoul x{}", "too hard", "Ghoul ×([0-9]+)", 7),
        ("NPCs: Rat x{}", "too easy", "Rat ×([0-9]+)", 2),
        (
            "NPCs: Ogre\n## Ogre\n" + npc("{}", "4d6", "2d6"),
            "too hard",
            "one Ogre of Health ([0-9]+)",
            9,
        ),
        ("NPCs: Ogre\n## Ogre\n" + npc("{}"), "too easy", "one Ogre of Health ([0-9]+)", 1),
        (
            "Chase: the party flees from Ghoul x2, distance {}",
            "too hard",
            "the chasers at distance ([0-9])",
            2,
        ),
        (
            "Race: the party at distance {} against Rat at distance 2, Luck TN 4",
            "too hard",
            "the party at distance ([0-9])",
            6,
        ),
    ],
    ids=range(6),
)
def test_the_mend_that_it_advises_gives_the_chance_that_it_says(scene, verdict, pattern, written):
    (advice,) = forecast(at_scene(scene.format(written)))["advice"]
    figure, percent = re.search(
        rf"is {verdict}\. With {pattern}, it would be ([0-9.]+)%", advice
    ).groups()
    mended = forecast(at_scene(scene.format(figure)))
    (trial,) = mended["scenes"] + mended["challenges"]
    assert (trial["chance"], trial["verdict"]) == (
        pytest.approx(float(percent) / 100, abs=0.001),
        None,
    )


def test_chases_and_races_have_the_odds_of_their_pools():
    terminal = at_scene(
        "Chase: Ghoul flees\n\nChase: the party flees from Ghoul\n\nRace: against Rat at distance 4, Luck TN 4"
    )
    caught, fled, won = (trial["chance"] for trial in forecast(terminal)["challenges"])
    assert caught == pytest.approx(terminal.json("odds chase --target 2d6 1d6@3 3d6@3")["chance"])
    assert fled == pytest.approx(
        1 - terminal.json("odds chase --target 1d6 --target 3d6 2d6@3")["chance"]
    )
    assert won == pytest.approx(
        1 - terminal.json("odds race 1d6@6 2d6@6 1d6@4 --tn 4")["chances"][2]
    )


def test_each_racer_is_counted_with_their_best_characteristic():
    terminal = at_scene("Race: against Rat at distance 4, Agility or Vigor TN 4")
    (race,) = forecast(terminal)["challenges"]
    lost = terminal.json("odds race 3d6@6 3d6@6 1d6@4 --tn 4")["chances"][2]
    assert race["chance"] == pytest.approx(1 - lost)


def test_a_forecast_changes_nothing_even_in_the_middle_of_a_fight():
    terminal = at_scene("NPCs: Ghoul\n\nChase: Rat flees")
    before = forecast(terminal)
    terminal("encounter start --dice 1,2,3")
    state = terminal.table.state
    assert (forecast(terminal), terminal.table.state) == (before, state)


def test_what_cannot_be_forecast_is_said():
    assert "no fight or challenge" in at_scene("NPCs: Rat (ally)")("adventure forecast")
    assert "no character 'Dog'" in at_scene("Chase: Dog flees")("adventure forecast")
    assert "The yard has more" in at_scene("NPCs: Rat x99").refused("adventure forecast")
    assert "nobody is standing" in started(
        f"# T\n## S\nx\n## Marl\n{HEARTS}\n\n{LINKS}", "wound Marl 3"
    ).refused("adventure forecast")
