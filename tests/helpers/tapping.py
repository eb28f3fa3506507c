"""Playing by the screens alone: each taps the likeliest button of whatever is asked of them."""

import time

from browsing import IN_SIGHT

# The GM's choices that move play on though nobody is waiting for them.
_THE_GMS = ["round", "interval", "won", "The fight is over", "race", "chase", "defeat"]
_STEP = f"""async (alsoThese) => {{
    await new Promise(requestAnimationFrame);
    const choice = document.querySelector("#choice form");
    if (!choice || document.querySelector("[aria-busy]")) return null;
    const key = choice.dataset.draft;
    if (!("wanted" in choice.dataset || alsoThese.includes(key))) return null;
    const named = (label) => [...choice.querySelectorAll("button")].find((b) => b.textContent.trim() === label);
    const inReach = document.querySelector(".track li:nth-last-child(2) .face");
    const button =
        (key === "chase" && inReach && named("Caught")) ||
        (key === "harm" && /Ysolde|Bram|Nell/.test(choice.textContent) && named("A wound")) ||
        choice.querySelector(".stack button, .pairs button") || named("Pass");
    if (!button) throw new Error(`Nothing to tap: ${{choice.innerText}}`);
    const toSee = [button, ...document.querySelectorAll(".phone .roll :is(.main, .outcome)")];
    const inSight = ({IN_SIGHT})(toSee);
    const seen = !inSight && document.querySelector(".play, .table").innerText;
    button.click();
    return {{ key, inSight, seen }};
}}"""


def step(person):
    """Tap once, if there is something to do. It must be in sight, and so must one's last roll."""
    done = person.page.evaluate(_STEP, _THE_GMS)
    if done:
        assert done["inSight"], done
        person.taps += 1
        person.settle()
    return done


def play_on(take_steps, is_over):
    deadline = time.monotonic() + 180
    while not is_over():
        assert time.monotonic() < deadline, "Play does not move on."
        if not any(take_steps()):
            time.sleep(0.02)
