import pytest

from sixes import odds


def test_a_tie_can_go_to_the_attacker(vital):
    vital("rules ties attacker")
    assert "hit" in vital("attack Jo Ghoul --dice '4,1,1,1 / 4 / 1'")
    assert "the effect lands" in vital("oppose Ghoul vigor Reis vigor --dice '4,1 / 4'")
    assert "safe" in vital("hazard Ghoul 1d6 --tn 4 --dice 4")
    vital("rules ties defender")
    assert "safe" in vital("attack Jo Ghoul --dice '4,1,1,1 / 4'")


def test_every_chance_follows_the_rule_for_ties(vital):
    vital("rules ties attacker")
    defense_wins = odds.roll("1d6", vs="4d6").chance
    assert vital.json("attack Jo Ghoul --odds")["chance"] == pytest.approx(1 - defense_wins)
    reaction_wins = odds.roll("2d6", vs="1d6").chance
    opposed = vital.json("oppose Reis vigor Ghoul vigor --odds")
    assert opposed["chance"] == pytest.approx(1 - reaction_wins)
