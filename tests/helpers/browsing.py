"""Real Chromium. Players reach the table over plain HTTP, under a name that is not localhost."""

import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    assert path, "These tests need Chromium on PATH. scripts/test installs it."
    with sync_playwright() as playwright:
        rules = (
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
        )
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, rules])


class Person:
    """Someone at a browser of their own, who finds things by the words on them."""

    def __init__(self, browser, link, viewport=PHONE, context=None, **options):
        self.context = context or browser.new_context(
            viewport=viewport, reduced_motion="reduce", **options
        )
        self.context.set_default_timeout(15_000)
        self.page, self.errors, self._tapped = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on(
            "console", lambda m: "Content Security" in m.text and self.errors.append(m.text)
        )
        self.page.goto(link)
        self.page.wait_for_url(lambda url: "/enter" not in url)

    def button(self, name, within=None):
        name = re.compile(rf"^{re.escape(name)}(\s|$)")
        return (within or self.page).get_by_role("button", name=name).first

    def tap(self, name, within=None):
        """Tap as a person would: not so soon after the last one that it reads as a double tap."""
        time.sleep(max(0, self._tapped + 0.32 - time.monotonic()))
        self.button(name, within).click()
        self._tapped = time.monotonic()
        expect(self.page.locator("body:not(:has(dialog[open])) [aria-busy]")).to_have_count(0)

    def open(self, title, within=None):
        summary = (
            (within or self.page)
            .locator("summary")
            .filter(has_text=re.compile(f"^{re.escape(title)}"))
            .first
        )
        fold = summary.locator("..")
        if fold.get_attribute("open") is None:
            summary.click()
        return fold

    def tick(self, within, legend, *labels):
        """Leave exactly these ticked."""
        group = within.get_by_role("group", name=legend, exact=True)
        for box in group.get_by_role("checkbox").all():
            box.uncheck()
        for label in labels:
            group.get_by_label(label, exact=True).check()

    def fill(self, within, **fields):
        for name, value in fields.items():
            control = within.locator(f"[name={name}]:visible").last
            if control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(str(value))

    def use_real_dice(self):
        self.tap("I roll real dice", self.open("Menu"))
        expect(self.page.locator("[data-rolls=real]")).to_be_attached()
        self.page.keyboard.press("Escape")

    def roll(self, name, faces, within=None):
        self.tap(name, within)
        for face in faces:
            self.page.locator(f"#pad [value='{face}']").click()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def sees(self, text, part="main"):
        expect(self.page.locator(part)).to_contain_text(text)

    def picks(self, character):
        self.page.locator("#cast").get_by_role("button", name=re.compile(f"^{character}")).click()
        self.sees(character, "#sheet h2")


def join(browser, invitation, name, character=None, **options):
    player = Person(browser, re.sub("//[^:]*", "//table.test", invitation, count=1), **options)
    player.page.get_by_label("Your name").fill(name)
    player.button("Join").click()
    player.page.wait_for_url("**/player")
    if character:
        player.tap(f"Play {character}")
        player.sees(character, "#sheet h2")
    return player
