"""A simplified NPC on one line, as the book prints it or as people type it."""

import re
from collections.abc import Mapping

from sixes.engine.sheet import split_heading
from sixes.games.vital.rules.character import VITALS
from sixes.refusal import Unreadable
from sixes.text import MINUS_SIGNS, clean, listed, quoted, unknown, visible

EXAMPLE = "Ghoul: VCs 2d6, Attack 3d6, Damage 1d6, Defense 1d6, Health 2"

_KEYS = {key: key for key in (*VITALS, "characteristics", "attack", "damage", "defense", "health")}
_KEYS |= {"vcs": "characteristics", "vc": "characteristics", "defence": "defense"}
_KEYS |= dict.fromkeys(("vps", "vp", "hp", "hearts"), "health")
_LABELS = ("VCs", "Attack", "Damage", "Defense", "Health")

# The least there is, for someone who has only characteristics, such as an innkeeper.
_BYSTANDER = {"attack": "1d6", "defense": "1d6", "health": 1}
SEPARATORS = f"{MINUS_SIGNS} |;,.:/·•"
HEART = "(?:<3|[♥♡❤❣❥💓-💟🖤🤍🤎🧡🩵-🩷][🔥🩹]?)"
_POOL = rf"(?:[0-9]* ?d[0-9]*(?: ?[{MINUS_SIGNS}+] ?[0-9]+(?:d[0-9]*)?)*|[0-9]+)"
PART = (
    rf"(?ai)\b(?P<key>{'|'.join(_KEYS)}) ?[:=]? ?"
    rf"(?:(?P<hearts>(?:{HEART} ?)+)|(?P<value>{_POOL})(?![^\W_])"
    rf"(?: ?(?:{HEART}|vps?\b(?! ?[:=0-9])))?)"
    r"(?: ?\(?(?P<range>melee(?: ?(?:or|and|/|,) ?ranged)?|ranged|both)\)?)?"
)


def read_stat_line(text: str, known: Mapping[str, object] = {}) -> dict[str, object]:
    """The line as the table that a sheet would hold. `known` gives what it leaves out."""
    name, description, figures = split_heading(visible(text), _holds_figures)
    table = _read_figures(clean(figures.replace("\n", "; "), "The stat line"), known)
    if name and "name" in table:
        raise Unreadable(
            f"The stat line has two names, {quoted(name)} and {quoted(str(table['name']))}."
            " Keep one, and put it first."
        )
    return {"name": name or "NPC", "description": description} | table


def _holds_figures(line: str, first: bool) -> bool:
    return any(not (first and _could_be_words(part)) for part in re.finditer(PART, line))


def _could_be_words(part: re.Match[str]) -> bool:
    """Whether this could be the end of a name, as in Cave Spirit 2."""
    return part["key"].casefold() in VITALS and (part["value"] or "").isdigit()


def _parts(line: str) -> list[re.Match[str]]:
    # A name may hold a keyword, as Water Spirit 3 does, so parts are sought only after its colon.
    named = re.match(rf"(?i)(?:(?!d6)[^:])*:(?! ?(?:[0-9]|d6|{HEART}))", line)
    parts = list(re.compile(PART).finditer(line, named.end() if named else 0))
    if parts and not named and _could_be_words(parts[0]):
        before = line[: parts[0].start()]
        return parts[1:] if before.rstrip()[-1:].isalpha() else parts
    return parts


def _read_figures(line: str, known: Mapping[str, object]) -> dict[str, object]:
    parts = _parts(line)
    if not parts:
        raise Unreadable(
            f"{quoted(line)} is neither a sheet nor a stat line. A stat line reads: {EXAMPLE}"
        )
    name, colon, rest = line[: parts[0].start()].rpartition(":")
    if not colon and not re.search("(?i)[0-9]d6", rest):
        name, rest = rest, ""
    ends = [*(part.start() for part in parts[1:]), len(line)]
    for between in rest, *(line[part.end() : end] for part, end in zip(parts, ends, strict=True)):
        if stray := between.strip(SEPARATORS):
            _refuse_stray(stray)
    name = name.strip(SEPARATORS)
    table: dict[str, object] = {"name": name} if name else {}
    for part in parts:
        key = _KEYS[part["key"].casefold()]
        if key in table:
            raise Unreadable(f"The stat line gives {part['key']} twice. Keep one.")
        if part["hearts"] and key != "health":
            raise Unreadable(f"In the stat line, {part['key']} takes dice, such as 2d6.")
        table[key] = len(re.findall(HEART, part["hearts"])) if part["hearts"] else part["value"]
        if reach := part["range"]:
            table["range"] = reach if reach.lower() in ("melee", "ranged") else "both"
    if own := {trait: table.pop(trait) for trait in VITALS if trait in table}:
        others = table.get("characteristics") or known.get("characteristics") or {}
        table["characteristics"] = (
            others if isinstance(others, dict) else dict.fromkeys(VITALS, others)
        ) | own
    table = {**known, **table}
    if table.keys() - {"name"} == {"characteristics"}:
        table |= _BYSTANDER
    needed = [label for label in _LABELS if label != "Damage"]
    if missing := [label for label in needed if _KEYS[label.lower()] not in table]:
        raise Unreadable(f"The stat line lacks {listed(missing)}. A whole one reads: {EXAMPLE}")
    return table


def _refuse_stray(stray: str) -> None:
    word = stray.split()[0]
    if word.isalpha() and word.casefold() not in _KEYS:
        raise unknown(word, _LABELS, "part of a stat line named")
    raise Unreadable(f"Cannot read {quoted(stray)} in the stat line. One reads: {EXAMPLE}")
