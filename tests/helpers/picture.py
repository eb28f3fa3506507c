"""The README's picture: the three screens, in the sample's first fight."""

import base64
import sys
import tempfile

from browsing import LAPTOP, TV, Person, chromium, join
from serving import Server

FRAME = """<body style="margin: 0">
<style>img {{ border: 10px solid #2b2f36; box-shadow: 0 8px 30px #0008; position: absolute }}</style>
<img style="border-radius: 10px; left: 225px; top: 20px; width: 1120px" src="{}">
<img style="border-radius: 16px; left: 30px; top: 700px; width: 1120px" src="{}">
<img style="border-radius: 34px; left: 1200px; top: 700px; width: 354px" src="{}">"""

with (
    tempfile.TemporaryDirectory() as folder,
    Server(f"{folder}/games.db", "--share") as server,
    chromium() as browser,
):
    terminal, dark = server.terminal("sample vital", seed=11), {"color_scheme": "dark"}
    links = {
        role: f"{server.origin}/enter#{server.secret_of(terminal, role)}"
        for role in ("gm", "screen", "guest")
    }
    gm, tv = Person(browser, links["gm"], LAPTOP, **dark), Person(browser, links["screen"], TV)
    ann = join(browser, links["guest"], "Ann", "Jo", **dark)
    join(browser, links["guest"], "Bo", "Reis")
    gm.tap("Got it")
    terminal("combat start --dice 6,5,4,2,1", "attack Jo ghoul1 --dice '6+3,4,2,1 / 3 / 5'")
    gm.sees("%", "#roster-head")
    gm.page.mouse.move(0, 0)
    ann.sees("Jo wounds")
    shots = (base64.b64encode(person.page.screenshot()).decode() for person in (tv, gm, ann))
    frame = browser.new_page(viewport={"width": 1604, "height": 1390})
    frame.set_content(FRAME.format(*(f"data:image/png;base64,{shot}" for shot in shots)))
    frame.screenshot(path=sys.argv[1], omit_background=True)
