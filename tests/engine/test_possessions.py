import pytest

from sixes.engine.printed import read_printed
from sixes.refusal import Forbidden


def held(terminal, who):
    things = (
        terminal.json("show")["stash"] if who == "stash" else terminal.sheet(who)["possessions"]
    )
    return {thing["name"]: thing["count"] for thing in things}


@pytest.mark.parametrize(
    ("text", "name", "count", "notes"),
    [
        ("40 silver", "silver", 40, []),
        ("1,250 gold pieces", "gold pieces", 1250, []),
        ("Knife x6 (1d6 melee damage)", "Knife", 6, ["1d6 melee damage"]),
        ("Knife (sharp; old) ×2", "Knife", 2, ["sharp", "old"]),
        ("3x Torch", "Torch", 3, []),
        ("10 foot pole", "10 foot pole", None, []),
        ("Arrows (20)", "Arrows", 20, []),
        ("Coins (1,200, old)", "Coins", 1200, ["old"]),
        ("Box 2", "Box 2", None, []),
    ],
)
def test_a_possession_as_it_is_printed(text, name, count, notes):
    assert read_printed(text) == (name, count, notes)


@pytest.mark.parametrize(("system", "who"), [("vital", "Jo"), ("vangogh", "Knight")])
def test_money_is_counted_split_stashed_and_spent(system, who, request):
    game = request.getfixturevalue(system)
    game(f"possession give {who} '250 gold'", f"possession give {who} gold --count 50")
    assert "puts gold ×120 in the stash" in game(f"possession pass {who} stash gold --count 120")
    game(f"possession drop {who} gold --count 30")
    assert (held(game, who)["gold"], held(game, "stash")) == (150, {"gold": 120})
    assert "has 150, and not 151" in game.refused(f"possession drop {who} gold --count 151")
    assert "has 120" in game.refused(f"possession pass stash {who} gold --count 121")
    game(f"possession pass stash {who} gold")
    assert (held(game, who)["gold"], held(game, "stash")) == (270, {})


def test_what_is_handed_over_keeps_its_effects_and_never_merges_with_another_kind(vital):
    vital("possession give Reis 'Tonic x3 (heals all, free action)'", "wound Gregor 2")
    vital("possession pass Reis Gregor tonic --count 1", "possession use Gregor tonic")
    assert (vital.sheet("Gregor")["vp"], held(vital, "Reis")["Tonic"]) == (3, 2)
    vital("possession give Jo Tonic")
    assert "another kind" in vital.refused("possession pass Reis Jo tonic")


def test_players_count_their_own_and_the_gm_sets_effects(vital):
    ann = vital.seat("Ann", "Jo")
    assert ann("possession give", who="Jo", name="Rope x2 (50 feet)") == "Jo has Rope ×2 (50 feet)."
    for command, values in [
        ("possession give", {"who": "Jo", "name": "Axe (3d6 damage)"}),
        ("possession give", {"who": "Jo", "name": "Axe", "damage": "3d6"}),
        ("possession give", {"who": "Reis", "name": "Rope"}),
        ("possession pass", {"who": "Reis", "to": "Jo", "name": "Knife"}),
    ]:
        with pytest.raises(Forbidden):
            ann(command, **values)


def test_whoever_is_away_is_left_out_and_holds_nobody_up(vital):
    vital.seat("Ann", "Jo")
    vital("away Jo")
    assert "safe" in vital("attack Ghoul Jo --dice '2,1,1 / 5,1,1'")
    assert [pc["name"] for pc in vital.json("forecast")["down"]] == ["Gregor", "Reis"]
    assert "Jo" not in vital("combat start --dice 1,2,3")
    assert vital("away party --back").startswith("Jo is back.")


def test_a_plural_is_more_of_the_same(vital):
    vital("possession give Reis torch", "possession give Reis '3 torches'")
    held = vital.sheet("Reis")["possessions"]
    assert [(one["name"], one["count"]) for one in held if "torch" in one["name"]] == [("torch", 4)]
