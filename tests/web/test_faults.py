"""Faults that were reported against other tools, and those of a phone on a kitchen's Wi-Fi."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browsing import LAPTOP, PHONE, Person, join
from serving import Server


def test_a_double_tap_acts_once(chapel):
    chapel.ann.button("Lose a heart on Technique").dblclick(delay=40)
    chapel.ann.tap("Luck")
    chapel.gm.sees("Jo rolls Luck", "#log")
    assert chapel.terminal.sheet("Jo")["vp"] == 2


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(chapel):
    lost = []

    def lose_the_first_answer(route):
        route.fetch(
            url=route.request.url.replace("table.test", "localhost"),
            headers=route.request.all_headers() | {"host": route.request.url.split("/")[2]},
        )
        lost.append(route.abort())

    chapel.ann.page.route("**/do", lose_the_first_answer, times=1)
    chapel.ann.tap("Lose a heart on Technique")
    assert (len(lost), chapel.terminal.sheet("Jo")["vp"]) == (1, 2)


def test_a_phone_that_was_cut_off_says_so_keeps_its_tap_and_catches_up(chapel):
    ann = chapel.ann
    ann.context.set_offline(True)
    expect(ann.page.locator("#offline")).to_be_visible()
    ann.button("Luck").click()
    ann.sees("This will be sent as soon as")
    chapel.terminal("wound Jo")
    ann.context.set_offline(False)
    chapel.gm.sees("Jo rolls Luck", "#log")
    ann.sees("Jo loses 1 VP", "#log")
    expect(ann.page.locator("#offline")).to_be_hidden()
    assert chapel.terminal("log").count("Jo rolls Luck") == 1


def test_after_a_restart_the_round_the_turn_and_the_prompts_are_the_same(server, chapel):
    chapel.terminal("combat start --dice 1,2,3,6,5", "next", "attack ghoul2 Jo --dice 5,1,1")
    server.stop()
    expect(chapel.ann.page.locator("#offline")).to_be_visible()
    with Server(server.location, "--share", port=server.port):
        expect(chapel.ann.page.locator("#offline")).to_be_hidden()
        chapel.bo.page.reload()
        chapel.bo.sees("Ghoul 2's turn", "#turn")
        chapel.bo.sees("Combat, round 1", "#scene")
        chapel.ann.tap("Defense")
        chapel.gm.sees("Jo defends", "#log")


def test_the_host_alone_lets_phones_in_without_a_restart(browser, tmp_path):
    with Server(tmp_path / "quiet.db") as server:
        host = Person(browser, server.link, LAPTOP)
        host.button("Play The Drowned Chapel").click()
        host.page.wait_for_url("**/gm")
        other_gm = server.visitor(server.terminal("use The Drowned Chapel"), "gm")
        assert other_gm.do("share").status_code == 403
        assert other_gm.http.get("/healthz", headers={"Host": "table.test"}).status_code == 403
        host.tap("Let phones in", host.open("Invite"))
        expect(host.page.locator(".qr")).to_be_visible()
        ann = join(browser, host.page.locator("#invite-link").input_value(), "Ann", "Jo")
        ann.tap("Luck")
        host.sees("Jo rolls Luck", "#log")
        host.context.close()
        ann.context.close()


def test_the_turn_follows_the_character_and_the_defeated_get_none(chapel):
    chapel.terminal("combat start --dice 5,4,3,6,1", "next", "remove ghoul1")
    chapel.bo.sees("Jo's turn", "#turn")
    chapel.terminal(
        "add 'Rat: VCs 1, Attack 1, Defense 1, Health 1'",
        "scene join Rat --dice 1",
        "wound ghoul2 2",
        "next",
        "next",
        "next",
        "next --dice 1,2,1,1",
    )
    chapel.ann.sees("Reis's turn", "#turn")


def test_anothers_action_leaves_text_focus_scroll_and_open_panels(chapel):
    ann = chapel.ann
    appeal = ann.open("Appeal for a detail").get_by_role("textbox")
    appeal.fill("I know the sex")
    before = appeal.bounding_box()
    chapel.terminal("wound Jo", "wound ghoul1 2", "rename Reis Rhys")
    ann.sees("is now called Rhys", "#log")
    ann.page.keyboard.type("ton")
    expect(appeal).to_have_value("I know the sexton")
    assert appeal.bounding_box() == pytest.approx(before, abs=2)


def test_a_refusal_appears_beside_its_control_and_keeps_what_was_typed(chapel):
    paste = chapel.gm.open("Paste a stat line", chapel.gm.open("Add an NPC"))
    paste.get_by_label("Stat line").fill("Rat: VCs 1d8")
    chapel.gm.tap("Add it")
    chapel.terminal("say hello")
    chapel.gm.sees("hello", "#log")
    expect(paste.get_by_role("alert")).to_contain_text("Only six-sided dice")
    expect(paste.get_by_label("Stat line")).to_have_value("Rat: VCs 1d8")


def test_the_gm_can_allow_what_the_rules_refuse(chapel):
    chapel.terminal("combat start --dice 6,5,4,3,2")
    chapel.gm.sees("Jo's turn", "#turn")
    chapel.gm.picks("Ghoul 1")
    chapel.gm.tap("Attack Tamsin")
    chapel.gm.tap("Allow it")
    chapel.ann.sees("GM's call: Ghoul 1 acts out of turn", "#log")


def test_a_tap_on_a_prompt_that_was_just_answered_says_so(chapel):
    chapel.terminal("request Jo luck")
    held = []
    chapel.ann.page.route("**/do", lambda route: held.append(route))
    chapel.ann.button("Luck", chapel.ann.page.locator("#asks")).click()
    chapel.gm.tap("Luck", chapel.gm.page.locator("#asks"))
    chapel.ann.sees("Jo rolls Luck", "#log")
    held[0].continue_()
    chapel.ann.sees("already answered")


def test_a_seat_belongs_to_one_game(server, browser, chapel):
    other = server.terminal("sample vangogh")
    second = join(
        browser,
        f"{server.origin}/enter#{server.secret_of(other, 'guest')}",
        "Annie",
        "Nell",
        context=chapel.ann.context,
    )
    chapel.ann.page.reload()
    chapel.ann.sees("Jo", "#sheet h2")
    second.sees("Nell", "#sheet h2")


def test_the_gm_hands_a_seat_to_a_new_phone_and_the_old_one_loses_it(browser, chapel):
    phone = Person(
        browser,
        chapel.invitation.replace(chapel.invitation.split("/")[2].split(":")[0], "moved.test"),
    )
    phone.button("I am Ann").click()
    phone.sees("Waiting for the GM")
    chapel.gm.tap("Let Ann in")
    phone.sees("Jo", "#sheet h2")
    chapel.ann.sees("You have no seat here")


def test_a_name_shows_as_typed(chapel):
    name = '<b>x</b>"'
    chapel.ann.open("Edit, print").get_by_label("Name").fill(name)
    chapel.ann.tap("Rename")
    for part in "#cast", "#log":
        chapel.bo.sees(name, part)
    chapel.ann.tap("Luck")
    chapel.gm.sees(f"{name} rolls Luck", "#log")


def test_a_turn_by_keyboard_alone(chapel):
    chapel.terminal("combat start --dice 6,5,4,3,2")
    page = chapel.ann.page
    for control, outcome in (
        ("Attack Ghoul 2", "Jo attacks Ghoul 2"),
        ("End turn", "Jo's turn ends"),
    ):
        expect(chapel.ann.button(control)).to_be_visible()
        assert any(
            page.keyboard.press("Tab")
            or page.evaluate("document.activeElement.textContent").startswith(control)
            for _ in range(99)
        )
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(outcome)


SCENES = {
    "vital": [
        "combat start Ghouls Sexton --dice 6,5,4,3,2,1",
        "wound Jo",
        "attack Jo ghoul1",
        "undo",
        "request party luck --tn 4",
        "say hush --secret",
    ],
    "vangogh": [
        "advantage set Ysolde 2",
        "maintenance Leak --start 5",
        "opposed War Ysolde=fighting A=2D B=2D",
        "request party might --difficulty 1",
    ],
}


@pytest.mark.parametrize(
    ("system", "scheme", "viewport"),
    [
        ("vital", "light", PHONE),
        ("vangogh", "dark", LAPTOP),
        ("vital", "dark", LAPTOP),
        ("vangogh", "light", PHONE),
    ],
)
def test_every_screen_passes_axe_and_fits(server, browser, system, scheme, viewport):
    terminal = server.terminal(f"sample {system}", seed=1)
    invitation = f"{server.origin}/enter#{server.secret_of(terminal, 'guest')}"
    options = {"viewport": viewport, "color_scheme": scheme, "bypass_csp": True}
    host, ann = (
        Person(browser, server.link, **options),
        join(browser, invitation, "Ann", "Jo" if system == "vital" else "Ysolde", **options),
    )
    terminal(*SCENES[system])

    def check(person, path=None, ready="h1"):
        if path:
            person.page.goto(server.origin + path)
        person.page.locator(ready).first.wait_for(state="attached")
        person.page.evaluate(
            "document.querySelectorAll('.fold').forEach(fold => fold.open = true); scrollTo(0, 0)"
        )
        found = Axe().run(person.page)
        assert found.violations_count == 0, f"{path}: {found.generate_report()}"
        assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path

    check(ann, ready="#asks section")
    check(host)
    check(Person(browser, invitation, **options))
    for path in "gm/odds", "gm/dice", "gm/log", "gm/sheet/1", "player":
        check(host, f"/g/1/{path}")
    check(host, "/g/1/screen", "#log .chapter")
    check(host, "/g/1/gm", "#tools .fold")
    host.open("Invite")
    check(host)
    if system == "vital":
        terminal("scene end", "chase start Sexton party")
        check(host, "/g/1/gm", ".track")
