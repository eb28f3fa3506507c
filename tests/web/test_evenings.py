"""Whole scenes in real Chromium. Everyone taps in real dice, which scripts them."""

import pytest
from playwright.sync_api import expect

from browsing import LAPTOP, Person, join


def with_real_dice(table):
    for person in table.gm, table.ann, table.bo:
        person.use_real_dice()
    return table.gm, table.ann, table.bo


def asks(person):
    return person.page.locator("#asks")


def test_a_fight(chapel):
    gm, ann, bo = with_real_dice(chapel)
    start = gm.open("Start a combat")
    gm.tick(start, "Who takes part", "Jo", "Reis", "Ghoul 1")
    gm.tap("Roll initiative")
    ann.roll("Initiative", "6")
    bo.roll("Initiative", "2")
    gm.roll("Initiative", "4")
    ann.tap("Wait")
    expect(bo.page.get_by_role("button", name="Attack Ghoul 1")).to_have_count(0)
    gm.sees("Ghoul 1", "#sheet h2")
    gm.roll("Attack Reis", "521")
    expect(bo.button("Defense")).to_contain_text("4d6 · 80%")
    bo.roll("Defense", "1123")
    gm.roll("Damage", "5")
    bo.tap("Spirit", asks(bo))
    gm.sees("Reis gives up the heart on Spirit", "#log")
    gm.sees("that the party wins", "#forecast")
    ann.tap("Interrupt with Jo")
    expect(ann.button("Attack Ghoul 1")).to_contain_text("75% to hit · 50% to wound")
    ann.roll("Attack Ghoul 1", "63111")
    gm.roll("Defense", "2")
    ann.roll("Damage", "3")
    expect(bo.page.locator("#log").get_by_role("img", name="6 plus 3, counts")).to_be_visible()
    ann.tap("End turn")
    gm.sees("Ghoul 1 has acted")
    gm.tap("End turn")
    bo.page.get_by_label("Lamp oil").check()
    bo.roll("Attack Ghoul 1", "511")
    gm.roll("Defense", "1")
    bo.roll("Damage", "41")
    ann.sees("The combat is over", "#log")
    gm.tap("Undo")
    ann.sees("Reis's turn", "#turn")


def test_a_chase_and_a_race(chapel):
    gm, ann, bo = with_real_dice(chapel)
    start = gm.open("Start a chase")
    gm.tick(start, "Who flees", "Ghoul 1")
    gm.tick(start, "Who follows", "Jo", "Reis")
    gm.tap("Begin the chase")
    gm.tap("Put Reis at 5")
    gm.tap("Put Jo at 2")
    gm.tap("Roll the next round")
    gm.roll("Agility", "41", asks(gm))
    ann.roll("Agility", "51", asks(ann))
    bo.roll("Agility", "2", asks(bo))
    ann.sees("Reis drops out", "#log")
    expect(ann.page.get_by_role("img", name="distance 1")).to_be_visible()
    gm.tap("Caught")
    start = gm.open("Start a race")
    gm.tick(start, "Who races", "Jo", "Reis")
    gm.fill(start, distance=1)
    gm.tap("Begin the race")
    gm.tap("Roll the next round")
    ann.roll("Agility", "41", asks(ann))
    bo.roll("Agility", "5", asks(bo))
    for person, faces in (ann, "21"), (bo, "3"):
        person.sees("in a roll off", "#asks")
        person.roll("Agility", faces, asks(person))
    ann.sees("The race is over. Reis wins.", "#log")


def test_a_request_an_appeal_a_heart_and_a_potion(chapel):
    gm, ann, _ = with_real_dice(chapel)
    ask = gm.open("Ask for a roll")
    gm.tick(ask, "Who", "Jo")
    gm.tick(ask, "They pick from", "Vigor")
    gm.fill(ask, tn=4)
    gm.tap("Ask each")
    ann.tap("Technique", ann.open("Appeal to roll"))
    gm.tap("Allow")
    ann.roll("Technique", "41", asks(ann))
    ann.sees("against TN 4: success", "#log")
    ann.tap("Lose a heart on Spirit")
    ann.tap("Use Potion")
    gm.sees("Jo regains 1 VP (Spirit)", "#log")


def test_detailed_and_simple_challenges(barge):
    gm, ann, bo = with_real_dice(barge)
    bo.fill(bo.page.locator("#knobs"), difficulty=1)
    expect(bo.button("Intimidation")).to_contain_text("96%")
    bo.roll("Intimidation", "631")
    bo.tap("To Ysolde", bo.open("Pass the Advantage"))
    ann.page.get_by_label("Spend 1 Advantage").check()
    ann.page.get_by_role("radio", name="Bandit 1").check()
    expect(ann.button("Wager 1")).to_contain_text("86% to succeed")
    ann.roll("Wager 1", "65421")
    ann.roll("Might 4D: No Wager", "3341", asks(ann))
    gm.sees("Damage to Bandit 1: Ysolde rolls Might 4D", "#log")
    simple = gm.open("Simple challenge")
    gm.tick(simple, "Who", "Ysolde")
    gm.tick(simple, "Skills allowed", "Fighting", "Athletics")
    simple.get_by_label("Outcome at 4").fill("cuts him off")
    simple.get_by_label("Outcome at 3").fill("gets aboard")
    gm.tap("Set the challenge")
    ann.page.get_by_label("Describe how").fill("swings across")
    ann.page.get_by_label("My Sign fits").check()
    expect(ann.button("Fighting", asks(ann))).to_contain_text("6D")
    ann.page.get_by_label("Describe how").fill("")
    expect(ann.button("Fighting", asks(ann))).to_contain_text("5D")
    ann.roll("Fighting", "11246", asks(ann))
    bo.sees("3 successes: gets aboard", "#log")


def test_a_leaking_boat(barge):
    gm, ann, bo = with_real_dice(barge)
    leak = gm.open("Maintenance challenge")
    gm.fill(leak, name="Leak", start=8, max=10)
    leak.get_by_label("Ysolde").select_option(label="Athletics")
    gm.tap("Begin", leak)
    patch = gm.open("Building challenge")
    gm.fill(patch, name="Patch", wears_down="Leak", per_die=3)
    gm.tap("Begin", patch)
    bo.tap(
        "Repair",
        bo.open("Put Bram to work", bo.page.locator("section.panel", has_text="each 3 take")),
    )
    gm.tap("Roll an interval")
    ann.roll("Athletics", "11", asks(ann))
    bo.roll("Repair", "631", asks(bo))
    gm.roll("Roll", "6", asks(gm))
    ann.sees("6 of 10", "#scene")
    gm.tap("Roll an interval")
    ann.roll("Athletics", "33", asks(ann))
    bo.roll("Repair", "333", asks(bo))
    ann.sees("Leak is won", "#log")


def test_a_three_sided_battle(barge):
    gm, ann, bo = with_real_dice(barge)
    battle = gm.open("Opposed challenge")
    gm.fill(battle, name="Battle", sides="Raiders=1D, Navy=1D", goal=3)
    battle.get_by_label("Ysolde").select_option(label="Fighting")
    gm.tap("Begin", battle)
    ann.tap("Ysolde opposes Navy")
    bo.tap("Fighting", bo.open("Put Bram to work"))
    gm.tap("Roll an interval")
    bo.roll("Fighting 2D: No Wager", "33", asks(bo))
    ann.roll("Fighting", "66311", asks(ann))
    for side in "Raiders", "Navy":
        gm.roll("Roll", "3", asks(gm).locator("section", has_text=side))
    bo.sees("Battle is won by Ysolde", "#log")


def test_from_the_lobby_to_a_built_character_and_an_npc(server, browser):
    gm = Person(browser, server.link, LAPTOP)
    gm.page.get_by_label("Name of the game").fill("Moor")
    gm.button("Start").click()
    ann = join(browser, gm.page.locator("#invite-link").input_value(), "Ann")
    assert ann.page.evaluate("[isSecureContext, location.hash]") == [False, ""]
    ann.page.get_by_role("link", name="Build a character").click()
    ann.page.get_by_label("Name", exact=True).fill("Brann")
    expect(ann.button("Join the cast")).to_be_disabled()
    for token in (
        "Heart 1 on Spirit",
        "Heart 1 on Vigor",
        "Heart 2 on Vigor",
        "Heart 1 on Luck",
        "Attack with Vigor",
        "Attack with Luck",
    ):
        ann.page.get_by_label(token).check()
    expect(ann.page.get_by_label("Defense with Vigor")).to_be_disabled()
    ann.sees("Attack 5d6", "#builder")
    for token in "Defense with Agility", "Defense with Spirit":
        ann.page.get_by_label(token).check()
    ann.tap("Join the cast")
    ann.sees("Brann", "#sheet h2")
    npc = gm.open("Add an NPC")
    npc.get_by_label("Name", exact=True).fill("Hob")
    npc.get_by_label("Everything").first.check()
    gm.tap("Add", npc)
    ann.tap("Attack Hob")
    gm.sees("Brann attacks Hob", "#log")
    ann.open("Edit, print").get_by_role("link").click()
    assert ann.page.pdf().count(b"/Type /Page\n") == 1
    with ann.page.expect_download() as saved:
        ann.page.get_by_role("link", name="Save as TOML").click()
    assert "vigor = 2" in saved.value.path().read_text()


def test_the_van_gogh_builder_counts_points(barge):
    builder = barge.ann.open("Build a character")
    builder.get_by_label("Name", exact=True).fill("Ada")
    for _ in range(3):
        builder.get_by_role("button", name="Stealth: more").click()
    barge.ann.sees("4 of 15 skill points", "#builder")
    builder.get_by_label("Sign of Stealth").fill("Soft shoes.")
    barge.ann.tap("Join the cast")
    assert barge.terminal.sheet("Ada")["signs"] == {"Stealth": "Soft shoes."}


@pytest.mark.parametrize(
    ("title", "fields", "answer"),
    [
        ("One roll", {"pool": "1d6", "tn": 5}, "33.3%"),
        ("A race", {"racers": "1d6@2, 1d6@2", "tn": 4}, "50.0%"),
    ],
)
def test_the_odds_page(chapel, title, fields, answer):
    ann = chapel.ann
    ann.open("Menu").get_by_role("link", name="Odds").click()
    ann.fill(ann.open(title), **fields)
    ann.tap("Work it out", ann.open(title))
    ann.sees(answer)


def test_an_encounter_a_copy_and_a_recap(server, browser, chapel):
    gm, ann = chapel.gm, chapel.ann
    gm.tap("How would the fight go?")
    gm.sees("that the party wins", "#encounters")
    gm.tap("Bring it on")
    ann.sees("Sexton", "#scene")
    gm.fill(gm.open("Menu"), text="The bell has stopped.")
    gm.tap("End the evening")
    ann.page.reload()
    ann.sees("The bell has stopped.", "#recap")
    assert "Rings the bell" not in ann.page.content()
    other = server.terminal("new vital Moor")
    host = Person(browser, server.link, LAPTOP)
    host.page.get_by_role("link", name="The Drowned Chapel").click()
    host.picks("Tamsin")
    host.tap("Copy Tamsin there", host.open("Edit, print, copy"))
    host.sees("Tamsin is copied to Moor")
    assert other.sheet("Tamsin")["damage"] == "2d6"
    host.page.goto(server.origin)
    host.page.get_by_label("Delete The Drowned Chapel").click()
    host.page.get_by_role("button", name="Yes, delete it").click()
    ann.sees("You have no seat here")
    host.open("Deleted games").get_by_role("button").click()
    host.page.get_by_role("link", name="The Drowned Chapel").wait_for()
