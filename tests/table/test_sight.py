"""What each kind of secret hides. tests/test_secrecy.py holds them all to one property."""

import pytest

from sixes import Refusal
from sixes.engine.game import Event, minds_masks
from sixes.games.vangogh import offers
from sixes.story import Faces, Who, plain
from sixes.table.dice_record import DiceRecord
from sixes.table.sight import PUBLIC


@pytest.fixture
def ann(vital):
    return vital.seat("Ann", "Jo")


@pytest.fixture
def masked(vital):
    vital("stage Ghoul --show masked")
    return vital


def heard(terminal, *lines):
    """The last chapter of the players' log."""
    terminal(*lines)
    return terminal.json("log --players --last 1")["entries"][0]["text"]


def test_an_event_that_says_nothing_of_masks_shows_nothing_of_a_masked_npc():
    class Careful(Event, frozen=True):
        who: Who

        @minds_masks
        def tell(self):
            return [(self.who, " stirs", *self.who.veil(" 3 times"))]

    class Careless(Careful, frozen=True):
        def tell(self):
            return [(f"{self.who.name} has 3 VPs",)]

    def told(kind, stage):
        return list(map(plain, PUBLIC.lines([kind(Who(1, "Wight", stage, True))])))

    assert [told(Careless, stage) for stage in ("open", "masked", "off")] == [
        ["Wight has 3 VPs"],
        [],
        [],
    ]
    assert told(Careful, "masked") == ["Wight stirs"]


def test_a_masked_npcs_opposed_action_keeps_its_tn(masked):
    told = heard(masked, "oppose Ghoul vigor Jo luck --dice '5,1 / 2'")
    assert told[1] == "Jo reacts with Luck 1d6: [2] (real dice) → 2: the effect lands"


def test_an_opposed_action_can_hide_its_tn(vital):
    assert "TN" not in heard(vital, "oppose Jo luck Reis luck --tn 4 --hide-tn --dice 3")[0]


def test_which_dice_wound_a_masked_target_does_not_show(masked):
    masked("damage Ghoul 2d6 --dice 2,3")
    [faces] = (part for part in masked.table.recent(1, -1)[0].lines[0] if isinstance(part, Faces))
    assert str(faces) == "2 3"


def test_a_masked_npcs_roll_for_a_group_keeps_its_result(masked):
    assert heard(masked, "group Jo Ghoul luck --dice '1 / 917,1'")[-1] == (
        "The highest roll is by Ghoul. It stands for the group"
    )


def test_a_secret_attack_sets_a_secret_tn_and_brings_nobody_on_stage(vital, ann):
    vital("stage Ghoul --show off", "attack Ghoul Jo --audience gm --dice 917,1,1")
    assert ("917" in ann.everything(), vital.sheet("Ghoul")["stage"]) == (False, "off")


def test_a_secret_round_of_a_chase_stays_secret_when_it_is_answered_later(vital):
    vital("chase start Ghoul Jo", "chase roll --audience gm --ask", "answer --dice '917,1 / 1,1'")
    assert "917" not in vital("log --players") + vital("show --players --json")


def test_a_private_request_shows_each_player_only_their_own_dice(vital, ann):
    vital("request Jo,Ghoul luck --audience private --all --dice '1 / 917,1'")
    assert ("Jo rolls Luck" in ann.log, "917" in ann.log) == (True, False)


def test_a_private_prompt_is_unknown_to_other_seats(vital, ann):
    vital("request Reis luck --audience private")
    assert (ann.view.questions, vital.json("show --players")["prompts"]) == ([], [])


def test_a_private_roll_stays_with_the_player_who_made_it(vital, ann):
    ann("check", who="Jo", trait="luck", audience="private", dice="917")
    bo = vital.seat("Bo", "Jo")
    assert ("917" in ann.log, "917" in bo.log) == (True, False)


def test_the_dice_record_keeps_secrets_and_credits_whoever_rolled(vital, ann):
    vital(
        "check Jo luck --dice 1", "check Jo luck --dice 2 --audience gm", "damage Jo 1d6 --dice 3"
    )
    vital("stage Ghoul --show masked", "check Ghoul luck --dice 4,4")
    bo = vital.seat("Bo", "Jo")
    record = DiceRecord(vital.table)
    assert record.seen_by(bo.seat) == [("Ann", [1, 0, 0, 0, 0, 0]), ("GM", [0, 0, 1, 0, 0, 0])]
    assert record.seen_by(0) == [("Ann", [1, 1, 0, 0, 0, 0]), ("GM", [0, 0, 1, 2, 0, 0])]


def test_the_dice_record_counts_the_challenge_dice(vangogh):
    vangogh("maintenance Leak --start 9 --challenge 2D", "interval --dice 5,6")
    assert DiceRecord(vangogh.table).seen_by(-1) == [("GM", [0, 0, 0, 0, 1, 1])]


def test_a_renamed_npc_does_not_show_what_its_sheet_was_called(vital):
    vital("stage Ghoul --show off", "rename Ghoul Beggar", "stage Beggar")
    assert "Ghoul" not in repr(vital.table.view(-1).game)


@pytest.mark.parametrize(
    "reveal", ["stage Wight", "attack Jo Wight --seed 1", "combat start Wight --seed 1"]
)
def test_undoing_a_reveal_takes_it_out_of_the_players_log(vital, reveal):
    vital("add 'Wight: VCs 1d6'", reveal)
    undo = vital.table.act(vital.table.commands["undo"]()).entry
    assert "Wight" not in vital("log --players") + repr(vital.table.tell(undo, -1))
    assert "Wight" in vital("redo", "log --players")


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "combat start"),
        (["combat start Jo Ghoul --dice 6,1", "next"], "next"),
        (["combat start Jo Ghoul --dice 6,1"], "scene join Reis"),
        (["group Jo Reis luck --ask"], "answer Jo"),
    ],
)
def test_a_secret_that_the_table_would_show_is_refused(vital, before, line):
    vital("show", *before)
    assert "cannot be secret" in vital.refused(f"{line} --audience gm")


def advantage_seen(terminal, seat):
    return terminal.table.view(seat).character("Knight").advantage


def test_advantage_is_as_secret_as_its_roll_until_it_is_spent(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    earn = "check Knight 1D --difficulty 1 --dice 6 --audience"
    vangogh(f"{earn} gm")
    with pytest.raises(Refusal, match="holds no Advantage"):
        ann("check", who="Knight", trait="might", spend="Knight")
    vangogh(f"{earn} private", f"{earn} public")
    assert [advantage_seen(vangogh, seat) for seat in (0, ann.seat, -1)] == [3, 2, 1]
    assert "(Advantage +2D)" in ann(
        "check", who="Knight", trait="might", spend="Knight", dice="1,1,1,1"
    )
    assert [advantage_seen(vangogh, seat) for seat in (0, ann.seat, -1)] == [1, 0, 0]
    assert "Advantage to 0" not in heard(vangogh, "advantage clear party")[0]


def test_a_detailed_challenge_can_hide_its_difficulties(vangogh):
    told = heard(vangogh, "detailed Knight 1D 1 1D 2 --hide-difficulty --dice '3 / 3'")
    assert (len(told), "difficulty" in " ".join(told)) == (2, False)


def test_a_masked_worker_shows_neither_its_trait_nor_its_shortfall(vangogh):
    vangogh(
        "stage pirate1 --show masked", "building Raft --goal 9 --difficulty 2 --team pirate1=repair"
    )
    assert heard(vangogh, "interval --dice 3,1")[1] == "Pirate 1 rolls for Raft"
    assert "Repair" not in vangogh("log --players") + repr(vangogh.table.view(-1).game.challenges)


def test_an_interval_cannot_be_secret_while_its_tally_shows(vangogh):
    vangogh("maintenance Leak --start 9")
    assert "until the challenge is hidden" in vangogh.refused("interval --audience gm")


def test_a_hidden_challenge_runs_unseen_until_it_is_revealed(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    before = ann.log
    vangogh("maintenance Curse --start 9 --hidden --team Knight=might", "interval")
    assert [plain(question.line) for question in ann.view.questions] == ["Knight rolls Might"]
    with pytest.raises(Refusal, match="No challenge is running"):
        ann("challenge join", challenge="Curse", who="Knight")
    vangogh("answer Knight --dice '1,1 / 6'", "building Rite --wears-down Curse --per-die 5")
    assert (ann.log, ann.view.game.challenges) == (before, {})
    vangogh("challenge reveal Rite")
    assert [(c.name, c.tally) for c in ann.view.game.challenges.values()] == [
        ("Curse", 7),
        ("Rite", 0),
    ]


def test_a_challenge_can_hide_its_difficulty_alone(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    vangogh("building Raft --goal 9 --difficulty 917 --hide-difficulty --team Knight=might")
    vangogh("challenge set Raft --difficulty 918", "interval")
    assert [
        (offer.pool, offer.chance) for offer in offers.answers(ann.view, ann.view.questions[0])
    ] == [("2D", "")]
    assert ("Raft" in ann.log, "917" in ann.everything(), "918" in ann.everything()) == (
        True,
        False,
        False,
    )
    assert "difficulty 918" in heard(vangogh, "cancel", "challenge reveal Raft")[0]
