"""A GM, two phones and the shared screen play each shipped adventure to its end."""

import re

import pytest
from playwright.sync_api import expect

from browsing import TV, Person
from tapping import play_on, step

AT_REST = ("Foes are on stage", "Set the scene", "When you are ready", "No scene is left")
UNUSED = "#scene :is(button.cue:not(.done), .card button.filled, .card button.plain)"


def next_step(gm):
    return gm.page.locator("#choice form").get_attribute("data-draft")


def settle(table):
    """Play whatever is running to its end, and patch the party up."""
    everyone = table.gm, table.ann, table.bo
    play_on(lambda: list(map(step, everyone)), lambda: next_step(table.gm) in AT_REST)
    if table.gm.page.locator("#roster .hearts i:not(:empty), #roster .tag.bad").count():
        table.gm.find("Heal")
        table.gm.tick("Who", *table.party)
        table.gm.tap("Heal", "#pane footer")


def use(table, button):
    gm, does = table.gm, button.get_attribute("data-does")
    sets_up_a_pair = "Maintenance" in button.evaluate("b => b.closest('.card')?.textContent ?? ''")
    button.hover()
    button.press("Enter")
    if '"pane":"cue"' in does:
        gm.tick("Who", table.party[0])
        gm.tap("Ask them to roll")
    elif '"pane":"loot"' in does:
        gm.tap(table.party[1], "#pane")
    gm.settle()
    if not sets_up_a_pair:
        settle(table)


@pytest.mark.parametrize(
    ("system", "party"),
    [("vital", ["Jo", "Reis", "Tamsin"]), ("vangogh", ["Ysolde", "Bram", "Nell"])],
)
def test_to_its_end(server, browser, gather, system, party):
    table = gather(system, *party[:2])
    table.party, gm = party, table.gm
    tv = Person(browser, f"{server.origin}/enter#{server.secret_of(table.terminal, 'screen')}", TV)
    gm.tap("Got it")
    gm.tap("Start the fight")
    settle(table)
    scenes = gm.page.locator("#scenes button > span").all_inner_texts()[1:]
    for place, scene in enumerate(scenes):
        if place:
            gm.tap("Next scene")
        for person in tv, table.ann:
            person.sees(scene, "#backdrop")
        while (unused := gm.page.locator(UNUSED)).count():
            fight = unused.first.locator("..").get_by_role("button", name="Fight", exact=True)
            use(table, fight if fight.count() else unused.first)

    last_words = gm.page.locator("#scene .aloud p").last.inner_text()
    for person in tv, table.ann, table.bo:
        person.sees(last_words, "#spotlight")
    gm.opens("End the evening", "#choice")
    gm.tap("End the evening", "#pane")
    tv.sees("Last evening", "#spotlight")
    expect(
        table.ann.opens("Journal and handouts", table.ann.opens("Menu")).locator("h3")
    ).to_have_text([re.compile(scene) for scene in reversed(scenes)])
