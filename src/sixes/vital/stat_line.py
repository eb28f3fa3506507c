"""V9: a simplified NPC on one line, as the book prints it or as people type it."""

import re

from sixes.pools.notation import MINUS_SIGNS
from sixes.refusal import Unreadable
from sixes.text import clean, listed, quoted, unknown, visible
from sixes.vital.character import VITALS

EXAMPLE = "Ghoul: VCs 2d6, Attack 3d6, Damage 1d6, Defense 1d6, Health 2"

_KEYS = {key: key for key in (*VITALS, "characteristics", "attack", "damage", "defense", "health")}
_KEYS |= {"vcs": "characteristics", "vc": "characteristics", "defence": "defense"}
_KEYS |= dict.fromkeys(("vps", "vp", "hp", "hearts"), "health")
_LABELS = ("VCs", "Attack", "Damage", "Defense", "Health")

_SEPARATORS = f"{MINUS_SIGNS} |;,.:/·•"
_HEART = "(?:<3|[♥♡❤❣❥💓-💟🖤🤍🤎🧡🩵-🩷][🔥🩹]?)"
_POOL = rf"(?:[0-9]* ?d[0-9]*(?: ?[{MINUS_SIGNS}+] ?[0-9]+(?:d[0-9]*)?)*|[0-9]+)"
_PART = (
    rf"(?ai)\b(?P<key>{'|'.join(_KEYS)}) ?[:=]? ?"
    rf"(?:(?P<hearts>(?:{_HEART} ?)+)|(?P<value>{_POOL})(?![^\W_])"
    rf"(?: ?(?:{_HEART}|vps?\b(?! ?[:=0-9])))?)"
    r"(?: ?\(?(?P<range>melee(?: ?(?:or|and|/|,) ?ranged)?|ranged|both)\)?)?"
)


def read_stat_line(text: str) -> dict[str, object]:
    """The line as the table that a sheet would hold."""
    line = clean(visible(text), "The stat line")
    # A name may hold a keyword, as Water Spirit 3 does, so parts are sought only after its colon.
    named = re.match(rf"(?i)(?:(?!d6)[^:])*:(?! ?(?:[0-9]|d6|{_HEART}))", line)
    parts = list(re.compile(_PART).finditer(line, named.end() if named else 0))
    if not parts:
        raise Unreadable(
            f"{quoted(line)} is neither a sheet nor a stat line. A stat line reads: {EXAMPLE}"
        )
    name, colon, rest = line[: parts[0].start()].rpartition(":")
    if not colon and not re.search("(?i)[0-9]d6", rest):
        name, rest = rest, ""
    ends = [*(part.start() for part in parts[1:]), len(line)]
    for between in rest, *(line[part.end() : end] for part, end in zip(parts, ends, strict=True)):
        if stray := between.strip(_SEPARATORS):
            _refuse_stray(stray)
    table: dict[str, object] = {"name": name.strip(_SEPARATORS) or "NPC"}
    for part in parts:
        key = _KEYS[part["key"].casefold()]
        if key in table:
            raise Unreadable(f"The stat line gives {part['key']} twice. Keep one.")
        if part["hearts"] and key != "health":
            raise Unreadable(f"In the stat line, {part['key']} takes dice, such as 2d6.")
        table[key] = len(re.findall(_HEART, part["hearts"])) if part["hearts"] else part["value"]
        if reach := part["range"]:
            table["range"] = reach if reach.lower() in ("melee", "ranged") else "both"
    if own := {trait: table.pop(trait) for trait in VITALS if trait in table}:
        shared = table.get("characteristics")
        table["characteristics"] = (dict.fromkeys(VITALS, shared) if shared else {}) | own
    needed = [label for label in _LABELS if label != "Damage"]
    if missing := [label for label in needed if _KEYS[label.lower()] not in table]:
        raise Unreadable(f"The stat line lacks {listed(missing)}. A whole one reads: {EXAMPLE}")
    return table


def _refuse_stray(stray: str) -> None:
    word = stray.split()[0]
    if word.isalpha() and word.casefold() not in _KEYS:
        raise unknown(word, _LABELS, "part of a stat line named")
    raise Unreadable(f"Cannot read {quoted(stray)} in the stat line. One reads: {EXAMPLE}")
