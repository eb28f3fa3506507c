import io

import pytest

from sixes import Game, Refusal
from sixes.story import plain
from sixes.table.journal import journal
from sixes.table.suggest import scene_names

from adventuring import ADVENTURES, FERRY, MILL, RAT, at_scene, started, with_cast, write
from terminal import Terminal


@pytest.fixture
def mill():
    terminal = Terminal()
    terminal(f"adventure start {ADVENTURES}/mill.md")
    return terminal


def on_stage(terminal):
    return {
        c.name: c.stage for c in terminal.game.characters.values() if c.npc and c.stage != "off"
    }


def test_a_check_lists_what_it_read_and_changes_nothing():
    terminal = Terminal()
    facts = terminal.json(f"adventure check {ADVENTURES}/mill.md")
    race, floor = facts["scenes"]
    assert (facts["game"], facts["problems"], terminal.session.store.games()) == ("vital", [], [])
    assert race["rolls"] == [{"traits": ["agility", "luck"], "against": 4, "group": False}]
    assert floor["loot"] == [{"name": "Tonic", "count": 2}, {"name": "silver", "count": 40}]
    assert [(n["name"], n["count"]) for n in floor["npcs"]] == [("Mill Rat", 3), ("Wheel Wight", 1)]


def test_a_check_gives_each_problem_its_line(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(MILL))
    assert Terminal()("adventure check -").splitlines() == [
        "The Idle Mill (VitalRPG): 2 scenes, 1 PC, 2 NPCs, 0 pictures and 2 problems.",
        "Line 32: The picture 'dot.webp' is missing. Put it beside the adventure.",
        "Line 38: The picture 'dot.webp' is missing. Put it beside the adventure.",
    ]


def test_with_no_stat_line_the_rules_must_be_given():
    terminal = Terminal()
    write("# T\n## Yard\nNotice, difficulty 2")
    assert "--rules" in terminal.attempt("adventure start test.md")[1]
    assert terminal.json("adventure start test.md --rules vangogh")["system"] == "vangogh"


def test_a_game_begins_with_the_party_and_at_no_scene(mill):
    assert [c.name for c in mill.game.characters.values()] == ["Marl"]
    assert "at no scene yet" in mill.refused("adventure show")


@pytest.mark.parametrize(
    "line",
    [
        "adventure go",
        "adventure show",
        "adventure read",
        "adventure forecast",
        "adventure save a.md",
    ],
)
def test_a_game_with_no_adventure_says_how_to_get_one(vital, line):
    assert "adventure load" in vital.refused(line)
    assert "adventure load" in vital("adventure")


def test_the_contents_mark_where_the_table_is_and_has_been(mill):
    assert mill("adventure go", "adventure go", "adventure").splitlines()[-3:] == [
        "",
        "✓  1  The millrace",
        "▶  2  The grinding floor (Mill Rat ×3, Wheel Wight (masked))",
    ]


def test_a_page_numbers_what_can_be_shown_and_done_with_the_partys_chances(mill):
    mill("adventure go", "adventure show", "adventure do 3")
    assert list(filter(None, mill("adventure read").splitlines())) == [
        "The millrace",
        "│ The wheel is still, and the water's high. [shown 1]",
        "The plank is slick: Agility or Luck, TN 4 [do 1, 50%]. A fall costs 1d6 damage, TN 5 [do 2, 56% to escape].",
        "Handout: The miller's note [done 3]",
        "Roll: In the water [do 4]",
        "• A hat.",
        "• A shoe.",
        "│ Something knocks, upstairs. [show 2]",
    ]


def test_a_roll_in_a_table_of_notes_is_ready_too():
    page = at_scene("| Door | Roll |\n|---|---|\n| Oak | Vigor TN 1 |")("adventure read")
    assert "Oak │ Vigor TN 1 [do 1, 100%]" in page


@pytest.mark.parametrize("typed", ["2", "grinding floor", "The grind", "'THE GRINDING FLOOR'"])
def test_a_scene_is_known_by_its_number_or_the_start_of_its_name(mill, typed):
    assert mill(f"adventure go {typed}").startswith("Scene: The grinding floor")
    assert "No scene comes after" in mill.refused("adventure go")


def test_a_scene_that_is_unknown_or_in_doubt_is_refused():
    terminal = started(with_cast("x\n## The yard door\nx"))
    assert "could be The yard or The yard door" in terminal.refused("adventure go ya")
    assert "There is no scene '3'" in terminal.refused("adventure go 3")


def test_after_an_improvised_scene_comes_the_first_that_was_not_visited(mill):
    mill("adventure go", "adventure go The inn --new")
    assert mill("adventure read").strip() == "The inn"
    assert mill("adventure go").startswith("Scene: The grinding floor")


def test_players_get_nothing_until_it_is_shown(mill):
    ann = mill.seat("Ann", "Marl")
    secrets = [
        "Idle",
        "loft",
        "millrace",
        "wheel",
        "plank",
        "note",
        "shoe",
        "knocks",
        "grinding",
        "Rat",
        "Tonic",
    ]

    def known():
        return [word for word in secrets if word in ann.everything().replace("notes=", "")]

    assert known() == ["Idle"]
    mill("adventure read 2", "adventure go", "adventure do 4 --seed 1")
    assert known() == ["Idle", "millrace"]
    mill("adventure show", "adventure do 3")
    assert known() == ["Idle", "millrace", "wheel", "note"]


@pytest.mark.parametrize(
    ("command", "values"),
    [("adventure go", {}), ("adventure show", {"passage": "9"}), ("adventure do", {"cue": "9"})],
)
def test_only_the_gm_runs_the_adventure(mill, command, values):
    with pytest.raises(Refusal, match="Only the GM"):
        mill.seat("Ann", "Marl")(command, **values)


def test_only_the_gm_is_offered_the_names_of_scenes(mill):
    ann, commands = mill.seat("Ann", "Marl"), mill.table.commands
    scene, encounter = (
        commands["adventure go"].fields()["scene"],
        commands["encounter start"].fields()["name"],
    )
    assert scene_names(mill.table, 0, scene) == ["The millrace", "The grinding floor"]
    assert scene_names(mill.table, 0, encounter) == ["The grinding floor"]
    assert scene_names(mill.table, ann.seat, scene) == []


def test_passages_are_shown_in_order_and_repeated_by_number(mill):
    mill("adventure go")
    assert mill("adventure show") == "The wheel is still, and the water's high.\n"
    assert mill("adventure show") == "Something knocks, upstairs.\n"
    assert "Every passage" in mill.refused("adventure show")
    assert "has 2 passages" in mill.refused("adventure show 3")
    assert mill("adventure show 2") == "Something knocks, upstairs.\n"
    assert mill("adventure show --scene 2") == "Flour hangs in the air.\n"


def test_the_journal_holds_what_was_shown_and_not_undone(mill):
    mill("adventure go", "say Hello.", "adventure show", "adventure do 3", "adventure show", "undo")
    assert list(map(plain, journal(mill.table))) == [
        "Scene: The millrace",
        "The wheel is still, and the water's high.",
        "The GM shows [picture: The miller's note]",
    ]


def test_npcs_come_on_as_listed_and_only_once_unless_asked_again():
    terminal = at_scene("NPCs: Rat x2, Ghoul (masked, ally)")
    assert "nobody in particular" in terminal.refused("adventure do 1 --who Marl")
    terminal("adventure do 1")
    assert on_stage(terminal) == {"Rat 1": "open", "Rat 2": "open", "Ghoul": "masked"}
    assert terminal.table.view().character("Ghoul").stance == "ally"
    assert "--again" in terminal.refused("adventure do 1")
    terminal("adventure do 1 --again")
    assert list(on_stage(terminal)) == ["Rat 1", "Rat 2", "Ghoul", "Rat 3", "Rat 4"]


def test_one_step_starts_the_fight_and_copies_share_a_die(mill):
    mill("adventure go")
    assert "lists no NPCs" in mill.refused("encounter start")
    mill("adventure go", "encounter start --dice 3,6,1")
    assert [(mill.game.who(m.id).name, m.initiative) for m in mill.game.turn_order()] == [
        ("Mill Rat 1", 6),
        ("Mill Rat 2", 6),
        ("Mill Rat 3", 6),
        ("Marl", 3),
        ("Wheel Wight", 1),
    ]


def test_a_fight_that_was_won_is_not_started_again_unasked():
    terminal = at_scene("NPCs: Rat")
    terminal("adventure do 1", "wound Rat")
    assert "none is left standing" in terminal.refused("encounter start")


def test_npcs_stay_behind_but_for_allies_and_come_back_with_their_wounds():
    terminal = at_scene("NPCs: Ghoul, Rat (ally)\n## Lane\nx\n## Barn\nNPCs: Ghoul (masked)")
    terminal("adventure do 1", "wound Ghoul", "adventure go --keep")
    assert on_stage(terminal) == {"Ghoul": "open", "Rat": "open"}
    terminal("undo", "adventure go")
    assert on_stage(terminal) == {"Rat": "open"}
    terminal("adventure go", "adventure do 1")
    assert (on_stage(terminal)["Ghoul"], terminal.sheet("Ghoul")["vp"]) == ("masked", 1)


def test_one_who_was_seen_in_the_open_is_not_masked_again():
    terminal = at_scene("NPCs: Ghoul\n## Barn\nNPCs: Ghoul (masked)")
    terminal("adventure do 1", "adventure go", "adventure do 1")
    assert on_stage(terminal) == {"Ghoul": "open"}


def test_a_prepared_encounter_is_a_scene_or_adds_to_the_one_of_its_name():
    terminal = at_scene("NPCs: Rat")
    terminal(f"add 'Cat: {RAT}' --encounter yard", f"add 'Bat: {RAT}' --count 2 --encounter Loft")
    assert terminal("adventure").splitlines()[-2:] == [
        "▶  1  The yard (Rat, Cat (masked))",
        "   2  Loft (Bat ×2 (masked))",
    ]
    terminal("encounter start --no-fight")
    assert on_stage(terminal) == {"Cat": "masked", "Rat": "open"}


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ("NPCs: Dog", "There is no character 'Dog'"),
        ("NPCs: Cat\n## Cat\nVCs 2d6, Attack x", "stat lines cannot be read"),
        ("Chase: Cat flees\n## Cat\nVCs 2d6, Attack x", "There is no character 'Cat'"),
    ],
)
def test_a_cue_for_someone_without_a_sound_stat_line_is_refused(scene, cause):
    assert cause in at_scene(scene).refused("adventure do 1")


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("NPCs: Rat x2, Gohul", "adventure do 1"),
        ("NPCs: Gohul, Rat x2", "encounter start --no-fight"),
        ("NPCs: Gohul\n\nNPCs: Rat x2", "encounter start --no-fight"),
    ],
)
def test_a_mistyped_name_does_not_keep_the_others_off_stage(scene, line):
    terminal = at_scene(scene)
    terminal(line)
    assert on_stage(terminal) == {"Rat 1": "open", "Rat 2": "open"}
    assert len(terminal.json("adventure")["problems"]) == 1


def test_an_encounter_of_nothing_but_typos_is_refused_with_the_nearest_name():
    assert "Did you mean Ghoul?" in at_scene("NPCs: Gohul").refused("encounter start")


def test_loot_goes_to_the_stash_or_to_one_who_is_named():
    terminal = at_scene("Loot: Tonic x2 (heals all), 40 silver")
    assert "everyone sees" in terminal.refused("adventure do 1 --audience gm")
    terminal("adventure do 1")
    assert list(map(str, terminal.game.stash)) == ["Tonic (heals all, 2 uses)", "silver ×40"]
    assert "done already" in terminal.refused("adventure do 1 --who Ada")
    terminal("adventure do 1 --who Ada --again")
    assert [p["name"] for p in terminal.sheet("Ada")["possessions"]] == ["Sling", "Tonic", "silver"]


@pytest.mark.parametrize(
    ("table", "dice", "told"),
    [
        ("Roll: Sky\n" + "".join(f"1. {word}\n" for word in "abcdef"), "5", "Sky [5]: e"),
        ("Roll: Sky\n- 1-2: Rain\n- 3–6: Sun", "2", "Sky [2]: Rain"),
        ("Roll 2d6: Sky\n- 2 to 6: Rain\n- 7-12: Sun", "3,4", "Sky [3] [4]: Sun"),
    ],
    ids=["a list", "ranges", "two dice"],
)
def test_a_table_that_dice_fit_is_rolled_with_them(table, dice, told):
    assert at_scene(table)(f"adventure do 1 --dice {dice}") == f"{told}\n"


def test_any_other_table_gives_each_result_in_time():
    terminal = at_scene("Roll:\n- Rain\n- Sun\n- Fog", seed=1)
    results = {terminal("adventure do 1").strip() for _ in range(20)}
    assert results == {f"A random table: {sky}" for sky in ("Rain", "Sun", "Fog")}


def test_a_program_can_start_an_adventure_and_load_a_newer_text():
    game = Game.start(write(FERRY))
    assert str(game.do("adventure go")) == "Scene: The landing"
    assert game.load_adventure(write(FERRY.replace("goal 5", "goal 101"))) == [
        "Line 44: In Opposed, the goal must be from 1 to 100."
    ]


NUMBERED = "# T\n## Arrival\nx\n## 1. The yard\nx\n## 2) Hall\nx\n## 4. Cellar\nx\n## 9 - Loft\nx\n"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Cellar", "4. Cellar"), ("yard", "1. The yard"), ("ha", "2) Hall"), ("loft", "9 - Loft"),
     ("1.", "1. The yard"), ("3", "2) Hall"), ("4", "4. Cellar"), ("9", "9 - Loft")],
)  # fmt: skip
def test_a_numbered_heading_is_known_by_its_words_or_by_a_number_that_is_in_no_doubt(typed, name):
    assert started(NUMBERED + f"## Rat\n{RAT}").json(f"adventure read {typed}")["name"] == name


def test_a_number_that_is_one_scenes_own_and_anothers_place_is_refused():
    refusal = started(NUMBERED + f"## Rat\n{RAT}").refused("adventure go 2")
    assert "could be '2) Hall', or '1. The yard'" in refusal


def test_an_encounters_number_is_its_place_among_all_the_scenes():
    terminal = at_scene("x\n## Barn\nNPCs: Rat")
    terminal("encounter start 2 --no-fight")
    assert on_stage(terminal) == {"Rat": "open"}


@pytest.mark.parametrize(
    ("system", "npc", "line"),
    [("vital", "Rat", "encounter start --no-fight"), ("vangogh", "Bandit", "encounter start")],
)
def test_npcs_who_are_on_are_neither_offered_nor_brought_on_again(system, npc, line):
    terminal = at_scene(f"NPCs: {npc}", system)
    assert "To bring them on" in terminal("adventure read")
    assert "To bring them on" not in terminal(line, "adventure read")
    assert "on stage already" in terminal.refused(line)


def test_a_blank_line_follows_a_list_and_a_table():
    page = at_scene("- a\n- b\n\n| c |\n|---|\n| d |\n\n> e")("adventure read")
    assert page.splitlines()[2:9] == ["• a", "• b", "", "c", "d", "", "│ e [show 1]"]


def test_a_choice_alone_answers_the_first_prompt_that_offers_it():
    terminal = at_scene("Agility or Luck, TN 4")
    assert "(answer agility or luck)" in terminal("adventure do 1")
    assert terminal("answer luck --dice 5").startswith("Marl rolls Luck")
    assert "no character 'vigor'" in terminal.refused("answer vigor")
    # It begins a name as well as a choice.
    assert terminal("answer a --seed 1").startswith("Ada rolls Agility")


def test_a_choice_alone_leaves_a_players_prompt_to_them():
    terminal = at_scene("Agility or Luck, TN 4", seed=1)
    ann = terminal.seat("Ann", "Marl")
    assert terminal("adventure do 1", "answer luck").startswith("Ada rolls Luck")
    assert ann("answer", who="luck").startswith("Marl rolls Luck")
