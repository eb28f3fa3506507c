"""A phone on another host: let in, the host restarted, and then at a new address.

scripts/test-phones runs this in the host's network namespace, and names the phone's.
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from browsing import LAPTOP, QUIET, Person, chromium_path
from serving import Server

PHONES_NAMESPACE, DEVICE, FIRST, SECOND = sys.argv[1:]
HALF_WRITTEN = "Brann the half-"


def invitation(gm):
    gm.close()
    return gm.opens("Invite").get_by_label("Invitation").input_value()


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, ExitStack() as stack:
    launcher = Path(folder, "chromium")
    launcher.write_text(
        f'#!/bin/sh\nexec ip netns exec {PHONES_NAMESPACE} {chromium_path()} "$@"\n'
    )
    launcher.chmod(0o755)
    laptop, phone = (
        playwright.chromium.launch(executable_path=path, args=QUIET)
        for path in (chromium_path(), launcher)
    )
    server = stack.enter_context(Server(f"{folder}/games.db"))
    terminal = server.terminal("sample vital")
    gm = Person(laptop, server.link, LAPTOP)
    gm.page.get_by_role("link", name="The Drowned Chapel").click()

    unreached = phone.new_page()
    unreached.goto("about:blank")
    reach = f"fetch('http://{FIRST}:{server.port}/healthz', {{mode: 'no-cors'}}).then(() => true, () => false)"
    assert not unreached.evaluate(reach)
    gm.tap("Let phones in", gm.opens("Invite"))
    expect(gm.page.locator(".qr")).to_be_visible()
    link = invitation(gm)
    assert link.startswith(f"http://{FIRST}:")
    ann = Person(phone, link)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Join").click()
    ann.opens("Build a character", "#choice")
    ann.fill(name=HALF_WRITTEN)
    print("Let in.")

    server.stop()
    expect(ann.page.locator("#offline")).to_be_visible()
    server = stack.enter_context(Server(server.location, port=server.port))
    for person in ann, gm:
        expect(person.page.locator("#offline")).to_be_hidden()
    expect(ann.page.locator("#pane [name=name]")).to_have_value(HALF_WRITTEN)
    print("The host restarted, and remembered to let phones in.")

    for change, address in ("del", FIRST), ("add", SECOND):
        subprocess.run(["ip", "address", change, f"{address}/24", "dev", DEVICE], check=True)
    expect(ann.page.locator("#offline")).to_be_visible(timeout=20_000)
    link = invitation(gm)
    assert link.startswith(f"http://{SECOND}:")
    ann.page.goto(link)
    ann.button("I am Ann").click()
    gm.close()
    gm.tap("Let Ann in")
    expect(ann.page.locator("#pane [name=name]")).to_have_value(HALF_WRITTEN)
    assert ann.errors == gm.errors == []
    print("The host moved, and the phone has its seat and its form.")
