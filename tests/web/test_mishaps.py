"""Tapping and typing while the line drops, the server restarts and the page reloads."""

import os
from contextlib import ExitStack
from random import Random

import pytest
from playwright.sync_api import expect

from sixes.store import open_store

from browsing import join
from serving import Relay, Server
from terminal import Terminal

# It reads the button and taps it in one go, as an eye and a finger do.
TAP = """async (nth) => {
    const { page } = await import("/static/page.js");
    const button = document.querySelectorAll("#choice .pairs button")[nth];
    if (!button || button.matches("[aria-busy]")) return null;
    const shown = [button.querySelector(".label").firstChild, button.querySelector(".chance")];
    const [trait, pool] = shown.map((node) => node.textContent.trim());
    button.click();
    return { request: page.outbox.at(-1).tap.request, trait: trait.toLowerCase(), pool };
}"""


class Evening:
    def __init__(self, browser, location, stack, seed):
        self.random, self.location, self.stack = Random(seed), location, stack
        self.server = stack.enter_context(Server(location, "--share"))
        self.terminal = Terminal(stack.enter_context(open_store(str(location))))
        self.terminal("sample vital")
        self.line = stack.enter_context(Relay(self.server.port))
        secret = self.server.secret_of(self.terminal, "guest")
        self.ann = join(browser, f"http://table.test:{self.line.port}/enter#{secret}", "Ann", "Jo")
        self.ann.page.set_viewport_size({"width": 1280, "height": 720})
        stack.callback(self.ann.context.close)
        self.box = self.ann.page.get_by_label("What to say")
        self.taps, self.said, self.typed = [], [], ""

    def tap(self):
        self.taps += filter(None, [self.ann.page.evaluate(TAP, self.random.randrange(6))])

    def type(self):
        self.typed += (letters := f"w{self.random.randrange(1000)}")
        self.box.focus()
        self.box.press("End")
        self.box.press_sequentially(letters)

    def say(self):
        if self.typed:
            self.box.press("Enter")
            self.said, self.typed = [*self.said, self.typed], ""

    def change_the_pools(self):
        self.terminal(f"condition Jo moody --bonus {self.random.randrange(1, 5)}")

    def drop_the_line(self):
        self.line.cut()

    def lose_answers(self):
        self.line.loses_answers = True

    def mend_the_line(self):
        self.line.cut()
        self.line.mend()
        expect(self.ann.page.locator("#offline")).to_be_hidden()

    def restart(self):
        self.server.process.kill()
        self.server.stop()
        self.server = self.stack.enter_context(
            Server(self.location, "--share", port=self.server.port)
        )

    def reload(self):
        self.mend_the_line()
        self.ann.page.reload()
        self.ann.sees("Luck", "#choice")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MISHAPS", 2))))
def test_no_draft_is_lost_and_each_tap_acts_once_as_it_was_shown(browser, tmp_path, seed):
    with ExitStack() as stack:
        evening = Evening(browser, tmp_path / "games.db", stack, seed)
        weights = {
            evening.tap: 12,
            evening.type: 8,
            evening.say: 4,
            evening.change_the_pools: 2,
            evening.drop_the_line: 2,
            evening.lose_answers: 2,
            evening.mend_the_line: 3,
            evening.restart: 1,
            evening.reload: 2,
        }
        for happen in evening.random.choices(list(weights), list(weights.values()), k=70):
            happen()
            evening.ann.page.wait_for_timeout(evening.random.choice([0, 0, 5, 60]))
            assert evening.box.input_value() == evening.typed
        evening.mend_the_line()
        evening.type()
        evening.say()
        evening.ann.sees(evening.said[-1], "#story")

        table = evening.terminal.table
        seat, rolled = max(table.refresh().seats), []
        for tap in evening.taps:
            if row := table.store.answer_to(table.game.id, f"{seat}:{tap['request']}"):
                made = table.history.read(row).events[0].throw
                rolled.append(made)
                assert (made.trait, str(made.roll.pool)) == (tap["trait"], tap["pool"])
        log = evening.terminal("log --all")
        assert log.count("Jo rolls") == len(rolled) > len(evening.taps) / 4
        assert [
            line.partition("Ann: ")[2] for line in log.splitlines() if "Ann: " in line
        ] == evening.said
        assert evening.ann.errors == []
