"""A newer text never costs play."""

import pytest

from sixes import Refusal
from sixes.adventure.folders import Manuscript
from sixes.table import adventures
from sixes.table.table import Table

from adventuring import ADVENTURES, FERRY, HEARTS, MILL, files_of, picture, started, write
from terminal import Terminal


@pytest.fixture
def mill():
    """In the second scene, with all of it on stage, shown and taken."""
    write(picture(), "dot.webp")
    opening = "adventure go", "adventure show", "adventure go", "adventure show"
    return started(MILL, *opening, "adventure do 2", "adventure do 3", "wound Marl", "wound Wheel")


def edit(terminal, *changes, text=MILL):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return terminal(f"adventure load {write(text)}")


def held(terminal, who):
    return {p.name: p.held for p in terminal.table.view().character(who).possessions}


def test_the_same_text_again_changes_nothing(mill):
    before = mill.game, files_of(mill)
    assert "The Idle Mill is updated." in edit(mill)
    assert (mill.game, files_of(mill)) == before


def test_a_new_scene_and_new_notes_leave_the_wounds_and_the_place(mill):
    before = mill.game
    edit(mill, "## The millrace", "## The lane\n\nMud.\n\n## The millrace", "deeds", "will")
    assert (mill.game.characters, mill.game.stash) == (before.characters, before.stash)
    assert [line[:5] for line in mill("adventure").splitlines()[-3:]] == ["   1 ", "✓  2 ", "▶  3 "]


def test_what_was_done_stays_done_when_it_is_reworded(mill):
    edit(
        mill,
        "The grinding floor",
        "The stones",
        "in the air",
        "in the cold air",
        "40 silver",
        "50 silver",
    )
    assert mill.game.bookmark.scene == "The stones"
    assert "Every passage" in mill.refused("adventure show")
    assert "done already" in mill.refused("adventure do 3")


def test_a_passage_that_is_put_before_a_shown_one_is_shown_next(mill):
    edit(mill, "> Flour", "> A door bangs.\n\n> Flour")
    assert mill("adventure show") == "A door bangs.\n"


def test_a_button_from_before_an_edit_does_its_own_cue_or_nothing(mill):
    roll, _, loot = mill.table.book().adventure.scenes[1].cues
    edit(mill, "A group Intelligence TN5 roll finds the deeds.", "")
    assert mill(f"adventure do {loot.mark} --again").startswith("The stash has")
    assert "is not the number of one" in mill.refused(f"adventure do {roll.mark}")


def test_the_table_stays_at_a_scene_that_is_taken_out(mill):
    edit(mill, MILL[MILL.index("## The grinding") :], "## The secret loft\n\nHe is here.")
    assert mill("adventure read").strip() == mill.game.bookmark.scene == "The grinding floor"


def test_new_figures_reach_every_copy_and_keep_their_wounds(mill):
    edit(mill, "Attack 2d6", "Attack 4d6", "Health ♥♥♥", "Health ♥♥♥♥♥")
    assert [mill.sheet(f"Mill Rat {n}")["attack"] for n in (1, 2, 3)] == ["4d6"] * 3
    assert (mill.sheet("Wheel Wight")["vp"], mill.sheet("Wheel Wight")["stage"]) == (4, "masked")


def test_a_figure_that_was_revised_in_play_stays_unless_the_text_changes_it(mill):
    mill("heal Wheel", "revise Wheel 'VCs 2d6, Attack 5d6, Damage 1d6, Defense 5d6, Health 3'")
    edit(mill, "Defense 2d6", "Defense 3d6")
    assert [mill.sheet("Wheel")[figure] for figure in ("attack", "defense")] == ["5d6", "3d6"]


def test_figures_that_the_rules_do_not_allow_are_left_and_the_gm_is_told(mill):
    before = mill.sheet("Marl")["attack"]
    assert "Marl keeps the old figures." in mill(f"adventure load {ADVENTURES}/mill-revised.md")
    assert (mill.sheet("Marl")["attack"], mill.sheet("Marl")["vp"]) == (before, 2)
    assert "old figures" not in mill("log --players")


def test_possessions_change_by_as_much_as_the_text_has(mill):
    mill("possession drop Marl Knife --count 3", "possession give Marl Rope")
    edit(mill, "Knife x4", "Knife x6", "Maul (2d6", "Club (1d6")
    assert held(mill, "Marl") == {"Knife": 3, "Rope": 1, "Club": 1}
    mill("possession drop Marl Club")
    edit(mill, "Knife x4", "Knife x2", "Maul (2d6", "Club (2d6")
    assert held(mill, "Marl") == {"Rope": 1}


def test_new_words_reach_a_character_and_the_gms_own_notes_stay(mill):
    mill("note 'Mill Rat 1' Limps.")
    edit(mill, "the wheel.", "the cat.", "a terrier", "a calf")
    rat = mill.sheet("Mill Rat 1")
    assert (rat["description"], rat["notes"]) == (
        "The size of a calf.",
        "It fears the cat. · Limps.",
    )


def test_a_van_gogh_character_keeps_what_play_has_given_it():
    text = FERRY.replace("Sign of", "Drama: 2\nFear: Mud.\nSign of")
    terminal = started(
        text,
        "harm Nell wound",
        "drama set Nell 0",
        "trait Nell Repair 3D",
        "talent Nell Sly 1",
        "passion Nell fear Dawn.",
        "trait Nell Bluff 2D",
    )
    before = terminal.table.view().character("Nell")
    edit(terminal, "Helm 4D", "Helm 5D", text=text)
    after = terminal.table.view().character("Nell")
    changed = {f for f in after.__struct_fields__ if getattr(after, f) != getattr(before, f)}
    assert (changed, after.skills) == ({"skills"}, before.skills | {"Helm": 5})


def test_a_pc_who_was_removed_or_renamed_does_not_come_back_but_a_new_one_joins(mill):
    mill("rename Marl Karl")
    edit(mill, "### Mill Rat", f"### Ada\n\n{HEARTS}\n\n### Mill Rat")
    assert [c.name for c in mill.game.characters.values() if not c.npc] == ["Karl", "Ada"]


def test_beside_a_party_of_the_games_own_the_adventures_pcs_are_away(vital):
    vital(f"adventure load {ADVENTURES}/mill.md")
    assert [c.name for c in vital.game.characters.values() if c.away] == ["Marl"]


def test_a_text_that_is_pasted_again_keeps_the_pictures_that_the_game_has(mill):
    backdrop = mill.table.book().adventure.scenes[0].backdrop
    assert "1 picture and no problems" in mill(
        f"adventure load {write(MILL + 'More.', 'elsewhere/a.md')}"
    )
    assert mill.table.book().adventure.scenes[0].backdrop == backdrop != ""


def test_an_undo_brings_the_earlier_text_back(mill):
    before = mill.game, mill("adventure read")
    edit(mill, "deeds", "will", "Attack 2d6", "Attack 4d6")
    mill("undo")
    assert (mill.game, mill("adventure read")) == before


def test_an_edit_of_a_text_that_has_changed_since_is_refused(mill):
    began = mill.game.bookmark.adventure
    edit(mill, "deeds", "will")
    with adventures.drafted(Manuscript(MILL), table=mill.table) as draft:
        with pytest.raises(Refusal, match="changed elsewhere"):
            adventures.load(mill.table, draft, replaces=began)
        adventures.load(mill.table, draft, replaces=mill.game.bookmark.adventure)
    assert mill.game.bookmark.adventure == began


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FERRY, "Van Gogh's, and not VitalRPG's"),
        (MILL.encode("utf-16"), "not UTF-8"),
        (
            MILL + "\n![](new.png)\n" + "".join(f"## P{n}\n{HEARTS}\n" for n in range(500)),
            "500 characters",
        ),
    ],
    ids=range(3),
)
def test_a_failed_load_changes_nothing(mill, text, cause):
    write(picture("blue"), "new.png")
    before = files_of(mill)
    assert cause in mill.refused(f"adventure load {write(text)}")
    assert files_of(mill) == before


def test_a_failed_start_leaves_no_game(monkeypatch):
    monkeypatch.setattr("sixes.limits.FILES_BYTES", 100)
    terminal = Terminal()
    assert "500 MB" in terminal.attempt(f"adventure start {ADVENTURES}/mill.md")[1]
    assert terminal.session.store.games() == []


@pytest.mark.parametrize("damage", ["UPDATE files SET body = x'00'", "DELETE FROM files"])
def test_a_reading_that_was_not_kept_is_made_again_from_the_text(damage):
    terminal = started(MILL.replace("![](dot.webp)", f"![]({write(picture(), 'a.png')})"))
    table = terminal.table
    with table.store.writing():
        table.store.database.run(f"{damage} WHERE name LIKE '%/%'")
    assert Table(table.store, table.game).book().adventure == table.book().adventure


def test_neither_text_nor_pictures_are_in_the_log_or_the_state(mill):
    stored = [row.body for row in mill.table.store.all_rows(mill.table.game.id)]
    assert [
        word for word in ("loft", "plank", "knocks", "WEBP") if word in f"{stored} {mill.game}"
    ] == []


def party(terminal):
    return [c.name for c in terminal.game.characters.values() if not c.npc]


def test_a_pc_who_is_renamed_in_the_text_is_the_same_one_and_follows_later_edits(mill):
    assert "Marl is now called Karl." in edit(mill, "Marl", "Karl", "Knife x4", "Knife x5")
    assert (party(mill), mill.sheet("Karl")["vp"], held(mill, "Karl")["Knife"]) == (["Karl"], 2, 5)
    edit(mill, "Marl", "Karl", "Knife x4", "Knife x6")
    assert held(mill, "Karl")["Knife"] == 6


def test_a_pc_who_is_unlike_the_one_who_went_is_a_new_one(mill):
    edit(mill, "Marl", "Ada", "A carter with no cart.", "Sells eels.", "Maul", "Pole")
    assert party(mill) == ["Marl", "Ada"]
