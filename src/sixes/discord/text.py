"""Dressing lines for Discord. No text of a user's can format, or mention anyone."""

import re
from collections.abc import Iterable, Iterator

from sixes.story import Faces, Line, Part, Toned, Typed, Who, plain
from sixes.text import printable

MESSAGE = 2_000
_FENCE = "```"
# Escapes can treble a text, and bold adds four more.
_PIECE = 450
# Cut after a space where there is one, so that a link stays whole.
_WORDS = re.compile(rf".{{1,{_PIECE}}}(?:\s|$)|.{{1,{_PIECE}}}", re.DOTALL)
# A link ends before the "](" of a masked link, and before the punctuation of its sentence.
_LINK = re.compile(r"""(https?://\w(?:(?!\]\()[^\s<>"])*(?<![.,:;!?'*|`\]\\]))""", re.IGNORECASE)


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def escaped(text: str) -> str:
    # With its one group, the pattern leaves links at the odd places.
    runs = enumerate(_LINK.split(printable(text)))
    return "".join(_link(run) if index % 2 else _inert(run) for index, run in runs)


def _inert(text: str) -> str:
    text = re.sub(r"[\\`*_~|<>\[\]#-]|(?<=^[0-9])\.|(?<=^[0-9]{2})\.", r"\\\g<0>", text)
    return text.replace("@", "@\u200b")


def _link(link: str) -> str:
    """A backslash would become part of a link, so it has escapes of its own kind."""
    after = ""
    if link.endswith(")") and link.count(")") > link.count("("):
        link, after = link[:-1], ")"
    link = re.sub(r"[\\`*|\[\]]|@(?=everyone|here)", lambda mark: f"%{ord(mark[0]):02X}", link)
    # Discord hides the brackets. Without them, it would take in the marks that follow.
    return f"<{link}>{after}"


def _spelled(part: Part) -> str:
    return f"/{part.words}" if isinstance(part, Typed) else plain((part,))


def _pieces(part: Part) -> Iterator[str]:
    """Marked-up pieces, each of which fits a message and is whole in itself."""
    if isinstance(part, Faces):
        for index, die in enumerate(part.dice):
            shown = clipped(str(die), _PIECE)
            yield (" " if index else "") + (f"**{escaped(shown)}**" if die.counts else shown)
        return
    text = _spelled(part)
    bold = isinstance(part, Who) or (isinstance(part, Toned) and part.tone != "faint")
    for piece in map(escaped, _WORDS.findall(text)):
        yield re.sub(r"\S(.*\S)?", r"**\g<0>**", piece, count=1) if bold else piece


def _packed(pieces: Iterable[str], room: int) -> list[str]:
    messages, used = [""], 0
    for piece in pieces:
        if used + size(piece) > room:
            messages.append("")
            used = 0
        messages[-1] += piece
        used += size(piece)
    return [message.strip("\n") for message in messages if message.strip()]


def messages(lines: Iterable[Line]) -> list[str]:
    """All of the lines, in as many messages as they need."""
    pieces: list[str] = []
    for line in lines:
        parts = [*(piece for part in line for piece in _pieces(part)), "\n"]
        pieces += [whole] if size(whole := "".join(parts)) <= MESSAGE else parts
    return _packed(pieces, MESSAGE)


def pictures(lines: Iterable[Line]) -> list[str]:
    """The same for lines whose columns must line up."""
    texts = (
        printable("".join(map(_spelled, line))).replace("`", "ˋ").replace("@", "@\u200b") + "\n"
        for line in lines
    )
    pieces = (text[at : at + _PIECE] for text in texts for at in range(0, len(text), _PIECE))
    return [f"{_FENCE}\n{block}\n{_FENCE}" for block in _packed(pieces, MESSAGE - 100)]
