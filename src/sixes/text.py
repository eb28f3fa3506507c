"""Users' text: cleaning it, matching names in it, and small turns of phrase."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from sixes import limits
from sixes.refusal import Ambiguous, PastLimit, Unknown, Unreadable

T = TypeVar("T")

MINUS_SIGNS = "-−–—‐‑‒"
# Control codes, direction overrides and lone surrogates: all can garble what is shown.
_CONTROL = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# Accents and vowel points. The marks of other scripts, such as Japanese, make another letter.
_ACCENTS = "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u20e3]"
_EMOJI_CATEGORIES = ("So", "Sk")
# Letters whose accent Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def printable(text: str) -> str:
    return text if text.isprintable() else re.sub(_CONTROL, "\ufffd", text)


def clean(text: str, what: str, limit: int = limits.TEXT) -> str:
    """The text on one line, without stray spaces."""
    text = " ".join(text.split())
    if len(text) > limit:
        raise PastLimit(f"{what} is too long. The limit is {limit:,} characters.")
    if printable(text) != text:
        raise Unreadable(f"{what} holds a control code. Type it as plain text.")
    return text


def clean_name(text: str, what: str = "The name") -> str:
    name = clean(text, what, limits.NAME)
    if not fold(name):
        raise Unreadable(f"{what} is empty. Type at least one letter.")
    return name


def visible(text: str) -> str:
    """The text without marks that take no room, such as zero-width spaces."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name when letter case, spacing and curly apostrophes do not count."""
    plain = visible(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")
    # Digits that a space parts stay apart, so that Rat 1 2 is not Rat 12.
    return re.sub("(?<![0-9]) | (?![0-9])", "", " ".join(plain.split()))


@lru_cache(maxsize=4096)
def _unadorned(name: str) -> str:
    """The same without accents and emoji, which a keyboard may not have."""
    folded = fold(name)
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFKD", folded.translate(_PLAIN_LETTERS))
    bare = unicodedata.normalize("NFKC", re.sub(_ACCENTS, "", letters))
    return "".join(c for c in bare if unicodedata.category(c) not in _EMOJI_CATEGORIES)


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= limits.NAME else f"'{text[: limits.NAME]}…'"


def spelled(typed: str, names: Collection[str]) -> list[str]:
    """The names that this spells out in full. Accents and emoji may be left out, not changed."""
    wanted = fold(typed)
    exact = [name for name in names if wanted and fold(name) == wanted]
    return exact or [name for name in names if wanted and _unadorned(name) == wanted]


def begun(typed: str, names: Collection[str]) -> list[str]:
    """The names that begin with this. A number never begins a longer number."""
    wanted = fold(typed)

    def begins(name: str, spelling: str) -> bool:
        rest = spelling.removeprefix(wanted)
        if rest == spelling or (wanted[-1].isdigit() and rest[:1].isdigit()):
            return False
        roman = re.search(" ([IVX]+)$", name)
        return not (roman and 0 < len(rest) < len(roman[1]))

    return [name for name in names if begins(name, fold(name)) or begins(name, _unadorned(name))]


def ambiguous(typed: str, readings: Iterable[str]) -> Ambiguous:
    return Ambiguous(f"{quoted(typed)} could be {listed(readings, 'or', 8)}. Type more of it.")


def pick(typed: str, named: Mapping[str, T], what: str) -> T:
    """The thing with this name, or with the only name that starts so."""
    fitting = spelled(typed, named) or begun(typed, named)
    if not fitting:
        raise unknown(typed, named, what)
    if len(fitting) > 1:
        raise ambiguous(typed, fitting)
    return named[fitting[0]]


def pick_name(typed: str, names: Iterable[str], what: str) -> str:
    return pick(typed, {name: name for name in names}, what)


def unknown(typed: str, names: Iterable[str], what: str, otherwise: str = "") -> Unknown:
    """A refusal that offers the nearest right name."""
    import difflib

    by_fold = {fold(name): name for name in names}
    if near := difflib.get_close_matches(fold(typed[: limits.NAME]), by_fold, n=1):
        way_out = f"Did you mean {by_fold[near[0]]}?"
    elif otherwise:
        way_out = otherwise
    elif by_fold:
        way_out = f"Choose {listed(by_fold.values(), 'or', 12)}."
    else:
        way_out = "There are none yet."
    return Unknown(f"There is no {what} {quoted(typed)}. {way_out}")


def numbered(name: str, taken: Iterable[str], count: int = 1, form: str = " {}") -> list[str]:
    """Free names for `count` things: the name itself if it will do, else numbered copies."""
    used = {fold(other) for other in taken}
    if count == 1 and fold(name) not in used:
        return [name]
    number = 2 if fold(name) in used else 1
    names: list[str] = []
    while len(names) < count:
        suffix = form.format(number)
        candidate = name[: limits.NAME - len(suffix)] + suffix
        if fold(candidate) not in used:
            names.append(candidate)
        number += 1
    return names


def listed(words: Iterable[str], joiner: str = "and", most: int | None = None) -> str:
    items = list(words)
    if most is not None and len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
