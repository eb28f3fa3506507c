"""The GM's laptop and a player's phone, in the middle of the sample's first fight."""

import base64
import sys
import tempfile

from browsing import LAPTOP, Person, chromium, join
from serving import Server

with (
    tempfile.TemporaryDirectory() as folder,
    Server(f"{folder}/games.db", "--share") as server,
    chromium() as browser,
):
    terminal = server.terminal("sample vital", seed=11)
    gm = Person(browser, f"{server.origin}/enter#{server.secret_of(terminal, 'gm')}", LAPTOP)
    ann = join(
        browser, gm.page.locator("#invite-link").input_value(), "Ann", "Jo", color_scheme="dark"
    )
    terminal("combat start --dice 4,2,6,5,1", "attack Tamsin ghoul2", "attack ghoul1 Reis", "next")
    gm.sees("Forecast")
    ann.sees("Jo's turn")
    laptop, phone = (base64.b64encode(person.page.screenshot()).decode() for person in (gm, ann))
    frame = browser.new_page(viewport={"width": 1740, "height": 850})
    style = "border: 10px solid #27211b; border-radius: {}px"
    frame.set_content(
        '<body style="display: flex; gap: 30px; align-items: center; justify-content: center; height: 100vh; margin: 0">'
        f'<img style="{style.format(18)}" src="data:image/png;base64,{laptop}">'
        f'<img style="{style.format(36)}" src="data:image/png;base64,{phone}">'
    )
    frame.screenshot(path=sys.argv[1], omit_background=True)
