"""What looks meant for Sixes is read or is a problem. Prose is neither."""

import pytest

from adventuring import cues, draft, problems, with_cast


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("vital", "Agilty TN 4", "no characteristic 'Agilty'. Did you mean Agility?"),
        ("vital", "Roll Vigour TN 4.", "Did you mean Vigor?"),
        ("vital", "A Lcuk check (TN 4)", "Did you mean Luck?"),
        ("vital", "Try agilty or Luck, TN 4", "Did you mean Agility?"),
        ("vital", "It takes a TN 5 tecnique roll.", "Did you mean Technique?"),
        ("vital", "Agility, difficulty 4", "Write it as: Agility TN 4"),
        ("vital", "## Odo\nVigor 0, Intelligence 1, Technique 0, Agility 2", "has hearts"),
        ("vital", "## Odo\nVigor +1, Inteligence 1, Technique 0, Agility 2, Luck 0", "has hearts"),
        ("vangogh", "Stelth, difficulty 2", "no trait 'Stelth'. Did you mean Stealth?"),
        ("vangogh", "Stealth TN 4", "Write it as: Stealth, difficulty 4"),
        ("vangogh", "Simple: Persuasion", "lacks its outcomes, or a difficulty"),
        ("vangogh", "Building: The raft, Repair", "lacks a goal"),
        ("vangogh", "Building: The raft, goal 10", "what the party rolls"),
        ("vangogh", "Maintenance: Athletics, from 4", "lacks its Challenge dice."),
    ],
)
def test_a_slip_is_one_problem_and_no_cue(system, text, cause):
    whole = with_cast(f"Dust.\n\n{text}", system)
    ((line, found),) = problems(whole)
    assert (line, cause in found) == (7 + text.count("\n"), True), found
    assert [scene.cues for scene in draft(whole).adventure.scenes] == [()]


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("vital", "The lock, TN 4, is old. They sprint, TN 5. Against the spirits, TN 6."),
        ("vital", "It tests their Agility. TN 4 is usual."),
        ("vital", "2d6 rats damage the sacks. His maul does 2d6 melee damage."),
        ("vital", "Enemies: the guild, and anyone who has crossed it"),
        ("vital", "Enemies: Ghoul, who hates the priest"),
        ("vital", "Enemies: Marl"),
        ("vital", "Monsters: Unknown"),
        ("vital", "Treasure: Long gone."),
        ("vital", "Treasure: 3 kings have looked for it in vain"),
        ("vangogh", "By night, difficulty 2. A difficulty 3 fight."),
        ("vangogh", "Building: the old customs house, where they will sleep"),
        ("vangogh", "Building: a tower, put up in 1820"),
    ],
)
def test_prose_is_neither_a_problem_nor_a_cue(system, text):
    assert cues(text, system) == ()


@pytest.mark.parametrize(
    ("text", "kind", "label"),
    [
        ("It does 2d6 fire damage, TN 5.", "hazard", "2d6 fire damage, TN 5"),
        ("1d6 points of falling damage", "hazard", "1d6 points of falling damage"),
        ("Enemies: Ghoul x2, the rat (masked)", "npcs", "Ghoul ×2, Rat (masked)"),
        ("Monsters:\n- two Rats", "npcs", "Rat ×2"),
        ("Treasure: 40 silver, a rope", "loot", "silver ×40, a rope"),
        ("Treasure: Rope, Lamp", "loot", "Rope, Lamp"),
    ],
)
def test_other_wordings_are_read(text, kind, label):
    assert [(cue.kind, cue.label) for cue in cues(text)] == [(kind, label)]


@pytest.mark.parametrize("stop", [",", ".", ";"])
def test_a_simple_challenges_outcomes_may_follow_a_full_stop(stop):
    (cue,) = cues(f"Simple: Persuasion. 1: a hint{stop} 3: the truth. He is shy.", "vangogh")
    assert cue.names("rungs") == ("1=a hint", "3=the truth")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("NPCs: Ghoul (hidden), Rat", "'hidden' after Ghoul"), ("Enemies: Gohul, Rat", "mean Ghoul")],
)
def test_a_slip_in_one_name_leaves_the_others(text, cause):
    read = draft(with_cast(text))
    (problem,) = read.problems()
    assert (cause in problem.text, read.adventure.scenes[0].npcs[-1].name) == (True, "Rat")


@pytest.mark.parametrize(
    ("written", "path"),
    [("old map.png", "old map.png"), ("map (1).JPG", "map (1).JPG"), ('a b.png "Map"', "a b.png")],
)
def test_a_path_with_spaces_is_a_picture_and_no_passage(written, path):
    read = draft(with_cast(f"![The map]({written})"))
    (scene,) = read.adventure.scenes
    assert (scene.backdrop, scene.passages) == (read.pictures.files[path], ())
