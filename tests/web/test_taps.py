"""How many taps each job takes."""

from playwright.sync_api import expect

from browsing import join
from tapping import play_on, step

SKELETONS = (
    "add 'Skeleton: VCs 1d6, Attack 3d6, Damage 1d6, Defense 2d6, Health 9' --count 12 --stage open"
)
MARL = """Marl#
PC, human male, Digital Character Sheet A carter who has lost his cart.
Possessions:
-
Maul (2d6 melee damage)
Vigor ♥♥ — Intelligence — Technique ♥ — Agility — Luck — Spirit
"""


def test_a_round_of_twelve_npcs_two_players_and_an_absent_pc(chapel):
    gm, players, terminal = chapel.gm, (chapel.ann, chapel.bo), chapel.terminal
    terminal("remove Ghouls", SKELETONS, "combat start --together --dice 3,2,1,6", "away Tamsin")
    gm.sees("Skeleton is up", "#choice")
    gm.taps = chapel.ann.taps = chapel.bo.taps = 0

    def round_is_over():
        scene = terminal.table.refresh().game.scene
        return scene.round > 1 or (not scene.auto and gm.taps)

    play_on(lambda: [round_is_over() or step(person) for person in (gm, *players)], round_is_over)
    assert terminal("log").partition("Round 2")[0].count(" attacks ") >= 4
    assert gm.taps <= 3
    assert gm.taps + sum(player.taps for player in players) <= 12


def test_from_a_scenes_page_to_its_fights_first_turn(chapel):
    gm = chapel.gm
    gm.tap("The crypt")
    gm.taps = 0
    gm.tap("Go here")
    gm.tap("Fight", "#scene")
    assert (gm.taps, chapel.terminal.table.refresh().game.scene.phase) == (2, "turns")


def test_clearing_away_twelve_fallen(chapel):
    chapel.terminal("remove Ghouls", SKELETONS, "wound Skeletons 9")
    chapel.gm.sees("12 down", "#choice")
    chapel.gm.tap("Clear away the fallen")
    chapel.ann.sees("Skeleton ×12 leave.", "#story")
    assert chapel.gm.taps == 1


def test_a_published_pc_from_paste_to_play(browser, chapel):
    cy = join(browser, chapel.invitation, "Cy")
    cy.opens("Paste one", "#choice")
    cy.fill(sheet=MARL)
    cy.taps += 2  # One to put the cursor there, and one to paste.
    cy.tap("Add", "#pane footer")
    cy.tap("Vigor and Technique")
    cy.tap("Agility and Spirit")
    expect(cy.button("Vigor", "#choice")).to_contain_text("3d6")
    assert (cy.taps, chapel.terminal.sheet("Marl")["attack"]) == (6, "5d6")


def test_the_gm_picks_several_and_acts_on_them_all(chapel):
    gm = chapel.gm
    for who in "Ghoul", "Tamsin":
        gm.tap(f"Pick {who}")
    gm.sees("3 picked", "#choice")
    gm.tap("Wound", "#choice")
    assert [chapel.terminal.sheet(who)["vp"] for who in ("ghoul1", "ghoul2", "Tamsin", "Jo")] == [
        1,
        1,
        2,
        3,
    ]
