import pytest

from sixes.refusal import Forbidden, Illegal, Refusal
from sixes.story import plain
from sixes.table import access

from terminal import SHEETS, Terminal

WIGHT = "Wight: VCs 7d6, Attack 2d6+17, Damage 1d6+13, Defense 1d6+19, Health 23"


@pytest.fixture
def ann(vital):
    return vital.seat("Ann", "Jo")


@pytest.fixture
def bo(vital):
    return vital.seat("Bo", "Reis")


def test_an_attack_waits_for_a_players_defense_then_asks_for_the_heart(vital, ann):
    vital("attack Ghoul Jo --dice 5,1,1")
    assert vital.prompts == ["Jo rolls Defense against TN 5 to stop Ghoul"]
    assert "wait for a player" in vital.refused("answer")
    vital("seat rolls real")
    ann("answer", dice="1,1,1")
    vital("answer --dice 4")
    ann("answer", choice="spirit")
    assert vital.sheet("Jo")["hearts"] == ["technique", "agility"]


def test_the_terminal_answers_for_a_player_given_their_dice_or_all(vital, ann):
    vital("attack Ghoul Jo --dice '5,1,1 / 5,1,1'", "attack Ghoul Jo --all --seed 1")
    assert vital.prompts == []


def test_a_seat_can_let_its_reactions_roll(vital, ann):
    ann("seat rolls", rolls="auto")
    assert "Jo defends" in vital("attack Ghoul Jo --seed 1")


def test_a_players_dice_never_stand_in_for_anothers_roll(vital, ann):
    vital("seat rolls real")
    with pytest.raises(Forbidden, match="one roll"):
        ann("attack", who="Jo", targets="Ghoul", dice="5,5,5,5 / 1")


@pytest.mark.parametrize(
    ("command", "values"),
    [
        ("check", {"who": "Reis", "trait": "luck"}),
        ("check", {"who": "Jo", "trait": "luck", "modifier": 5}),
        ("attack", {"who": "party", "targets": "Ghoul"}),
        ("attack", {"who": "Jo", "targets": ["Ghoul", "Reis"]}),
        ("rename", {"who": "Reis", "name": "Fool"}),
        ("wound", {"who": "Ghoul"}),
        ("attack", {"who": "Jo", "targets": "Reis", "audience": "gm"}),
        ("attack", {"who": "Jo", "targets": "Ghoul", "free": True}),
        ("heal", {"who": "Jo"}),
        ("undo", {}),
        ("seat claim", {"who": "Reis"}),
        ("add", {"sheet": WIGHT}),
    ],
)
def test_a_player_acts_only_for_their_own(ann, bo, command, values):
    with pytest.raises(Forbidden):
        ann(command, **values)


def test_a_player_answers_only_their_own_prompts(vital, ann, bo):
    vital("request Reis luck")
    with pytest.raises(Illegal, match="not yours"):
        ann("answer", prompt=vital.game.prompts[0].id)
    assert [bool(question.options) for question in (*ann.view.questions, *bo.view.questions)] == [
        False,
        True,
    ]


def test_a_player_ends_only_their_own_turn(vital, ann):
    vital("combat start --dice 6,5,4,3")
    with pytest.raises(Illegal, match="not your turn"):
        ann("next")
    assert "Jo waits" in (vital("next") and ann("wait"))


def test_a_player_holds_the_character_that_they_add(vital, ann):
    ann("add", sheet=(SHEETS / "gregor.toml").read_text())
    assert vital.sheet("Gregor 2")["player"] == "Ann"


def test_an_npc_off_stage_is_unknown_even_to_suggestions(vital, ann):
    vital(f"add '{WIGHT}'", "check Wight luck --seed 1", "condition Wight cold")
    assert "Wight" not in ann.everything()
    with pytest.raises(Refusal) as refusal:
        ann("attack", who="Jo", targets="Wighd")
    assert "Wight" not in str(refusal.value)


def test_taking_an_off_stage_npcs_name_gives_nothing_away(vital, ann):
    vital(f"add '{WIGHT}'")
    assert ann("rename", who="Jo", name="Wight") == "Jo is now called Wight."


def test_a_masked_npc_shows_its_name_and_outcomes_alone(vital, ann):
    vital(
        f"add '{WIGHT}'",
        "note Wight MARKER",
        "condition Wight MARKER",
        "attack Wight Jo --dice 5,1",
    )
    assert ann.view.questions[0].options[0].against is None
    vital(
        "answer Jo --dice '1,1,1 / 1'",
        "attack Jo Wight --modifier 30 --dice '5,1,1 / 2 / 6+6+6+6+2' --all",
    )
    assert "Wight defends: hit" in ann.log
    assert "Wight loses 1 VP." in ann.log
    seen = ann.everything()
    assert not [
        secret
        for secret in ("MARKER", "7d6", "+17", "+13", "+19", "TN 22", "TN 24", "=23")
        if secret in seen
    ]


def test_a_private_roll_reaches_its_player_alone(vital, ann, bo):
    vital("request Jo Reis luck --audience private --dice '6+6+1 / 6+6+2'")
    assert ("→ 13" in ann.log, "→ 14" in ann.log, "→ 13" in bo.log, "→ 14" in bo.log) == (
        True,
        False,
        False,
        True,
    )


def test_a_blind_roll_and_its_undo_never_reach_its_roller(vital, ann):
    before = ann.log
    vital("request Jo luck --audience gm")
    assert ann("answer", dice="6+6+1") == ""
    vital("undo")
    assert ann.log == before


def test_a_hidden_tn_shows_only_its_outcome(vital, ann):
    vital("request Jo luck --tn 917 --hide-tn")
    assert "917" not in ann.everything()
    assert ann("answer", dice="1").endswith("→ 1: failure")
    assert "917" not in ann.everything()


def test_a_masked_targets_chase_tn_stays_hidden(vital, ann):
    vital(f"add '{WIGHT}'", "chase start Wight Jo", "chase roll --dice '917,1,1,1,1,1,1 / 1,1'")
    assert "917" not in ann.everything()
    assert plain(ann.view.whose_move()[0]).startswith("Wight's turn")


def test_a_masked_npcs_passive_attributes_stay_hidden(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    vangogh("add 'Ghost: Haunting 4D, Defense 917, Toughness 918' --stage masked")
    assert ann("attack", who="Knight", targets="Ghost", dice="6,6,6").endswith(
        "6 successes: failure"
    )
    with pytest.raises(Illegal) as refusal:
        ann("attack", who="Knight", targets="Ghost", defense="x")
    assert not [
        s for s in ("917", "918", "Haunting", "Toughness") if s in str(refusal.value) + ann.log
    ]
    assert ann.view.character("Ghost").passive == {}


def test_what_follows_from_a_private_roll_reaches_its_player_and_no_other(vital, ann, bo):
    vital(
        "request Reis luck --audience private",
        "attack Jo Ghoul --audience private --ask --dice 5,1,1,1",
    )
    vital("answer --dice '1 / 917'")
    assert ("917" in ann.log, "917" in bo.log) == (True, False)


def test_a_name_that_is_off_stage_drops_out_of_a_list(vital, ann):
    vital(f"add '{WIGHT}'", "request Jo Wight Reis luck")
    assert ann.log.endswith("The GM asks Jo and Reis for Luck.")


def test_nobody_strikes_from_outside_the_scene(vital, ann):
    vital("chase start Ghoul Jo Reis", "scene distance Jo 6")
    with pytest.raises(Illegal, match="not in the scene"):
        ann("attack", who="Jo", targets="Ghoul")


def test_a_wager_that_was_set_ahead_shows_and_can_be_lowered(vangogh):
    ann = vangogh.seat("Ann", "Knight")
    vangogh("detailed pirate1 repair 1 might 1 --then-who Knight --then-wager 3 --dice 3,1")
    assert "(Wager 3)" in vangogh.prompts[0]
    assert ann("answer", wager=0, dice="3,1").endswith("success")


def test_a_seat_that_could_not_be_stored_is_not_remembered(vital, monkeypatch):
    table = vital.table
    monkeypatch.setattr(
        table.store.keys, "add_pass", lambda *pass_: table.store.database.run("FAIL")
    )
    with pytest.raises(Refusal):
        access.sit(table.store, table.game, "web:x", "Ann")
    assert list(table.refresh().seats) == [0]


def test_a_whisper_needs_one_hearer_and_a_player_has_only_the_gm():
    terminal = Terminal()
    terminal("sample vital", "seat add Ann", "seat add Bo", "say Psst. --to ann")
    table = terminal.table
    ann, bo = list(table.state.seats)[1:]
    assert [len(table.recent(1, seat)[0].lines[0]) for seat in (ann, bo)] == [2, 1]
    assert "Choose one of the two" in terminal.refused("say Psst. --to Ann --secret")
    with pytest.raises(Forbidden, match="only to the GM"):
        table.act(table.commands["say"].read({"text": "Psst.", "to": "Bo"}), ann)
