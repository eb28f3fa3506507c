"""Reading pools: `3d6-2` is VitalRPG's, and `5D` is Van Gogh's."""

import re
from functools import lru_cache

from sixes import limits
from sixes.pools import vangogh, vital
from sixes.refusal import Unreadable
from sixes.text import quoted

MINUS_SIGNS = "-−–—‐‑‒"
_TO_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
# Digits that a space parts are never joined: "3d6 2" is not 3d62.
_SPARE_SPACE = re.compile("(?<![0-9]) | (?![0-9])")
_VITAL = re.compile("([0-9]*)d6((?:[+-][0-9]+)*)")
_VANGOGH = re.compile("[0-9]+d(?:[+-][0-9]+d)*")
_HOW = "Write 3d6-2 for VitalRPG, or 5D for Van Gogh."


@lru_cache(maxsize=256)
def read_pool(text: str) -> vital.Pool | vangogh.Pool:
    limits.at_most(len(text), limits.NAME, "characters in a pool")
    squeezed = _SPARE_SPACE.sub("", " ".join(text.lower().split()))
    squeezed = squeezed.translate(_TO_MINUS)
    if found := _VITAL.fullmatch(squeezed):
        modifier = sum(map(int, re.findall(r"[+-][0-9]+", found[2])))
        limits.within(modifier, -limits.NUMBER, limits.NUMBER, "A modifier")
        return vital.Pool(_dice(int(found[1] or 1)), modifier)
    if _VANGOGH.fullmatch(squeezed):
        return vangogh.Pool(_dice(sum(map(int, squeezed.split("d")[:-1]))))
    raise Unreadable(f"{quoted(text)} is not a pool. {_why_not(squeezed)}")


def read_vital(text: str) -> vital.Pool:
    pool = read_pool(text)
    if not isinstance(pool, vital.Pool):
        raise Unreadable(f"{pool} is a Van Gogh pool. VitalRPG writes {pool.dice}d6.")
    return pool


def read_vangogh(text: str, cap: int | None = vangogh.DIE_CAP) -> vangogh.Pool:
    pool = read_pool(text)
    if not isinstance(pool, vangogh.Pool):
        raise Unreadable(f"{pool} is a VitalRPG pool. Van Gogh writes {pool.dice}D.")
    return vangogh.Pool(pool.dice, cap)


def read_cap(typed: str | int | None) -> int | None:
    text = str(typed).strip().lower()
    if text == "none":
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise Unreadable(f"{quoted(text)} is not a Die Cap. Give a number of dice, or none.")
    return limits.within(int(text), 1, limits.DICE, "The Die Cap")


def read_distance(text: str) -> tuple[str, int | None]:
    """Split `Jo@3` or `2d6@3` into what runs and how far off it is."""
    found = re.fullmatch(r"(.*)@\s*([0-9]{1,9})\s*", text)
    return (found[1], int(found[2])) if found else (text, None)


def _dice(count: int) -> int:
    return limits.within(count, 1, limits.DICE, "The dice in a pool")


def _why_not(text: str) -> str:
    if any(sides != "6" for sides in re.findall(r"d([0-9]+)", text)):
        return f"Both games use six-sided dice only. {_HOW}"
    if text.count("d6") > 1:
        return "VitalRPG never adds dice together: it keeps the highest of one pool, such as 3d6."
    if re.fullmatch(r"[0-9]+d[+-][0-9]+", text):
        return "Van Gogh adds dice, not numbers, as in 3D+2D. VitalRPG writes 3d6+2."
    return _HOW
