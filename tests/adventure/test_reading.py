import pytest

from sixes import Refusal
from sixes.adventure.parts import Listed, Span, text_of

from adventuring import FERRY, HEARTS, LINKS, MILL, RAT, cues, draft, problems, with_cast


def scene(text):
    return draft(with_cast(text)).adventure.scenes[0]


def notes(blocks):
    return [(block.kind, *map(text_of, block.lines)) for block in blocks]


def cast(text):
    return [(c.name, c.npc, c.description, c.notes) for c in draft(text).adventure.characters]


def test_the_first_heading_is_the_title_and_the_text_below_it_the_introduction():
    read = draft(MILL)
    assert (read.game.key, read.adventure.title, read.problems()) == ("vital", "The Idle Mill", [])
    assert notes(read.adventure.introduction) == [
        ("note", "The miller has not been seen since the thaw. He is hiding in the loft.")
    ]


def test_a_pcs_text_describes_it_and_an_npcs_is_notes_but_for_a_quote():
    assert cast(MILL) == [
        ("Marl", False, "A carter with no cart.", ""),
        ("Mill Rat", True, "The size of a terrier.", "It fears the wheel."),
        ("Wheel Wight", True, "", ""),
    ]
    assert cast(FERRY) == [
        ("Nell", False, "A river pilot.", ""),
        ("Bailiff's Man", True, "Large, and bored.", "He can be bought."),
    ]


def test_a_characters_list_is_its_possessions():
    maul, knife = draft(MILL).adventure.characters[0].possessions
    assert (maul.name, str(maul.damage), knife.name, knife.count) == ("Maul", "2d6", "Knife", 4)


def test_a_scene_has_a_backdrop_passages_and_cues_in_the_order_written():
    read = draft(MILL)
    race, floor = read.adventure.scenes
    assert (race.name, race.backdrop) == ("The millrace", read.pictures.files["dot.webp"])
    assert [passage.paragraphs for passage in race.passages] == [
        ("The wheel is still, and the water's high.",),
        ("Something knocks, upstairs.",),
    ]
    assert [(cue.line, cue.kind, cue.label) for cue in (*race.cues, *floor.cues)] == [
        (36, "roll", "Agility or Luck, TN 4"),
        (36, "hazard", "1d6 damage, TN 5"),
        (38, "handout", "The miller's note"),
        (40, "table", "In the water"),
        (51, "roll", "group Intelligence TN5"),
        (53, "npcs", "Mill Rat ×3, Wheel Wight (masked)"),
        (55, "loot", "Tonic (heals all, 2 uses), silver ×40"),
    ]
    assert (race.lines, floor.lines, floor.backdrop) == ((30, 47), (47, 0), "")


@pytest.mark.parametrize(
    ("headings", "chapters"),
    [
        ("## Act 1\n### A\nx\n### B\nx\n## Act 2\nx\n### C\nx", ["Act 1", "Act 1", "", "Act 2"]),
        ("## Act 1\n### A\nx\n## B\nx", ["Act 1", ""]),
        ("## Act 1\n## A\nx\n## B\nx\n## Act 2\n## C\nx", ["Act 1", "Act 1", "Act 2"]),
    ],
    ids=["nested", "a chapter ends", "one level"],
)
def test_heading_levels_only_group_the_scenes(headings, chapters):
    scenes = draft(f"# Test\n{headings}", "vital").adventure.scenes
    assert [scene.chapter for scene in scenes] == chapters


def test_scenes_of_one_name_are_numbered():
    scenes = draft("# T\n## Cave\nx\n## The cave\nx\n## Cave\nx\n##\nx", "vital").adventure.scenes
    assert [scene.name for scene in scenes] == ["Cave", "The cave (2)", "Cave (3)", "Untitled"]


@pytest.mark.parametrize(
    ("opening", "npc"),
    [
        ("## Marl", False),
        ("## Marl (NPC)", True),
        ("## Marl\nNPC", True),
        ("## Foes\n### Marl", True),
        ("## Foes\n### Marl (PC)", False),
        (f"## Foes\n### Rat\n{RAT}\n## Marl", False),
        ("## Yard\nNPCs: Marl\n## Marl", True),
    ],
)
def test_a_full_sheet_is_a_pcs_unless_the_text_says_otherwise(opening, npc):
    assert cast(f"# T\n{opening}\n\n{HEARTS}")[-1][:2] == ("Marl", npc)


def test_a_full_sheet_that_is_listed_as_an_npc_keeps_its_text_from_the_players():
    text = f"# T\n## Yard\nNPCs: Marl\n## Marl\n> Tall.\n\nHe did it.\n\n{HEARTS}\n\n{LINKS}"
    assert cast(text) == [("Marl", True, "Tall.", "He did it.")]


def test_stat_lines_with_names_of_their_own_leave_their_section_a_scene():
    text = f"# T\n## Yard\nIt stinks.\n\nRat: {RAT}\nCat: {RAT}\n\nNPCs: Rats x2"
    (yard,) = draft(text).adventure.scenes
    assert [name for name, *_ in cast(text)] == ["Rat", "Cat"]
    assert (notes(yard.blocks), yard.npcs) == (
        [("note", "It stinks."), ("cue",)],
        [Listed("Rat", 2)],
    )


def test_a_stat_block_may_run_over_several_lines():
    block = "".join(f"- {part}\n" for part in RAT.split(" — "))
    assert draft(f"## Rat\n{block}").adventure == draft(f"## Rat\nStats: {RAT}").adventure


def test_a_text_that_opens_with_a_character_takes_its_title_from_its_file():
    assert draft(f"# Rat\n{RAT}").adventure.title == "Adventure"


def test_a_quote_of_several_paragraphs_is_one_passage():
    passages = scene("> One\n> line.\n>\n> Two.\n\n> Three.").passages
    assert [one.paragraphs for one in passages] == [("One line.", "Two."), ("Three.",)]


@pytest.mark.parametrize("note", ["NPCs: Rat", "It takes Luck TN 4."])
def test_a_note_is_not_read_aloud_for_want_of_a_blank_line(note):
    read = scene(f"> It is\ndark.\n{note}")
    assert ([one.paragraphs for one in read.passages], len(read.cues)) == ([("It is dark.",)], 1)


def test_with_no_quote_any_paragraph_can_be_shown():
    read = scene("It is dark.\n\n- A list\n\nIt is cold.")
    assert [one.paragraphs for one in read.passages] == [("It is dark.",), ("It is cold.",)]
    assert not read.marks_passages


def test_a_notes_apps_boxes_links_and_pictures_are_understood():
    text = "![[a.png|300]]\n\n> [!read-aloud]\n> Hello.\n\n> [!secret] He lies.\n\nSee [[inn|the inn]]."
    read = scene(text)
    assert ([one.paragraphs for one in read.passages], bool(read.backdrop)) == ([("Hello.",)], True)
    assert notes(read.blocks)[1:] == [("note", "[!secret] He lies."), ("note", "See the inn.")]


def test_all_else_is_the_gms_notes_as_written():
    text = "1. One\n   - Deep\n\n| a | b |\n|---|---|\n| c | d |\n\n```\nLoot: Luck TN 4\n```\n\n    Indented"
    read = scene(text)
    assert notes(read.blocks) == [
        ("item", "One"),
        ("item", "Deep"),
        ("row", "a", "b"),
        ("row", "c", "d"),
        ("code", "Loot: Luck TN 4", ""),
        ("note", "Indented"),
    ]
    assert ([(b.depth, b.bullet) for b in read.blocks[:2]], read.cues) == (
        [(1, "1."), (2, "•")],
        (),
    )


def test_a_cue_is_one_span_whatever_its_styles():
    (block,) = scene("*Try* **Luck** TN *4 now*.").blocks
    assert block.lines[0] == (
        Span("Try", emphasis=True),
        Span(" "),
        Span("Luck TN 4", cue=1),
        Span(" now", emphasis=True),
        Span("."),
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="a.png" onerror="alert(1)">',
        "[Tap](javascript:alert(1))",
        "[Tap](JaVaScRiPt:alert(1))",
        "<javascript:alert(1)>",
        "![Tap](javascript:alert(1))",
    ],
)
def test_html_and_scripts_stay_text(text):
    read = scene(text)
    assert ([block.lines for block in read.blocks], read.backdrop) == ([((Span(text),),)], "")


def test_only_a_web_address_is_a_link():
    (block,) = scene("[a](https://example.org/)[b](other.md)[c](mailto:x@example.org)").blocks
    assert [span.link for span in block.lines[0]] == ["https://example.org/", "", ""]


def test_a_control_code_cannot_reach_a_terminal():
    assert notes(scene("Red\x1b[31m\u202e").blocks) == [("note", "Red\ufffd[31m\ufffd")]


@pytest.mark.parametrize(
    ("line", "npcs"),
    [
        ("NPCs: Ghoul x3, Rat (masked).", [Listed("Ghoul", 3), Listed("Rat", masked=True)]),
        ("NPC: the rat (ally, masked)", [Listed("Rat", 1, True, "ally")]),
        (
            "NPCs: 3 Ghouls and two rats (bystanders)",
            [Listed("Ghoul", 3), Listed("Rat", 2, False, "bystander")],
        ),
        ("**NPCs:** Ghoul,\nRat", [Listed("Ghoul"), Listed("Rat")]),
        ("NPCs:\n- Ghoul × 2\n- Rat", [Listed("Ghoul", 2), Listed("Rat")]),
        (
            f"NPCs: Grak, the Red x2, Rat\n\nGrak, the Red: {RAT}",
            [Listed("Grak, the Red", 2), Listed("Rat")],
        ),
        (f"NPCs: St. Anne. She is cross.\n\nSt. Anne: {RAT}", [Listed("St. Anne")]),
        ("NPCs: none", []),
    ],
)
def test_npcs_are_listed_as_a_gm_would(line, npcs):
    assert [listed for cue in cues(line) for listed in cue.npcs] == npcs


@pytest.mark.parametrize(
    ("line", "items"),
    [
        (
            "Loot: Potion x2 (heals 1, free action), 1,200 silver",
            ("Potion x2 (heals 1, free action)", "1,200 silver"),
        ),
        ("Loot: Bow and arrows, and 3 gems and 4 pearls", ("Bow and arrows", "3 gems", "4 pearls")),
        ("Loot:\n\n* Rope.\n* Lamp", ("Rope", "Lamp")),
        ("Loot: 50 ft. rope", ("50 ft. rope",)),
        ("Loot: Rope\nThe door is shut.", ("Rope",)),
    ],
)
def test_loot_is_listed_as_a_gm_would(line, items):
    assert [cue.items for cue in cues(line)] == [items]


def test_a_remark_after_a_list_stays_a_note_with_its_own_cues():
    assert [cue.label for cue in cues("Loot: Rope. It takes Luck TN 3.")] == ["Rope", "Luck TN 3"]


def test_roll_before_a_roll_is_no_table():
    assert [cue.kind for cue in cues("Roll: Luck TN 3")] == ["roll"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("NPCs: Rat, Gohul", 5, "Did you mean Ghoul?"),
        ("NPCs: Rat (asleep)", 5, "Cannot read 'asleep' after Rat"),
        ("NPCs: Rat x501", 5, "from 1 to 500"),
        ("Dark.\nLoot:", 6, "Nothing follows the colon"),
        (f"Loot: {'a' * 4001}", 5, "4,000 characters"),
        (f"Loot:\n- {'a' * 4001}", 5, "over 4,000 characters"),
        (f"> {'a' * 4001}", 5, "A passage has at most 4,000"),
        ("Roll: Weather", 5, "needs a list"),
        ("Roll: Weather\n- 1-2: Rain\n- 4: Sun", 5, "no gap and no overlap"),
        ("Luck TN 1001", 5, "A TN must be from 0 to 1,000"),
        ("## Cat\n\nVCs 2d6, Atack 3d6, Defense 1d6, Health 2", 7, "Did you mean Attack?"),
        (f"## Cat\n{RAT}\n\nOr:\n\n{RAT}", 10, "second stat line"),
        (f"## Cat\n{RAT}\n## cat\n{RAT}", 8, "another character called cat"),
        (f"## Cat\n- Bell\n- bell\n\n{RAT}", 7, "listed twice"),
        (f"## Cat\n{'a' * 4001}\n\n{RAT}", 5, "keeps 4,000 characters"),
        ("## Cat\nMight 2D, Fighting 3D, Defense 2", 6, "a Van Gogh stat line, in a VitalRPG"),
        ("![](https://example.org/a.png)", 5, "fetches no address"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_is_one_problem_with_its_line_and_the_rest_works(text, line, cause):
    whole = with_cast(f"{text}\n\n## The barn\n\nNPCs: Ghoul")
    ((found_line, found),) = problems(whole)
    assert (found_line, cause in found) == (line, True), found
    assert draft(whole).adventure.scenes[-1].npcs == [Listed("Ghoul")]


def test_a_broken_stat_line_is_not_a_problem_again_wherever_it_is_listed():
    text = with_cast("NPCs: Cat, Rat\n\nNPCs: 2 Cats\n\n## Cat\n\nVCs 2d6, Attack x")
    assert [line for line, _ in problems(text)] == [11]


def test_npcs_outside_any_scene_are_a_problem():
    assert problems("# T\n\nNPCs: Rat\n\n## Yard\nx", "vital") == [
        (3, "This stands outside any scene. Put a scene's heading above it.")
    ]


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("", "", "needs headings"),
        ("Dear diary.", "vital", "needs headings"),
        ("# T\n## Yard\nx", "", "No stat line tells its rules"),
        (f"# T\n## Rat\n{RAT}\n## Cat\nMight 2D, Will 2D", "", "of both games"),
        (MILL, "vangogh", "are VitalRPG's, and not Van Gogh's"),
        ("# T\0", "vital", "not plain text"),
        ("é" * (2**20 + 1), "vital", "The limit is 2 MB"),
        ("# T\n" + "## S\nx\n" * 1001, "vital", "The limit is 1,000 scenes"),
    ],
    ids=range(8),
)
def test_a_text_that_is_no_adventure_is_refused(text, rules, cause):
    with pytest.raises(Refusal, match=cause):
        draft(text, rules)
