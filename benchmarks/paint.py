"""A tap until its result is painted, on a phone-sized Chromium whose CPU is slowed six times.

Give the `sixes` command of another release, to measure that in turns with this one.
"""

import contextlib
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import sync_playwright

from benchmarks.measure import SIXES, duration, table

TAPS = 36
NPC = "VCs 2d6, Attack 3d6, Damage 1d6, Defense 1d6, Health 3"
CROWDS = {
    "the sample": [],
    "50 NPCs, as copies": [["add", f"Rat: {NPC}", "--count", "48", "--stage", "open"]],
    "50 NPCs, all different": [["add", f"Rat {n}x: {NPC}", "--stage", "open"] for n in range(48)],
}
# From the finger's lifting to the end of the first frame that shows the new roll.
WATCH = """() => {
    const result = () => (document.querySelector(".roll")?.dataset.key ?? document.querySelector("#log > *")?.id);
    const before = result();
    window.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The tap showed nothing.")), 5000);
        let tapped;
        addEventListener("pointerup", (event) => (tapped = event.timeStamp), { once: true, capture: true });
        const watching = new MutationObserver(() => {
            if (!tapped || [before, undefined].includes(result())) return;
            watching.disconnect();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.now() - tapped);
                port2.postMessage(0);
            });
        });
        watching.observe(document.body, { childList: true, subtree: true });
    });
}"""


@contextlib.contextmanager
def phone(browser, sixes, crowd):
    with tempfile.TemporaryDirectory() as folder:
        store = ["--store", f"{folder}/games.db"]
        for words in ["sample", "vital"], *crowd:
            subprocess.run([sixes, *words, *store], check=True, capture_output=True)
        serve = [sixes, "serve", "--no-browser", "--port", "0", "--json", *store]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                origin = json.loads(server.stdout.readline())["link"].partition("/enter")[0]
                told = subprocess.check_output([sixes, "link", "players", *store], text=True)
                yield seated(
                    browser, f"{origin}/enter#{re.search('#([A-Za-z0-9_-]{22})', told)[1]}"
                )
            finally:
                server.terminate()


def seated(browser, invitation):
    context = browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page = context.new_page()
    page.goto(invitation)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Join").click()
    page.get_by_role("button", name="Play Jo").first.press("Enter")
    page.get_by_role("button", name=re.compile("^Luck")).first.scroll_into_view_if_needed()
    return page


def tap(page):
    box = page.get_by_role("button", name=re.compile("^Luck")).first.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 12)
    page.evaluate(WATCH)
    # A slowed page keeps a core busy even when idle, so only the one that is measured is slowed.
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    page.mouse.down()
    page.wait_for_timeout(90)
    page.mouse.up()
    seconds = page.evaluate("painted") / 1000
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    browser.detach()
    return seconds


def main(releases):
    rows = []
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        with contextlib.ExitStack() as stack:
            pages = {
                (name, sixes): stack.enter_context(phone(browser, sixes, crowd))
                for name, crowd in CROWDS.items()
                for sixes in releases
            }
            times = {key: [] for key in pages}
            for _ in range(TAPS):
                for key, page in pages.items():
                    time.sleep(0.7 / len(pages))
                    times[key].append(tap(page))
    medians = {key: statistics.median(each[TAPS // 3 :]) for key, each in times.items()}
    for name in CROWDS:
        cells = [
            f"{duration(medians[name, r])} ({medians[name, r] / medians['the sample', r]:.2f})"
            for r in releases
        ]
        against = [f"{medians[name, SIXES] / medians[name, other]:.2f}" for other in releases[1:]]
        rows.append((name, *cells, *against))
    others = ["the other release", "ratio"] * len(releases[1:])
    table(("tap to painted result (times the sample)", "this release", *others), *rows)


if __name__ == "__main__":
    main([SIXES, *sys.argv[1:2]])
