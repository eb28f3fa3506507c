import pytest

from sixes.dice import Dice
from sixes.games.vital.rules.auto import MOST_ROUNDS

from playing_out import agree, count, played_out

RATS = "add 'Rat: VCs 1d6, Attack 3d6, Damage 2d6, Defense 1d6, Health 2' --count 2 --stage open"


def seeded(terminal):
    terminal.session.dice = Dice.seeded(1)
    return terminal


def test_it_stops_for_a_player_and_goes_on_when_they_have_answered(vital):
    ann = seeded(vital).seat("Ann", "Jo")
    vital(RATS, "combat start Jo Rats --dice 1,6,5", "auto")
    assert [prompt[:16] for prompt in vital.prompts] == ["Jo rolls Defense"]
    assert "Rat 2 attacks Jo" in ann("answer", dice="30,1,1")
    ann("answer", dice="30,1,1")
    assert vital.json("show")["move"] == "Jo's turn."
    vital("auto --stop")
    assert "attacks" not in ann("next")


def test_it_plays_a_pc_who_is_away_and_is_undone_as_one_action(vital):
    seeded(vital)("combat start Jo Reis Ghoul --dice 6,1,5", "away Jo")
    before = vital.game
    told = vital("auto --tactics focus")
    assert ("Jo attacks Ghoul" in told, "Reis attacks" in told) == (True, False)
    vital("undo")
    assert vital.game == before


def test_everyone_is_played_for_one_round_unless_it_is_to_the_end(vital):
    seeded(vital)("revise Ghoul 'Health 50'", "combat start Jo Ghoul", "auto --all")
    assert (vital.game.scene.round, vital.game.scene.current) == (1, None)


def test_a_fight_that_nobody_can_win_stops(vital):
    wall = "VCs 1d6, Attack 1d6, Damage 1d6, Defense 1d6+900, Health 1"
    seeded(vital)(f"add 'North: {wall}'", f"add 'South: {wall}'")
    vital("combat start North --ally South --only")
    assert f"After {MOST_ROUNDS} rounds nobody has won" in vital("auto --all --to-end")
    vital(f"add 'East: {wall}' --count 60", "scene join Easts")
    assert "as much of the fight as one action holds" in vital("auto --all --to-end")


@pytest.mark.parametrize(
    ("tactics", "setup"),
    [
        ("focus", ["possession give Rats Hide --armor medium", "rules ties attacker"]),
        ("spread", ["condition Rats frenzied --bonus 1 --modifier 1", "heart Jo vigor"]),
        (
            "spread",
            [
                "possession give Rats Hide --armor heavy",
                "possession give Jo Revolver --ignores-armor",
            ],
        ),
    ],
)
def test_fights_that_it_plays_agree_with_the_forecast(vital, tactics, setup):
    vital(RATS, *setup, "combat start Jo Reis Rats --dice 3,2,4,1")
    moves = iter([("auto", {"all": True, "to_end": True, "tactics": tactics}), None] * 400)
    forecast, endings = (
        vital.json(f"forecast --tactics {tactics}"),
        played_out(vital, lambda game: next(moves)),
    )
    lengths = [1 + count(told, "Round") for _, told in endings]
    agree(forecast, forecast["chance"], [game.scene is None for game, _ in endings], lengths)


def test_answering_for_everyone_once_does_not_reach_the_turns_that_follow(vital):
    seeded(vital).seat("Ann", "Jo")
    vital(RATS, "combat start Jo Rats --dice 1,6,5", "auto", "answer --all --dice 30,1,1")
    assert [prompt[:16] for prompt in vital.prompts] == ["Jo rolls Defense"]
