"""For the friend in another town, and for the room's shared screen."""

import re

from playwright.sync_api import expect

from browsing import TV, Person


def test_a_player_who_is_wanted_is_called_by_title_icon_buzz_and_chime(chapel):
    ann = chapel.ann
    ann.page.clock.install()
    ann.page.evaluate(
        """() => {
            window.calls = [];
            navigator.vibrate = () => calls.push("buzz");
            OscillatorNode.prototype.start = () => calls.push("tone");
            OscillatorNode.prototype.stop = () => {};
        }"""
    )

    def called():
        ann.page.clock.fast_forward(5000)
        chapel.terminal("request Jo luck")
        expect(ann.page).to_have_title(re.compile("^● Jo rolls Luck"))
        expect(ann.page.locator("link[rel=icon]")).to_have_attribute("href", "/static/wanted.svg")
        chapel.terminal("cancel")
        expect(ann.page).to_have_title("The Drowned Chapel · Sixes")
        return ann.page.evaluate("calls.splice(0)")

    assert called() == ["buzz", "tone", "tone"]
    ann.tap("Sound when I am wanted", ann.opens("Menu"))
    assert called() == ["buzz"]


def test_a_whisper_is_between_one_player_and_the_gm(chapel):
    gm, ann, bo = chapel.gm, chapel.ann, chapel.bo
    ann.tap("Story")
    ann.page.get_by_label("Whisper to the GM").press("Space")
    ann.page.get_by_label("What to say").fill("I pocket it.")
    ann.tap("Say")
    gm.sees("Ann whispers to GM: I pocket it. secret", "#story")
    for hearer, words in ("Whisper to Ann", "Nobody saw."), ("A note to myself", "Bo saw."):
        gm.page.get_by_label("Who hears it").select_option(label=hearer)
        gm.page.get_by_label("What to say").fill(words)
        gm.tap("Say")
    chapel.terminal("say Onward.")
    for person in ann, bo:
        person.sees("Onward.", "#story")
    heard = [re.findall("pocket|saw", person.page.content()) for person in (ann, bo)]
    assert (set(heard[0]), "Bo saw" in ann.page.content(), heard[1]) == (
        {"pocket", "saw"},
        False,
        [],
    )


def test_unread_lines_are_counted_and_after_a_day_the_story_opens_at_them(chapel):
    ann, address = chapel.ann, chapel.ann.page.url
    ann.sees("Bo plays Reis", "#story")
    ann.tap("Story")
    ann.tap("Play")
    chapel.terminal("say One.", "say Two.")
    expect(ann.page.locator("#unread")).to_have_text("2")
    ann.page.goto("about:blank")
    chapel.terminal("say Three.")
    ann.page.clock.set_system_time(ann.page.evaluate("Date.now()") / 1000 + 86_400)
    ann.page.goto(address)
    expect(ann.page.locator(".missed")).to_have_text("GM: One.")
    expect(ann.page.get_by_text("Three.").last).to_be_visible()
    search = ann.opens("Search")
    ann.fill(words="gm two")
    expect(search.locator(".deed")).to_have_text([re.compile("GM: Two.")])


def test_the_shared_screen_shows_the_code_if_the_gm_says_so_until_play_begins(
    server, browser, chapel
):
    gm = chapel.gm
    tv = Person(browser, f"{server.origin}/enter#{server.secret_of(chapel.terminal, 'screen')}", TV)
    tv.sees("The tide is out", "#spotlight")
    assert chapel.invitation.partition("#")[2] not in tv.page.content()
    gm.tap("Show it on the shared screen", gm.opens("Invite"))
    expect(tv.page.locator(".qr")).to_be_visible()
    chapel.ann.tap("Luck", "#choice")
    tv.sees("on Luck", ".roll")
