"""A Building challenge that must be won within some intervals."""

import pytest

from adventuring import at_scene


@pytest.fixture
def raft():
    terminal = at_scene("Building: Raft, Repair, goal 3, within 2 intervals", "vangogh")
    assert "(goal 3, within 2 intervals)" in terminal("adventure do 1 --who Bram")
    return terminal


def test_it_is_lost_when_the_time_has_run_out(raft):
    ann = raft.seat("Ann", "Nell")
    assert "within 2 intervals, 1 left" in raft("interval --dice 1,1,3")
    assert [challenge.within for challenge in ann.view.game.challenges.values()] == [2]
    assert "and time has run out.\nRaft is lost." in raft("interval --dice 1,1,3")
    assert raft.game.challenges == {}


def test_the_last_interval_can_win_it_even_by_a_reroll(raft):
    raft("drama give Bram", "interval --dice 1,1,3", "interval --dice 1,1,3")
    told = raft("drama reroll Bram --dice 1,3,3")
    assert ("Raft is won." in told, "run out" in told) == (True, False)


def test_its_forecast_counts_the_intervals_that_are_left(raft):
    def chance(pool):
        return pytest.approx(raft.json(f"odds {pool} --difficulty 3")["chance"])

    # With no Die Cap in reach, two rolls of three dice add up as one of six.
    raft("cap none")
    assert raft.json("forecast")["chance"] == chance("6D --cap none")
    raft("interval --dice 1,1,1")
    assert raft.json("forecast")["chance"] == chance("3D")
    raft("interval --ask")
    assert raft.json("forecast")["chance"] == chance("3D")


def test_the_command_takes_a_deadline_but_not_for_a_repair(raft):
    assert "within 1 interval)" in raft("building Mast --goal 4 --within 1")
    raft("maintenance Leak --start 5")
    assert "deadline" in raft.refused("building Patch --wears-down Leak --per-die 2 --within 3")
