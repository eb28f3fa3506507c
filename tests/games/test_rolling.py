import pytest

from sixes import Refusal, roll
from sixes.games.notation import read_pool


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("3d6-2", "3d6-2"),
        (" 3 D6 − 2 ", "3d6-2"),
        ("3d6–2", "3d6-2"),
        ("d6", "1d6"),
        ("2d6+0", "2d6"),
        ("5d", "5D"),
        ("3D + 2D", "5D"),
        ("100d6+1000", "100d6+1000"),
    ],
)
def test_notation(text, pool):
    assert str(read_pool(text)[1]) == pool


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d20", "six-sided"),
        ("2d6+1d6", "never adds"),
        ("3D+2", "adds dice"),
        ("3d6 2", "not a pool"),
        ("1 0d6", "not a pool"),
        ("", "not a pool"),
        ("0d6", "1 to 100"),
        ("101D", "1 to 100"),
        ("d6+1001", "1,000"),
        ("9" * 9999 + "d6", "limit"),
    ],
)
def test_what_is_no_pool(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pool(text)


def test_the_books_two_dice():
    assert roll("2d6", dice="4,6+3").result == 9


def test_a_typed_die_may_stop_at_six():
    assert roll("2d6", dice="6,2").result == 6


def test_the_books_penalty():
    assert str(roll("3d6-2", dice="2,5,1")) == "3d6-2: 2 [5] 1 (real dice) -2 → 3"


def test_no_result_is_below_zero():
    assert roll("1d6-3", dice="1").result == 0


@pytest.mark.parametrize(("tn", "success"), [(4, True), (5, False), (None, None)])
def test_meeting_the_tn_succeeds(tn, success):
    assert roll("1d6", tn=tn, dice="4").success is success


def test_successes_of_each_face():
    assert [roll("1D", dice=str(face)).successes for face in range(1, 7)] == [0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("dice", "success", "advantage"),
    [("1,1,1", False, 0), ("3,1,1", True, 0), ("3,3,1", True, 1), ("6,6,3", True, 1)],
)
def test_any_margin_earns_one_advantage(dice, success, advantage):
    rolled = roll("3D", difficulty=1, dice=dice)
    assert (rolled.success, rolled.advantage) == (success, advantage)


@pytest.mark.parametrize(
    ("dice", "success", "advantage"),
    [
        ("3,1,1", False, 0),
        ("3,3,1", False, 0),
        ("3,3,3", True, 2),
        ("6,3,3", True, 3),
        ("6,6,6", True, 3),
    ],
)
def test_the_books_wager(dice, success, advantage):
    rolled = roll("3D", difficulty=1, wager=2, dice=dice)
    assert (rolled.success, rolled.advantage) == (success, advantage)


def test_the_books_free_wager():
    rolled = roll("3D", difficulty=1, free_wagers=1, dice="3,4,5")
    assert str(rolled).endswith("success, 2 Advantage (1 Free Wager used)")


def test_free_wagers_stack_with_a_wager_and_risk_nothing():
    assert roll("3D", difficulty=1, wager=1, free_wagers=2, dice="6,6,6").advantage == 4
    assert roll("3D", difficulty=1, free_wagers=5, dice="3,1,1").success


def test_the_books_eight_dice():
    rolled = roll("8D", difficulty=2, dice="6,6,6,3,1,1")
    assert (rolled.stakes.free_wagers, rolled.advantage) == (2, 3)


def test_another_cap_or_none():
    assert len(roll("8D", cap=3).dice) == 3
    assert len(roll("8D", cap="None").dice) == 8


@pytest.mark.parametrize(
    ("pool", "options", "cause"),
    [
        ("3d6", {"wager": 0}, "VitalRPG pool"),
        ("3d6", {"cap": "none"}, "VitalRPG pool"),
        ("3D", {"tn": 4}, "Van Gogh pool"),
        ("3D", {"wager": 1}, "has none"),
        ("3D", {"difficulty": -1}, "0 to 1,000"),
        ("3d6", {"tn": 1001}, "0 to 1,000"),
        ("3D", {"cap": 0}, "1 to 100"),
        ("2D", {"dice": "7,1"}, "do not explode"),
        ("8D", {"dice": "1,2,3,4,5,6,1,2"}, "Die Cap of 6, takes 6 dice"),
        ("1d6", {"dice": "1/2"}, "No roll was made"),
    ],
)
def test_refusals(pool, options, cause):
    with pytest.raises(Refusal, match=cause):
        roll(pool, **options)
