"""The two adventures that come with Sixes."""

import pytest

from sixes.games import GAMES
from sixes.table.journal import journal

from terminal import Terminal
from whole_evening import play_through

systems = pytest.mark.parametrize("system", GAMES)


@systems
def test_each_is_played_from_start_to_end(system):
    terminal = play_through(system)
    scenes = terminal.table.book().adventure.scenes
    marks = {part.mark for scene in scenes for part in (scene, *scene.passages, *scene.cues)}
    assert (terminal.game.bookmark.scene, set(terminal.game.bookmark.done)) == (
        scenes[-1].name,
        marks,
    )
    assert len(journal(terminal.table)) == sum(
        1 + len(s.passages) + len(s.cues_of("handout")) for s in scenes
    )


@systems
def test_each_has_no_problem_a_backdrop_for_each_scene_and_every_kind_of_cue(system):
    terminal = Terminal()
    terminal(f"sample {system}")
    facts = terminal.json("adventure")
    assert (facts["problems"], {scene["backdrop"] for scene in facts["scenes"]}) == ([], {True})
    own = {label.lower() for label in GAMES[system].grammar.cues.LABELS}
    kinds = {cue["kind"] for scene in facts["scenes"] for cue in scene["cues"]}
    assert kinds >= {"npcs", "loot", "table", "handout", "roll", *own}


@systems
def test_nothing_in_them_is_too_hard_and_something_can_be_lost(system):
    terminal = Terminal()
    terminal(f"sample {system}")
    forecast = terminal.json("adventure forecast")
    assert [advice for advice in forecast["advice"] if "too hard" in advice] == []
    assert 0.1 < forecast["chance"] < 0.9


def test_the_toll_house_ladder_keeps_the_paper_secret():
    terminal = Terminal()
    terminal("sample vangogh", "adventure go 'The toll house'", "adventure do 2 --who Nell --ask")
    (asked,) = terminal.prompts
    assert asked.endswith(
        "(4: she drops the chain, and asks for nothing; 2: she drops the chain, for a price)"
    )
