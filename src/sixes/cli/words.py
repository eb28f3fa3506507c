"""The words of a line at the prompt. Each remembers how it was typed, for text such as chat."""

import re
from collections.abc import Sequence

from sixes.refusal import Unreadable
from sixes.text import MINUS_SIGNS

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_WORD = r"""(--[\w-]+=)?(?:"([^"]*)"|'(.*?)'(?!\w)|(["'])|\S)(\S*)"""


class Word(str):
    """A word without its quotes."""

    typed: str
    unclosed: bool = False


def as_typed(word: str) -> str:
    return word.typed if isinstance(word, Word) else word


def joined_words(words: Sequence[str]) -> Word:
    joined = Word(" ".join(words))
    joined.typed = " ".join(map(as_typed, words))
    return joined


def split(line: str) -> list[str]:
    """Words as a shell gives them, but quotes open only a word, so that O'Hara needs none."""
    words: list[str] = []
    for found in re.finditer(_WORD, line.translate(_STRAIGHT_QUOTES)):
        inside = found[2] if found[3] is None else found[3]
        if inside is None:
            # A word processor makes one long dash of the two before an option.
            word = Word(re.sub("^[—–](?=[a-z]{2})", "--", found[0]))
        else:
            quoted = line[slice(*found.span(2 if found[3] is None else 3))]
            word = Word(f"{found[1] or ''}{quoted}{found[5]}")
        word.typed, word.unclosed = line[found.start() : found.end()], bool(found[4])
        words.append(word)
    return words


def check_closed(words: Sequence[str]) -> None:
    if any(isinstance(word, Word) and word.unclosed for word in words):
        raise Unreadable("A quotation mark is not closed. Close it, and try again.")


_SIGN = f"[{MINUS_SIGNS}+]"


def rejoined(words: Sequence[str]) -> list[str]:
    """Put together the pools and typed dice that the shell split: `3d6 - 2`, `--dice 2 5 1`."""
    joined: list[str] = []
    for word in words:
        before, last = ["", "", *joined][-2:]
        if last[:1].isalnum() and _continues(before, last, word):
            joined[-1] = joined_words([last, word])
        else:
            joined.append(word)
    return joined


def _continues(before: str, last: str, word: str) -> bool:
    if before == "--dice":
        return bool(re.fullmatch("[0-9+,/ ]+", word))
    if re.fullmatch("@ ?[0-9]*,?", word) or (last.endswith("@") and word[:1].isdigit()):
        return True
    if last.isdigit():
        return not before.startswith("--") and bool(re.fullmatch("(?i)d(6.*)?", word))
    if word[:2] == "--" or not re.match(r"(?i)[0-9]+ ?d|d6", last):
        return False
    return bool(re.search(f"{_SIGN}$", last) or re.match(f"{_SIGN} ?([0-9]|$)|@", word))
