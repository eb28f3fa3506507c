"""How controls behave, under the faults of a hurried thumb and a kitchen's Wi-Fi."""

import re

import pytest
from playwright.sync_api import expect

from browsing import LAPTOP, Person, join
from serving import Relay, Server

COMBAT = "combat start --dice 6,5,4,3,2"


@pytest.fixture
def far(server, gather):
    """The players come by a line that can fail."""
    with Relay(server.port) as line:
        table = gather("vital", "Jo", "Reis", port=line.port)
        table.line = line
        yield table


def twice(person, name, within=None, apart=400):
    button = person.button(name, within)
    button.scroll_into_view_if_needed()
    person.page.wait_for_timeout(650)
    box = button.bounding_box()
    # The page's own clock spaces them, however busy the machine is.
    session, now = person.context.new_cdp_session(person.page), person.page.evaluate("Date.now()")
    for delay in 0, apart:
        person.page.wait_for_timeout(delay)
        for kind in "mousePressed", "mouseReleased":
            spot = {"x": box["x"] + 20, "y": box["y"] + 10, "timestamp": (now + delay) / 1000}
            session.send(
                "Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1} | spot
            )
    person.settle()


# What stands by the button is what is rolled


def test_the_gms_cover_reaches_a_players_chance_and_the_roll(chapel):
    gm, ann = chapel.gm, chapel.ann
    chapel.terminal("remove ghoul2", "combat start --dice 6,5,4,3")
    expect(ann.button("Attack Ghoul 1")).to_contain_text("75% to hit")
    gm.opens("Cover…", gm.picks("Ghoul 1"))
    gm.fill(modifier=3)
    gm.tap("Set it")
    expect(ann.button("Attack Ghoul 1")).to_contain_text("46% to hit · cover")
    ann.tap("Attack Ghoul 1")
    assert "Ghoul 1 defends 1d6+3 (cover +3)" in chapel.terminal("log")


def test_a_request_and_a_hazard_take_a_modifier(chapel):
    gm, ann = chapel.gm, chapel.ann
    gm.opens("Ask for a roll")
    gm.tick("They choose from", "Luck")
    gm.fill(tn=4, modifier=1)
    gm.tap("Ask", "#pane")
    expect(ann.button("Luck", "#choice")).to_contain_text("1 die, add 1, need 4 67%")
    chapel.terminal("cancel")
    hazard = gm.find("Hazard")
    gm.tick("Who", "Jo")
    hazard.get_by_text("More options").press("Enter")
    gm.fill(tn=4, defense_modifier=-2)
    gm.tap("Spring it")
    expect(ann.button("Defense")).to_contain_text("take off 2")


def test_nothing_carries_over_from_one_roll_to_the_next(chapel):
    ann = chapel.ann
    ann.find("Roll")
    ann.tick("Characteristic", "Luck")
    ann.fill(tn=12)
    ann.tap("Roll", "#pane footer")
    ann.find("Opposed action")
    for legend, choice in ("With", "Vigor"), ("Against", "Ghoul 1"), ("Who resists with", "Vigor"):
        ann.tick(legend, choice)
    ann.tap("Roll", "#pane footer")
    assert "Ghoul 1 reacts with Vigor" in chapel.terminal("log")
    expect(ann.find("Roll").get_by_role("spinbutton", name="TN")).to_have_value("")


def test_an_ally_is_offered_only_foes_and_a_sheet_shows_its_player(chapel):
    gm = chapel.gm
    chapel.terminal("stance ghoul1 ally", "combat start --dice 1,1,1,6,2")
    gm.tap("One by one")
    expect(gm.page.locator("#choice .stack button")).to_have_text([re.compile("Ghoul 2")])
    played_by = gm.opens("Played by", gm.picks("Jo"))
    expect(played_by.get_by_role("radio", name="Ann")).to_be_checked()


# A tap does what it was aimed at, once


@pytest.mark.parametrize("apart", [40, 450])
def test_two_taps_on_one_spot_make_one_change(chapel, apart):
    gm, ann = chapel.gm, chapel.ann
    twice(gm, "Lose a heart", gm.picks("Tamsin"), apart)
    chapel.terminal("request Jo luck", "request Jo vigor")
    ann.sees("Luck", "#choice h2")
    twice(ann, "Luck", "#choice", apart)
    ann.sees("Vigor", "#choice h2")
    assert (chapel.terminal.sheet("Tamsin")["vp"], len(chapel.terminal.game.prompts)) == (2, 1)


def test_a_stepper_and_the_dice_pad_take_quick_taps(chapel):
    ann = chapel.ann
    ann.use_real_dice()
    twice(ann, "TN: more", ann.find("Roll"), apart=100)
    expect(ann.page.get_by_role("spinbutton", name="TN")).to_have_value("2")
    ann.tick("Characteristic", "Agility")
    ann.tap("Roll", "#pane footer")
    twice(ann, "6", "#pad", apart=100)
    for value in "back", "2", "1":
        ann.page.locator(f"#pad [value='{value}']").press("Enter")
    expect(ann.page.locator(".roll").get_by_role("img", name="6 plus 2, counts")).to_be_visible()


def test_undo_and_redo_keep_their_places_and_an_open_sheet_stays(chapel):
    gm = chapel.gm
    chapel.terminal(COMBAT)
    gm.picks("Tamsin")

    def places():
        return [gm.button(name).bounding_box() for name in ("Undo", "Redo", "Lose a heart")]

    before = places()
    chapel.ann.tap("Pass")
    gm.sees("Reis's turn", "#choice")
    assert places() == before
    gm.tap("Undo")
    assert (places(), gm.page.locator("#pane-title").inner_text()) == (before, "Tamsin")


def test_nothing_moves_under_a_finger_and_a_late_tap_says_so(chapel):
    ann = chapel.ann
    chapel.terminal("request Jo luck")
    ann.sees("Luck", "#choice h2")
    ann.button("Luck", "#choice").hover()
    ann.page.wait_for_timeout(300)
    ann.page.mouse.down()
    chapel.terminal("answer Jo", "request Jo vigor")
    chapel.bo.sees("for Vigor", "#story")
    ann.page.mouse.up()
    ann.sees(re.compile("already answered|only just appeared"), "#notice")
    assert len(chapel.terminal.game.prompts) == 1


def test_a_heart_that_is_being_chosen_is_not_lost_again(chapel):
    ann = chapel.ann
    chapel.terminal("wound Jo")
    ann.tap("Sheet")
    expect(ann.button("Lose a heart")).to_be_disabled()
    ann.button("Lose a heart").press("Enter")
    ann.sees("First choose which one it was", "#notice")
    assert chapel.terminal.sheet("Jo")["vp"] == 2


def test_removing_a_player_asks_first(chapel):
    gm = chapel.gm
    gm.tap("Remove Ann", gm.opens("Invite"))
    gm.button("No, leave it").press("Enter")
    gm.tap("Remove Bo")
    gm.button("Yes").press("Enter")
    chapel.bo.sees("You have no seat here")
    assert [seat.name for seat in chapel.terminal.table.refresh().seats.values()] == ["GM", "Ann"]


def test_a_tap_that_waits_is_shown_and_sent_however_long_it_takes(far):
    ann = far.ann
    ann.page.clock.install()
    far.line.cut()
    expect(ann.page.locator("#offline")).to_be_visible()
    for trait in "Luck", "Vigor":
        ann.button(trait, "#choice").press("Enter")
    ann.page.clock.fast_forward("05:00")
    ann.button("Take it back", ann.page.locator(".notice", has_text="Vigor")).press("Enter")
    ann.sees("Waiting to send: Luck")
    far.line.mend()
    ann.sees("on Luck", ".roll")
    expect(ann.page.locator("#offline")).to_be_hidden()
    assert re.findall("Jo rolls ([A-Za-z]+)", far.terminal("log")) == ["Luck"]


def test_a_tap_whose_answer_is_lost_counts_once_and_the_next_counts_too(far):
    ann = far.ann
    far.line.loses_answers = True
    ann.button("Luck", "#choice").press("Enter")
    far.gm.sees("on Luck", "#story")
    far.line.cut()
    far.line.mend()
    ann.settle()
    assert far.terminal("log").count("Jo rolls Luck") == 1
    ann.tap("Luck", "#choice")
    assert far.terminal("log").count("Jo rolls Luck") == 2


def test_after_a_restart_the_round_the_turn_and_the_prompts_are_the_same(server, chapel):
    chapel.terminal("combat start --dice 1,2,3,6,5", "next", "attack ghoul2 Jo --dice 5,1,1")
    server.stop()
    expect(chapel.ann.page.locator("#offline")).to_be_visible()
    with Server(server.location, "--share", port=server.port):
        expect(chapel.ann.page.locator("#offline")).to_be_hidden()
        chapel.bo.page.reload()
        chapel.bo.sees("Combat · round 1", "#backdrop")
        chapel.ann.tap("Defense")
        chapel.gm.sees("Jo defends", "#story")


# Nothing that was typed or chosen is lost


def test_a_builder_keeps_its_signs_and_a_sign_can_be_added_later(server, gather):
    with Relay(server.port) as line:
        table = gather("vangogh", "Ysolde", "Bram", port=line.port)
        ann = table.ann
        builder = ann.find("Build a character")
        for _ in range(3):
            builder.get_by_role("button", name="Stealth: more").press("Enter")
        ann.sees("4 of 15 skill points", "#pane footer")
        builder.get_by_label("Sign of Stealth").fill("Soft shoes.")
        ann.fill(name="Ada")
        line.cut()
        expect(ann.page.locator("#offline")).to_be_visible()
        line.mend()
        expect(ann.page.locator("#offline")).to_be_hidden()
        ann.page.reload()
        expect(builder.get_by_label("Sign of Stealth")).to_have_value("Soft shoes.")
        ann.tap("Join the party")
        assert table.terminal.sheet("Ada")["signs"] == {"Stealth": "Soft shoes."}
        table.bo.tap("Sheet")
        table.bo.opens("Set a Sign")
        table.bo.tick("Skill", "Notice")
        table.bo.fill(text="Never blinks.")
        table.bo.tap("Set a Sign", "#pane")
        assert table.terminal.sheet("Bram")["signs"]["Notice"] == "Never blinks."


def test_a_chosen_second_roll_stays_while_another_field_is_typed_in(barge):
    ann = barge.ann
    form = ann.find("Set one roll up")
    ann.tick("First", "Notice")
    ann.tick("Then", "Taunt")
    ann.fill(then_difficulty=1)
    barge.terminal("drama give Ysolde")
    ann.sees("Drama Point", "#pane")
    expect(form.get_by_label("Then", exact=True).get_by_label("Taunt")).to_be_checked()


def test_a_second_line_of_chat_outlasts_the_first_landing(far):
    ann = far.ann
    ann.tap("Story")
    box = ann.page.get_by_label("What to say")
    far.line.cut()
    box.fill("First.")
    box.press("Enter")
    box.press_sequentially("Seco")
    far.line.mend()
    ann.sees("Ann: First.", "#story")
    ann.page.keyboard.type("nd")
    expect(box).to_have_value("Second")


def test_anothers_action_leaves_the_gms_text_focus_and_open_folds(chapel):
    gm = chapel.gm
    chapel.terminal(COMBAT)
    form = gm.opens("Ask for a roll")
    form.get_by_text("More options").press("Enter")
    gm.tick("They choose from", "Luck")
    why = form.get_by_label("What it is for")
    why.fill("to find the sex")
    chapel.ann.tap("Pass")
    chapel.terminal("wound Jo", "rename Reis Rhys")
    gm.sees("Rhys", "#pane")
    gm.page.keyboard.type("ton")
    for _ in "as it is", "after a reload":
        expect(why).to_have_value("to find the sexton")
        expect(form.get_by_label("Luck")).to_be_checked()
        expect(form.get_by_text("Who sees it")).to_be_visible()
        gm.page.reload()


def test_a_refusal_keeps_what_was_typed(chapel):
    gm = chapel.gm
    gm.find("Paste a character")
    gm.fill(sheet="Rat: VCs 1d8")
    gm.tap("Add", "#pane footer")
    gm.sees("Only six-sided dice", "#notice")
    expect(gm.page.locator("#pane textarea")).to_have_value("Rat: VCs 1d8")


# You see your own roll


def test_your_roll_shows_whole_though_someone_spoke_and_a_heart_is_asked_for(chapel):
    ann = chapel.ann
    chapel.terminal("hazard Jo 1d6+9 --tn 999", "say Look out!")
    ann.sees("Look out!", "#spotlight")
    ann.tap("Defense")
    ann.sees("which heart to lose", "#choice")
    ann.sees("The hazard wounds Jo.", ".roll")
    assert ann.has_in_sight(".roll .main, .roll .outcome, #choice button")
    ann.tap("Spirit", "#choice")
    expect(ann.page.locator(".roll")).to_have_count(0)


def test_the_first_roll_of_a_kind_explains_itself(chapel):
    ann = chapel.ann
    ann.tap("Luck", "#choice")
    ann.sees("Only the highest die counts", ".roll")
    ann.tap("Vigor", "#choice")
    ann.sees("on Vigor", ".roll")
    expect(ann.page.locator(".lesson")).to_have_count(0)
    ann.opens("TN", ann.opens("How to play"))
    ann.sees("The target number is what a roll must meet", "#pane")


def test_a_secret_answer_is_confirmed(chapel):
    chapel.terminal("request Jo luck --audience gm")
    chapel.ann.sees("Luck", "#choice h2")
    chapel.ann.tap("Luck", "#choice")
    chapel.ann.sees("Rolled. Only the GM sees it.", "#notice")


# Every message speaks to the person reading it


def test_refusals_are_in_the_tables_words_and_lead_on(server, chapel):
    gm = chapel.gm
    gm.opens("Ask for a roll")
    gm.tap("Ask", "#pane")
    gm.sees("First choose: They choose from.", "#notice")
    chapel.terminal(COMBAT)
    gm.opens("Act or attack…", gm.picks("Tamsin"))
    gm.opens("Any roll…")
    gm.tick("Characteristic", "Luck")
    gm.tap("Roll", "#pane footer")
    gm.sees("It is Jo's turn, not Tamsin's. End that turn first. You can allow it.", "#notice")
    gm.tap("Allow it")
    chapel.ann.sees("GM's call: Tamsin acts out of turn", "#story")
    gm.button("Redo").press("Enter")
    gm.sees("Nothing has been undone.", "#notice")
    chapel.bo.page.goto(chapel.bo.page.url.replace("player", "gm"))
    chapel.bo.page.get_by_role("link", name="Your tables").click()
    chapel.bo.sees("The Drowned Chapel, as a player")


def test_a_seat_goes_elsewhere_by_a_link_with_nothing_to_type(browser, chapel):
    pane = chapel.ann.opens("Use this seat elsewhere", chapel.ann.opens("Menu"))
    expect(pane.locator(".qr svg")).to_be_visible()
    Person(browser, pane.get_by_label("Your seat").input_value()).sees("Jo", "#self")


def test_a_name_shows_as_typed_and_turns_nothing_round(chapel):
    ann = chapel.ann
    for name in "<b>x</b>\"'", "שרה":
        ann.tap("Sheet")
        ann.opens("Rename")
        ann.fill(name=name)
        ann.tap("Rename", "#pane")
        ann.tap("Play")
        ann.tap("Luck", "#choice")
        for part in "#roster", "#story":
            chapel.gm.sees(name, part)
    expect(chapel.gm.page.locator("#story bdi").last).to_have_text("שרה")


def test_many_hearts_are_counted_and_both_fates_are_offered(chapel):
    gm = chapel.gm
    chapel.terminal(
        "add 'Ogre: VCs 2d6, Attack 1d6, Damage 1d6, Defense 1d6, Health 12'",
        "wound Ogre 2",
        "wound Tamsin 3",
    )
    expect(gm.picks("Ogre").locator(".hearts")).to_contain_text("10/12")
    sheet = gm.picks("Tamsin")
    for fate in "Will recover", "Dies":
        expect(gm.button(fate, sheet)).to_be_visible()


def test_a_turn_by_keyboard_alone(chapel):
    chapel.terminal(COMBAT)
    page = chapel.ann.page
    for control, outcome in ("Ghoul ×2", "Jo attacks Ghoul 1"), ("End turn", "Jo's turn ends"):
        chapel.ann.sees(control, "#choice")
        assert any(
            page.keyboard.press("Tab")
            or page.evaluate("document.activeElement.textContent").strip().startswith(control)
            for _ in range(99)
        )
        page.keyboard.press("Enter")
        chapel.ann.sees(outcome, "#story")
    chapel.gm.page.keyboard.press("/")
    expect(chapel.gm.page.get_by_label("Type a move")).to_be_focused()
    chapel.gm.page.keyboard.type("belfry\n")
    chapel.gm.sees("The great bell has no tongue", "#scene")


def test_an_old_browser_is_told_so(server, browser):
    context = browser.new_context()
    context.add_init_script("delete window.HTMLDialogElement")
    Person(browser, f"{server.origin}/", context=context).sees("too old for the table")
    expect(context.pages[0].locator("#too-old")).to_be_visible()
    context.close()


# Seats


def test_the_host_alone_lets_phones_in_without_a_restart(browser, tmp_path):
    with Server(tmp_path / "quiet.db") as server:
        host = Person(browser, server.link, LAPTOP)
        host.button("Play The Drowned Chapel").click()
        host.page.wait_for_url("**/gm")
        other_gm = server.visitor(server.terminal("use The Drowned Chapel"), "gm")
        assert other_gm.do("share").status_code == 403
        assert other_gm.http.get("/healthz", headers={"Host": "table.test"}).status_code == 403
        host.tap("Let phones in", host.opens("Invite"))
        expect(host.page.locator(".qr")).to_be_visible()
        ann = join(browser, host.page.get_by_label("Invitation").input_value(), "Ann", "Jo")
        host.sees("Jo · connected", "#pane")
        ann.context.close()
        host.sees("Jo · not connected", "#pane")
        host.context.close()


def test_a_seat_belongs_to_one_game(server, browser, chapel):
    link = f"{server.origin}/enter#{server.secret_of(server.terminal('sample vangogh'), 'guest')}"
    second = join(browser, link, "Annie", "Nell", context=chapel.ann.context)
    chapel.ann.page.reload()
    chapel.ann.sees("Jo", "#self")
    second.sees("Nell", "#self")


def test_at_a_new_address_a_player_gets_their_seat_and_their_open_form_back(browser, chapel):
    chapel.ann.find("Appeal to the GM")
    chapel.ann.fill(detail="I know the sexton")
    expect(chapel.ann.page.locator("[data-stale]")).to_have_count(0)
    phone = Person(browser, re.sub("//[^:]*", "//moved.test", chapel.invitation))
    phone.button("I am Ann").click()
    phone.sees("Waiting for the GM")
    chapel.gm.tap("Let Ann in")
    expect(phone.page.locator("[name=detail]")).to_have_value("I know the sexton")
    chapel.ann.sees("You have no seat here")
