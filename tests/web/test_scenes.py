"""Whole scenes in real Chromium. Everyone taps in real dice, which scripts them."""

import pytest
from playwright.sync_api import expect

from browsing import LAPTOP, Person, join


def with_real_dice(table):
    for person in table.gm, table.ann, table.bo:
        person.use_real_dice()
    return table.gm, table.ann, table.bo


def test_a_fight(chapel):
    gm, ann, bo = with_real_dice(chapel)
    gm.find("Start a combat")
    gm.tick("Who fights, if not all on stage", "Jo", "Reis", "Ghoul 1")
    gm.tap("Roll initiative")
    ann.roll("Initiative", "6")
    bo.roll("Initiative", "2")
    gm.roll("Initiative", "4")
    ann.tap("Wait")
    gm.tap("One by one")
    expect(bo.button("Attack Ghoul 1")).to_have_count(0)
    gm.roll("Attack Reis", "521")
    expect(bo.button("Defense")).to_contain_text("4 dice, keep the highest, need 5 80%")
    bo.roll("Defense", "1123")
    gm.roll("Damage", "5")
    bo.tap("Spirit", "#choice")
    gm.sees("Ghoul 1 wounds Reis.", "#story")
    gm.sees("the party wins", "#roster-head")
    ann.tap("Interrupt")
    expect(ann.button("Attack Ghoul 1")).to_contain_text("75% to hit 50% to wound")
    ann.roll("Attack Ghoul 1", "63111")
    gm.roll("Defense", "2")
    ann.roll("Damage", "3")
    expect(ann.page.locator(".roll").get_by_role("img", name="6 plus 3, counts")).to_be_visible()
    ann.tap("End turn")
    gm.sees("Ghoul 1 has acted")
    gm.tap("End turn")
    bo.tick("Weapon", "Lamp oil 2d6", within="#choice")
    bo.roll("Attack Ghoul 1", "511")
    gm.roll("Defense", "1")
    bo.roll("Damage", "41")
    bo.sees("Reis fells Ghoul 1.", ".roll")
    ann.sees("The combat is over", "#story")
    gm.tap("Undo")
    ann.sees("Reis's turn", "#choice")


def test_a_chase_and_a_race(chapel):
    gm, ann, bo = with_real_dice(chapel)
    gm.find("Start a chase")
    gm.tick("Who flees", "Ghoul 1")
    gm.tick("Who follows", "Jo", "Reis")
    gm.tap("Begin the chase")
    for who, distance in ("Reis", 5), ("Jo", 2):
        gm.tap(f"Distance {distance}", gm.picks(who))
    gm.close()
    gm.tap("Roll the next round")
    gm.roll("Agility", "41")
    ann.roll("Agility", "51")
    bo.roll("Agility", "2")
    ann.sees("Reis drops out", "#story")
    expect(
        ann.page.locator(".track li", has_text="1").get_by_role("img", name="Jo")
    ).to_be_visible()
    gm.tap("Caught")

    gm.find("Start a race")
    gm.tick("Who races", "Jo", "Reis")
    gm.fill(distance=1)
    gm.tap("Begin the race")
    gm.tap("Roll the next round")
    ann.roll("Agility", "41")
    bo.roll("Agility", "5")
    for person, faces in (ann, "21"), (bo, "3"):
        person.sees("in a roll off", "#choice")
        person.roll("Agility", faces)
    ann.sees("The race is over. Reis wins.", "#story")


def test_a_request_an_appeal_a_heart_and_a_potion(chapel):
    gm, ann, _ = with_real_dice(chapel)
    gm.opens("Ask for a roll")
    gm.tick("Who", "Jo")
    gm.tick("They choose from", "Vigor")
    gm.fill(tn=4, why="force the door")
    gm.tap("Ask", "#pane")
    ann.sees("Force the door", "#choice h2")
    ann.opens("Suggest another")
    ann.tick("Roll this instead", "Technique")
    ann.tap("Ask the GM")
    gm.tap("Allow")
    ann.roll("Technique", "41")
    ann.sees("Jo succeeds at Technique — force the door", ".roll")
    ann.tap("Sheet")
    ann.tap("Lose a heart")
    ann.tap("Spirit", "#choice")
    ann.tap("Use Potion", "#choice")
    gm.sees("Jo regains 1 VP (Spirit)", "#story")


def test_wagers_advantage_a_drama_point_and_a_simple_challenge(barge):
    gm, ann, bo = with_real_dice(barge)
    bo.tap("Sheet")
    bo.opens("Roll Intimidation")
    bo.fill(difficulty=1)
    bo.sees("96.3%", "#pane footer")
    bo.roll("Roll", "631", "#pane footer")
    bo.tap("Sheet")
    passing = bo.opens("Pass the Advantage on")
    expect(passing.get_by_role("radio")).to_have_count(2)
    bo.tick("To", "Ysolde")
    bo.tap("Pass it")

    gm.tap("Start the fight")
    ann.tick("Spend 1 Advantage", "Spend 1 Advantage", within="#choice")
    ann.tick("Wager", "Wager 1", within="#choice")
    expect(ann.button("Attack Bandit")).to_contain_text("86% to hit")
    ann.roll("Attack Bandit", "65421")
    ann.roll("Might", "3341")
    gm.sees("Bandit 1 is hit by a margin of 1", "#choice")
    gm.tap("Out of the fight")
    gm.tap("End and clear", "#moves")

    gm.tap("Give a Drama Point", gm.picks("Ysolde"))
    gm.find("Simple challenge")
    gm.tick("Who", "Ysolde")
    gm.tick("They choose from", "Fighting", "Athletics")
    gm.page.get_by_label("Outcome at 4").fill("cuts him off")
    gm.page.get_by_label("Outcome at 3").fill("gets aboard")
    gm.tap("Set it")
    ann.page.get_by_label("Describe how").fill("swings across")
    ann.tick("My Sign fits +1D", "My Sign fits +1D", within="#choice")
    expect(ann.button("Fighting", "#choice")).to_contain_text("6 dice")
    ann.page.get_by_label("Describe how").fill("")
    expect(ann.button("Fighting", "#choice")).to_contain_text("5 dice")
    ann.roll("Fighting", "11246")
    bo.sees("Ysolde: gets aboard.", "#story")
    ann.roll("Roll again", "66111")
    ann.sees("Ysolde: cuts him off.", ".roll")


def test_a_leaking_boat(barge):
    gm, ann, bo = with_real_dice(barge)
    leak = gm.find("Maintenance challenge")
    gm.fill(name="Leak", start=8, max=10)
    leak.get_by_label("Ysolde").select_option(label="Athletics")
    gm.tap("Begin", leak)
    patch = gm.find("Building challenge")
    gm.fill(name="Patch", per_die=3)
    gm.tick("Wears down", "Leak")
    gm.tap("Begin", patch)
    bo.opens("Work on Patch")
    bo.tick("With", "Repair")
    bo.tap("Get to work")
    gm.tap("Roll an interval")
    ann.roll("Athletics", "11")
    bo.roll("Repair", "631")
    gm.roll("Roll", "6")
    ann.sees("6 of 10", "#strip")
    gm.tap("Roll an interval")
    ann.roll("Athletics", "33")
    bo.roll("Repair", "333")
    ann.sees("Leak is won", ".roll")


def test_a_three_sided_battle(barge):
    gm, ann, bo = with_real_dice(barge)
    battle = gm.find("Opposed challenge")
    gm.fill(name="Battle", sides="Raiders=1D, Navy=1D", goal=3)
    battle.get_by_label("Ysolde").select_option(label="Fighting")
    gm.tap("Begin", battle)
    ann.tap("Ysolde opposes Navy", ann.opens("Battle", "#strip"))
    ann.close()
    bo.opens("Work on Battle")
    bo.tick("With", "Fighting")
    bo.tick("For", "Ysolde")
    bo.tap("Get to work")
    gm.tap("Roll an interval")
    bo.roll("Fighting", "33")
    for side in "Raiders", "Navy":
        gm.sees(side, "#choice h2")
        gm.roll("Roll", "3")
    ann.roll("Fighting", "66311")
    bo.sees("Battle is won by Ysolde", "#story")


def test_from_the_lobby_to_a_built_character_and_an_npc(server, browser):
    gm = Person(browser, server.link, LAPTOP)
    gm.page.get_by_label("Name of the game").fill("Moor")
    gm.page.get_by_role("button", name="Start", exact=True).click()
    invitation = gm.opens("Invite your players").get_by_label("Invitation").input_value()
    ann = join(browser, invitation, "Ann")
    assert ann.page.evaluate("[isSecureContext, location.hash]") == [False, ""]
    ann.sees("keep only the highest", "#spotlight")
    ann.opens("Build a character", "#choice")
    ann.fill(name="Brann")
    ann.page.get_by_role("button", name="Join the party").press("Enter")
    ann.sees("Place all three hearts first.", "#notice")
    for trait, nth in ("Spirit", 0), ("Vigor", 0), ("Vigor", 1), ("Luck", 0):
        ann.page.get_by_label(f"Hearts on {trait}").get_by_role("checkbox").nth(nth).press("Space")
    for trait, link in zip(["Vigor", "Luck", "Agility", "Spirit"], "AADD", strict=True):
        ann.page.get_by_label(f"Link {trait}").get_by_label(link).first.press("Space")
    ann.tick("Armor", "Light: Defense +1")
    ann.sees("Attack 5d6 Defense 2d6+1", "#pane footer")
    ann.tap("Join the party")
    ann.sees("Brann", "#self")

    gm.close()
    gm.opens("Add an NPC")
    gm.fill(name="Hob")
    gm.tick("Players see", "Everything")
    gm.tap("Add", "#pane footer")
    ann.opens("Attack…")
    ann.tap("Attack", "#pane footer")
    gm.sees("Brann attacks Hob", "#story")

    ann.tap("Sheet")
    ann.button("Print or save").press("Enter")
    ann.sees("Save as TOML")
    assert ann.page.pdf().count(b"/Type /Page\n") == 1
    with ann.page.expect_download() as saved:
        ann.page.get_by_role("link", name="Save as TOML").click()
    assert "vigor = 2" in saved.value.path().read_text()


@pytest.mark.parametrize(
    ("title", "fields", "answer"),
    [
        ("One roll", {"pool": "1d6", "tn": 5}, "33.3%"),
        ("A race", {"racers": "1d6@2, 1d6@2", "tn": 4}, "50.0%"),
    ],
)
def test_the_odds_page(chapel, title, fields, answer):
    ann = chapel.ann
    ann.tap("Odds and planner", ann.opens("Menu"))
    ann.page.get_by_text(title, exact=True).click()
    ann.fill("details[open]", **fields)
    ann.tap("Work it out", "details[open]")
    ann.sees(answer)


def test_a_forecast_a_copy_a_recap_and_a_deleted_game(server, browser, chapel):
    gm, ann = chapel.gm, chapel.ann
    expect(gm.find("Forecast the adventure")).to_contain_text("The reliquary")
    gm.sees("chase 6", "#scenes")
    gm.find("End the evening")
    gm.fill(text="The bell has stopped.")
    gm.tap("End the evening", "#pane footer")
    ann.page.reload()
    ann.sees("The bell has stopped.", "#spotlight")

    other = server.terminal("new vital Moor")
    host = Person(browser, server.link, LAPTOP)
    host.sees("Ann and Bo", ".games >> nth=0")
    host.page.get_by_role("link", name="The Drowned Chapel").click()
    host.opens("Copy to another game", host.picks("Tamsin"))
    host.tap("Moor")
    host.sees("Tamsin is copied to Moor")
    assert other.sheet("Tamsin")["damage"] == "2d6"

    host.page.goto(server.origin)
    host.tap("Delete The Drowned Chapel")
    host.button("Yes").press("Enter")
    ann.sees("You have no seat here")
    host.page.get_by_text("Deleted games").click()
    host.button("Bring back").press("Enter")
    host.page.get_by_role("link", name="The Drowned Chapel").wait_for()
