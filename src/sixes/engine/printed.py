"""A possession as adventures print it: `40 silver`, `Knife x6 (1d6 melee damage)`."""

import re
from typing import NamedTuple

from sixes import limits
from sixes.text import clean_name

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,12}"
# A "10 foot pole" is one pole.
_MEASURE = r"(?:foot|feet|ft|inch|inches|yards?|met(?:er|re)s?|m|cm|mm|lbs?|kg|gallons?|days?)\b"
_COUNTED = (
    rf"(?P<name>.+?) ?(?:(?<= )x|×) ?(?P<count>{_NUMBER})",
    rf"(?P<count>{_NUMBER}) ?[x×] (?P<name>.+)",
    rf"(?P<count>{_NUMBER}) (?!{_MEASURE})(?P<name>[^\W0-9].*)",
)


class Printed(NamedTuple):
    name: str
    count_given: int | None
    notes: list[str]
    """What stood in brackets, part by part. Each game picks its effects out of these."""


def read_printed(text: str) -> Printed:
    name, notes, count = text.strip(), "", None
    if bracketed := re.fullmatch(rf"(?i)([^(]+)\((.*)\)( ?[x×] ?(?:{_NUMBER}))?\.?", name):
        name, notes = bracketed[1].strip() + " " + (bracketed[3] or "").strip(), bracketed[2]
    for pattern in _COUNTED:
        if found := re.fullmatch(pattern, name.strip(), re.IGNORECASE):
            name, count = found["name"], _count(found["count"])
            break
    parts = [part.strip() for part in re.split(r";|,(?![0-9]{3}\b)", notes) if part.strip()]
    if count is None and parts and re.fullmatch(f"[x×]? ?(?:{_NUMBER})", parts[0]):
        count = _count(parts.pop(0).lstrip("x×"))
    return Printed(clean_name(name, "A possession's name"), count, parts)


def _count(digits: str) -> int:
    return limits.within(int(digits.replace(",", "")), 1, limits.COUNT, "A count")
