from collections import Counter

import pytest

from sixes.dice import Dice, TypedDice, faces_of
from sixes.refusal import Refusal


def from_bytes(*blocks):
    blocks = iter(blocks)
    return Dice(lambda count: bytes(next(blocks)))


def test_every_face_has_an_equal_share_of_the_bytes():
    assert Counter(from_bytes(range(252)).plain(252)) == dict.fromkeys(range(1, 7), 42)


def test_a_byte_that_would_favour_low_faces_is_rolled_again():
    assert from_bytes([0, 252], [2, 3]).plain(2) == (3, 4)


def test_each_six_rolls_on_for_its_own_die():
    assert from_bytes([5, 1, 5], [5], [5], [1], [3]).exploding(3) == (20, 2, 10)


def test_a_total_gives_back_its_faces():
    assert [faces_of(total) for total in (4, 6, 9, 12)] == [(4,), (6,), (6, 3), (6, 6)]


def test_a_seed_repeats():
    assert Dice.seeded(7).plain(50) == Dice.seeded(7).plain(50) != Dice.seeded(8).plain(50)


@pytest.mark.parametrize("text", ["4,6+3", "4 9", " 4 , 6 + 3 ", "4;9,"])
def test_typed_dice_as_people_type_them(text):
    assert TypedDice(text).exploding(2) == (4, 9)


def test_a_blank_roll_and_those_left_off_are_rolled():
    dice = TypedDice("1 / / 3", from_bytes([1], [3]))
    assert [dice.plain(1) for _ in range(4)] == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4+2", "only a 6"),
        ("6+7", "1 to 6"),
        ("0", "1 to 6"),
        ("x", "not a die"),
        ("6+", "not a die"),
        ("-1", "not a die"),
        ("9999", "1,000"),
    ],
)
def test_what_is_no_die(text, cause):
    with pytest.raises(Refusal, match=cause):
        TypedDice(text)
