"""The story in brief."""

import pytest

from sixes.engine.seat import GM, SCREEN
from sixes.games import GAMES
from sixes.screens.page import Page
from sixes.screens.spotlight import for_a_player
from sixes.story import plain
from sixes.web.story import lines_of

from terminal import Terminal


def told(system, *lines, seat=SCREEN):
    terminal = Terminal(seed=1)
    terminal(f"sample {system}", *lines)
    table = terminal.table
    [action] = table.actions(table.state.latest, table.state.latest)
    return lines_of(action, table.sight(seat.id), table.folder.screens.tell)


@pytest.mark.parametrize(
    ("lines", "gists"),
    [
        (["check Jo luck --dice 5"], ["Jo rolls 5 on Luck."]),
        (["check Jo luck --tn 6 --why 'for a coin' --dice 5"], ["Jo fails at Luck — for a coin"]),
        (["attack Jo ghoul1 --dice '2,1,1,1 / 4'"], ["Jo misses Ghoul 1."]),
        (["attack Jo ghoul1 --dice '5,1,1,1 / 4 / 1'"], ["Jo hits Ghoul 1, but does no harm."]),
        (["attack Jo ghoul1 --dice '5,1,1,1 / 4 / 3'"], ["Jo wounds Ghoul 1."]),
        (
            ["attack Tamsin Ghouls --dice '5,1,1,1 / 4 / 5 / 3,3'"],
            ["Tamsin fells Ghoul 1, and misses Ghoul 2."],
        ),
        (
            [
                "attack Ghouls Jo --ask --dice '5,1,1'",
                "cancel",
                "request Ghouls luck --tn 2",
                "answer --dice '1,1 / 2,2'",
            ],
            [
                "The GM asks Ghoul 1 and Ghoul 2 for Luck against TN 2.",
                "Ghoul 1 fails at Luck.",
                "Ghoul 2 succeeds at Luck.",
            ],
        ),
        (["hazard Jo 1d6 --tn 4 --ask"], ["The hazard threatens Jo."]),
        (
            ["oppose Jo luck ghoul1 luck --dice '3 / 2,1'"],
            ["Jo acts against Ghoul 1 with Luck.", "Ghoul 1 fails to resist."],
        ),
        (["combat start"], ["The combat begins.", "Round 1"]),
        (["race start Jo --tn 2", "race roll --dice 2,1"], ["Round 1", "Jo closes to 5."]),
        (["adventure go crypt", "adventure do 1"], ["Conger ×3 and Wenna appear."]),
        (["add 'Rat: VCs 1d6' --count 12 --stage open"], ["Rat ×12 join the cast."]),
        (
            ["add 'Rat: VCs 1d6' --count 12 --stage open", "condition Rats wet"],
            ["Rat 1 gains the condition: wet (and 11 more)"],
        ),
    ],
)
def test_vitalrpg(lines, gists):
    assert [plain(line.deed.gist) for line in told("vital", *lines)] == gists


@pytest.mark.parametrize(
    ("lines", "gists"),
    [
        (["check Bram notice --dice 6,3"], ["Bram rolls 3 successes on Notice."]),
        (
            ["check Bram notice --difficulty 1 --dice 6,3"],
            ["Bram succeeds at Notice, and wins 1 Advantage."],
        ),
        (["attack Bram bandit1 --dice 1,1"], ["Bram misses Bandit 1."]),
        (
            ["attack Bram bandit1 --dice '3,3 / 1,1,3'"],
            ["Bram hits Bandit 1, but not hard enough."],
        ),
        (["attack Bram bandit1 --dice '3,3 / 6,1,3'"], ["Bram hurts Bandit 1."]),
        (["building Raft --goal 9 --team Bram=repair", "interval --dice 6,3,1"], ["Raft is at 3."]),
        (["building Raft --goal 3 --team Bram=repair", "interval --dice 6,3,1"], ["Raft is won."]),
        (
            ["opposed War Bram=notice Navy=1D", "interval --dice '6,3 / 3'"],
            ["War: Bram 2 and Navy 0."],
        ),
    ],
)
def test_van_gogh(lines, gists):
    assert [plain(line.deed.gist) for line in told("vangogh", *lines)] == gists


def test_a_masked_npcs_dice_are_in_the_gms_deed_alone():
    lines = "stage Sexton --show masked", "attack Sexton Jo --dice '5,1,1 / 1,1,1 / 1,1'"
    [gms], [players] = (told("vital", *lines, seat=seat) for seat in (GM, SCREEN))
    assert [len(throw.dice) for throw in gms.deed.throws] == [3, 3, 2]
    assert [(len(t.dice), t.result, t.terms) for t in players.deed.throws] == [
        (0, "", ""),
        (3, "1", "1 heart · real dice"),
        (0, "", "against TN 4"),
    ]


def test_only_the_lines_that_the_table_does_not_get_are_marked_secret():
    lines = told("vital", "wound Tamsin,Sexton", seat=GM)
    assert [(plain(line.deed.gist).split()[0], line.secret) for line in lines] == [
        ("Tamsin", False),
        ("Sexton", True),
    ]


def test_a_player_with_no_roll_of_their_own_watches_anothers():
    story = told("vital", "check Reis luck --dice 5")
    shown = for_a_player(story, ["Jo"], Page(), GAMES["vital"].screens.help)
    assert (plain(shown.main.gist), shown.main.moves_on) == ("Reis rolls 5 on Luck.", None)
