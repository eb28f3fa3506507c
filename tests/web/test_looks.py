"""Every screen passes axe, and fits."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from browsing import LAPTOP, PHONE, TV, Person, join
from crowding import SCENES, crowd


def check(person, what):
    found = Axe().run(person.page)
    assert found.violations_count == 0, f"{what}: {found.generate_report()}"
    assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), what


def caught_up(terminal, *people):
    terminal(f"say {(mark := f'm{terminal.table.refresh().number}.')}")
    for person in people:
        person.sees(mark)


@pytest.mark.parametrize(
    ("system", "scheme", "crowded"), [("vital", "dark", True), ("vangogh", "light", False)]
)
def test_the_three_screens_in_every_kind_of_scene(server, browser, system, scheme, crowded):
    terminal = server.terminal(f"sample {system}", *(crowd(system) if crowded else ()), seed=1)
    options = {"color_scheme": scheme, "bypass_csp": True}
    links = {
        role: f"{server.origin}/enter#{server.secret_of(terminal, role)}"
        for role in ("gm", "screen", "guest")
    }
    gm, tv = (
        Person(browser, links["gm"], LAPTOP, **options),
        Person(browser, links["screen"], TV, **options),
    )
    ann = join(browser, links["guest"], "Ann", "Jo" if system == "vital" else "Ysolde", **options)
    for name, lines in SCENES[system].items():
        terminal(*lines)
        caught_up(terminal, gm, tv, ann)
        for person in gm, tv, ann:
            check(person, name)
        assert ann.has_in_sight("#choice button, .tabs button"), name
        assert gm.has_in_sight("#moves button, #choice .stack button"), name
        assert tv.has_in_sight("#company li b, #spotlight > *"), name
    for context in browser.contexts:
        context.close()


@pytest.mark.parametrize(
    ("system", "scheme", "viewport"), [("vital", "light", PHONE), ("vangogh", "dark", LAPTOP)]
)
def test_every_pane_tab_and_page(server, browser, system, scheme, viewport):
    terminal = server.terminal(f"sample {system}", "say Hello.", seed=1)
    options = {"viewport": viewport, "color_scheme": scheme, "bypass_csp": True}
    invitation = f"{server.origin}/enter#{server.secret_of(terminal, 'guest')}"
    check(Person(browser, invitation, **options), "the door")
    ann = join(browser, invitation, "Ann", **options)
    ann.sees("Who will you play?")
    check(ann, "choosing")
    ann.tap("Play Jo" if system == "vital" else "Play Ysolde", "#choice")
    ann.tap("Luck" if system == "vital" else "Fighting", "#choice")
    for tab in ["Sheet", "Story"] if viewport is PHONE else []:
        ann.tap(tab)
        check(ann, tab)

    host = Person(browser, server.link, **options)
    check(host, "the lobby")
    for path in "odds", "dice", "log", "sheet/2", "nowhere/at/all":
        host.page.goto(f"{server.origin}/g/1/gm/{path}")
        host.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        check(host, path)
    host.page.goto(f"{server.origin}/g/1/gm")
    host.sees("Hello.")
    for tab in ["Contents", "Table", "Story"] if viewport is PHONE else []:
        host.tap(tab)
        check(host, tab)
    panes = ["Attack", "Build a character", "Add an NPC", "Invite", "Write or paste", "Journal"]
    for words in [*panes, "How to play", "Jo" if system == "vital" else "Ysolde"]:
        host.find(words)
        check(host, words)
        host.close()
    for context in browser.contexts:
        context.close()
