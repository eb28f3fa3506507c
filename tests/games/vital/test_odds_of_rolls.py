import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as some

from sixes import odds
from sixes.games.vital.odds import exploding
from sixes.games.vital.pool import Pool, meets

pools = some.builds(Pool, some.integers(1, 6), some.integers(-9, 9))


PRINTED_TNS = {
    2: "83 97 99 99 99", 3: "66 88 96 98 99", 4: "50 75 87 93 96", 5: "33 55 70 80 86",
    6: "16 30 42 51 59", 7: "16 30 42 51 59", 8: "13 25 36 45 52", 9: "11 20 29 37 44",
    10: "8 15 22 29 35", 16: "1 2 4 5 6", 22: "<1 <1 <1 <1 1",
}  # fmt: skip


PRINTED_OPPOSED = [
    "42 60 69 74 78",
    "27 42 52 60 65",
    "20 33 42 50 55",
    "15 27 36 43 48",
    "13 23 31 38 43",
]


def test_the_books_tn_table():
    rows = {row[0]: " ".join(row[1:]) for row in odds.table(tn="2-22").picture.rows}
    assert {tn: rows[f"TN {tn}"] for tn in PRINTED_TNS} == PRINTED_TNS


def test_the_books_opposed_table_but_for_two_cells_that_it_prints_high():
    rows = [row[1:] for row in odds.table(vs="1-5").picture.rows]
    differing = {
        (actor + 1, target + 1): cell
        for target, row in enumerate(rows)
        for actor, cell in enumerate(row)
        if cell != PRINTED_OPPOSED[target].split()[actor]
    }
    assert differing == {(4, 2): "59", (4, 5): "37"}


def in_icepool(pool):
    return icepool.d6.explode(depth=22).highest(pool.dice).map(pool.result)


@given(pools, some.integers(0, 30))
def test_a_tn_agrees_with_icepool(pool, tn):
    assert odds.roll(str(pool), tn=tn).exact == in_icepool(pool).probability(">=", tn)
    assert pool.needs(tn) == next(die for die in range(1, 99) if meets(pool.result(die), tn))


@given(pools, pools, some.integers(0, 12))
def test_an_opposed_roll_agrees_with_icepool(actor, target, tn):
    acting, reacting = in_icepool(actor), in_icepool(target)
    lands = float((acting.map(lambda result: result * (result >= tn)) > reacting).mean())
    assert odds.roll(str(actor), vs=str(target), tn=tn).chance == pytest.approx(lands, abs=1e-14)
    assert exploding.beats(actor, target) == pytest.approx(
        float((acting > reacting).mean()), abs=1e-14
    )


@pytest.mark.parametrize(
    ("actor", "target"),
    [(Pool(100, -300), Pool(3, 5)), (Pool(7, -200), Pool(9, -200)), (Pool(100), Pool(100))],
)
def test_floats_keep_their_digits_at_long_odds(actor, target):
    assert exploding.beats(actor, target) == pytest.approx(
        exploding.beats_exactly(actor, target), rel=1e-12, abs=0
    )


def test_a_fraction_is_in_lowest_terms_or_null_when_too_long():
    assert odds.roll("1d6", vs="1d6").facts()["exact"] == "3/7"
    assert odds.roll("60d6", vs="60d6").facts()["exact"] is None
