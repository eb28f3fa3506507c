"""Van Gogh's words in an adventure, and what they set going."""

import pytest

from adventuring import at_scene, cues, problems, with_cast


@pytest.mark.parametrize(
    ("words", "traits", "difficulty"),
    [
        ("Notice, difficulty 2", ["Notice"], 2),
        ("a social circles or bluff roll (difficulty 3)", ["Social Circles", "Bluff"], 3),
        ("a difficulty 4 Might check", ["Might"], 4),
        ("Helm/Athletics at a difficulty of 1", ["Helm", "Athletics"], 1),
    ],
)
def test_a_roll(words, traits, difficulty):
    (cue,) = cues(f"It takes {words}, or else.", "vangogh")
    assert (cue.kind, cue.terms) == ("roll", {"traits": tuple(traits), "against": difficulty})


@pytest.mark.parametrize(
    "words", ["They might notice.", "It is difficulty 2.", "Juggling, difficulty 2"]
)
def test_nothing_is_guessed(words):
    assert cues(words, "vangogh") == ()


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        (
            "Simple: Helm; 4 = home, and dry; 2 = home",
            {"name": "Simple", "rungs": ("4=home, and dry", "2=home")},
        ),
        ("Simple challenge: Helm\n- 2+ successes: home.", {"name": "Simple", "rungs": ("2=home",)}),
        ("Simple: Helm, difficulty 3", {"name": "Simple", "against": 3}),
        (
            "Building: Raft, Helm, 10 successes, from 2, within 4 intervals, each interval an hour",
            {"goal": 10, "start": 2, "within": 4, "interval": "an hour"},
        ),
        (
            "Building: Raft, with Helm, wears down The leak, 5 successes a die",
            {"wears_down": "The leak", "per_die": 5},
        ),
        (
            "Maintenance: Raft, Helm, Challenge 2D, from 8, goal 15",
            {"dice": 2, "start": 8, "goal": 15},
        ),
        (
            "Maintenance:\n- Raft\n- Helm\n- against 3D\n- from 6 of 10",
            {"dice": 3, "start": 6, "max": 10},
        ),
        (
            "Opposed: Raft, Helm against the cutter (4D), first to 6, they lead by 2",
            {"rival": "Cutter", "dice": 4, "goal": 6, "lead": -2},
        ),
        (
            "Opposed: Raft, Helm vs. Bandit's Fighting, tug of war",
            {"rival": "Bandit", "their_traits": ("Fighting",), "tug_of_war": True},
        ),
    ],
)
def test_the_terms_of_a_challenge(line, terms):
    (cue,) = cues(line, "vangogh")
    assert cue.terms == {"name": "Raft", "traits": ("Helm",)} | terms


def test_a_simple_challenge_keeps_its_wording():
    (cue,) = cues("Simple: Bluff, Helm or Might\n- 4: yes, and\n- 2: yes", "vangogh")
    assert (cue.label, cue.names("traits")) == (
        "Bluff, Helm or Might; 4: yes, and; 2: yes",
        ("Bluff", "Helm", "Might"),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Simple: Helm", "It lacks its outcomes, or a difficulty. Write it as: Simple:"),
        ("Simple: Helm; 2 = a; 2 = b", "the same number of successes"),
        ("Building: Raft, goal 10", "does not say what the party rolls"),
        ("Building: Raft, Helm, goal 10, goal 12", "given twice"),
        ("Building: Raft, Helm, goal 10, tug of war", "another kind of challenge"),
        ("Building: Raft, Helm, goal 10, quickly", "Cannot read 'quickly'"),
        ("Maintenance: Leak, Helm, 6D, from 8", "from 1 to 5"),
        ("Opposed: Run, Helm against Cutter 4D, goal 101", "from 1 to 100"),
        ("Opposed: Run, Helm against Cutter", "no character 'Cutter'"),
        ("Notice, difficulty 1001", "from 0 to 1,000"),
    ],
)
def test_terms_that_the_rules_would_refuse_are_a_problem(line, cause):
    ((number, text),) = problems(with_cast(line, "vangogh"))
    assert (number, cause in text) == (5, True), text


def test_a_roll_shows_the_partys_chances_and_asks_each_for_what_they_have():
    terminal = at_scene("Notice or Helm, difficulty 1", "vangogh")
    # One die succeeds 2 times in 3, and four dice 80 times in 81.
    assert "[do 1, 67–99%]" in terminal("adventure read")
    terminal("adventure do 1")
    assert terminal.prompts == [
        "Nell rolls Helm or Notice against difficulty 1",
        "Bram rolls Notice against difficulty 1",
    ]


def test_the_untrained_roll_an_attribute_or_else_one_die():
    terminal = at_scene("Persuasion or Knowledge, difficulty 1", "vangogh")
    terminal("adventure do 1")
    assert terminal.prompts == [
        "Nell rolls Cunning against difficulty 1",
        "Bram rolls 1D against difficulty 1",
    ]


def test_whoever_is_best_makes_a_simple_roll():
    told = at_scene("Simple: Athletics; 4 = over; 2 = hanging on", "vangogh")(
        "adventure do 1 --dice 6,3,1"
    )
    assert "Bram rolls Athletics 3D" in told
    assert "3 successes: hanging on" in told


def crews(terminal):
    game = terminal.game
    return {c.name: [game.who(who).name for who in c.at_work()] for c in game.challenges.values()}


def test_the_party_works_on_a_building_challenge():
    terminal = at_scene("Building: Raft, Athletics, goal 10, from 2", "vangogh")
    assert "+4 makes 6, of the 10 needed" in terminal(
        "adventure do 1", "interval --dice '6,3,1 / 4,2'"
    )


@pytest.mark.parametrize(("name", "called"), [("Leak", "the leak"), ("The leak", "Leak")])
def test_only_the_best_leaves_a_maintenance_challenge_to_wear_it_down(name, called):
    terminal = at_scene(
        f"Maintenance: {name}, Athletics, 2D, from 8\n\nBuilding: Patch, Repair, wears down {called}, 5 a die",
        "vangogh",
    )
    terminal("adventure do 1", "adventure do 2")
    assert crews(terminal) == {name: ["Nell"], "Patch": ["Bram"]}


def test_an_opposed_challenge_brings_its_rivals_on_with_their_lead():
    terminal = at_scene("Opposed: Run, Athletics against Bandit x2, they lead by 2", "vangogh")
    assert terminal("adventure do 1").splitlines()[-4:-2] == [
        "  Bandit     ██░░░ 2/5  Bandit 1 and Bandit 2",
        "  The party  ░░░░░ 0/5  Bram and Nell",
    ]
