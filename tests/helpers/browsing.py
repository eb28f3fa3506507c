"""Real Chromium. Players reach the table over plain HTTP, under a name that is not localhost."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
TV = {"width": 1920, "height": 1080}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
IN_SIGHT = """elements => elements.length > 0 && elements.every((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const seen = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return seen(top + 2) && seen(bottom - 2);
})"""
expect.set_options(timeout=15_000)


def chromium_path():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    assert path, "These tests need Chromium on PATH. scripts/test installs it."
    return path


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        rules = (
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
        )
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[*QUIET, rules])


class Person:
    """Someone at a browser of their own, who finds things by the words on them."""

    def __init__(self, browser, link, viewport=PHONE, context=None, **options):
        self.context = context or browser.new_context(
            viewport=viewport, reduced_motion="reduce", **options
        )
        self.context.set_default_timeout(15_000)
        self.page, self.errors, self.taps = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on(
            "console", lambda m: "Content Security" in m.text and self.errors.append(m.text)
        )
        self.page.goto(link)
        self.page.wait_for_url(lambda url: "/enter" not in url)

    def button(self, name, within=None):
        name = re.compile(rf"^{re.escape(name)}($|[\s,:])") if isinstance(name, str) else name
        scope = self.page.locator(within) if isinstance(within, str) else within or self.page
        return scope.get_by_role("button", name=name).first

    def settle(self):
        expect(self.page.locator("body:not(:has(dialog[open])) [aria-busy]")).to_have_count(0)

    def tap(self, name, within=None):
        """It must be there to be tapped. A key then presses it, so no pause is needed between two."""
        button = self.button(name, within)
        button.hover()
        button.press("Enter")
        self.taps += 1
        self.settle()

    def click(self, name, within=None):
        """With a finger, as slowly as a person does."""
        button = self.button(name, within)
        button.wait_for()
        self.page.wait_for_timeout(650)
        button.click()

    def opens(self, name, within=None):
        """Tap something that opens a pane."""
        form = self.page.locator("#pane:not([hidden]) form")
        before = form.get_attribute("data-draft") if form.count() else ""
        self.tap(name, within)
        expect(form).not_to_have_attribute("data-draft", before)
        return form

    def find(self, words):
        """Open a pane by typing for it."""
        finder = "Find" if self.page.url.endswith("/gm") else "More…"
        self.opens(finder).get_by_role("textbox").fill(words)
        expect(self.page.locator("[data-stale]")).to_have_count(0)
        return self.opens(words, "#pane")

    def close(self):
        while self.page.locator("#pane:not([hidden])").count():
            self.page.keyboard.press("Escape")

    def tick(self, legend, *labels, within="#pane"):
        """Leave exactly these ticked."""
        group = self.page.locator(within).get_by_role("group", name=legend, exact=True)
        group.get_by_label(labels[0], exact=True).wait_for()
        for box in group.locator("label").all():
            wanted, control = box.inner_text().strip() in labels, box.locator("input")
            if wanted != control.is_checked() and (
                wanted or control.get_attribute("type") != "radio"
            ):
                control.press("Space")
                self.taps += 1

    def fill(self, within="#pane", **fields):
        for name, value in fields.items():
            self.page.locator(within).locator(f"[name={name}]:visible").last.fill(str(value))

    def use_real_dice(self):
        self.tap("I roll real dice", self.opens("Menu"))
        expect(self.button("I roll real dice")).to_have_attribute("aria-pressed", "true")
        self.close()

    def roll(self, name, faces, within="#choice"):
        self.tap(name, within)
        for face in faces:
            self.page.locator(f"#pad [value='{face}']").press("Enter")
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def sees(self, text, part="body"):
        expect(self.page.locator(part)).to_contain_text(text)

    def has_in_sight(self, selector):
        """Whether all of each is there to see, with no scrolling."""
        return self.page.locator(selector).evaluate_all(IN_SIGHT)

    def picks(self, character):
        """Open a sheet from the GM's list."""
        return self.opens(character, "#roster")


def join(browser, invitation, name, character=None, **options):
    player = Person(browser, re.sub("//[^:]*", "//table.test", invitation, count=1), **options)
    player.page.get_by_label("Your name").fill(name)
    player.button("Join").click()
    player.page.wait_for_url("**/player")
    if character:
        player.tap(f"Play {character}", "#choice")
        player.sees(character, "#self")
    return player
