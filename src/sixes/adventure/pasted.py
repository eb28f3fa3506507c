"""Text as it was saved or pasted, made into Markdown.

Copied from a browser, a heading is a line that ends in #, a list's dash may stand on a line of its
own, and no blank line parts the paragraphs.
"""

import re
import unicodedata
from typing import NamedTuple

from sixes import limits
from sixes.refusal import PastLimit, Unreadable

_BULLETS = frozenset("-–—*•·◦▪")
_DOT = re.compile(r"^(\s*)[•◦▪]\s*")
_COPIED_HEADING = r"[^#\s].{0,200}?\s?#"

# What a site puts above a page's title.
_FURNITURE = (
    r"(?i)\W*((skip|jump) (to )?(the )?(main )?(content|navigation)|(toggle |open |main )?"
    r"(menu|navigation|sidebar)|home|search|(table of )?contents|(log|sign) ?in)\W*"
)


class Markdown(NamedTuple):
    text: str
    origins: list[int]
    """The line that each came from."""

    def origin(self, line: int) -> int:
        return self.origins[min(line, len(self.origins)) - 1]


def check_size(size: int) -> None:
    if size > limits.ADVENTURE_BYTES:
        raise PastLimit("The limit is 2 MB for an adventure's text. Split it in two.")


def as_markdown(text: str) -> Markdown:
    check_size(len(text.encode(errors="replace")))
    if "\0" in text:
        raise Unreadable("That is not plain text. Save it as Markdown, in UTF-8.")
    whole = text.encode(errors="replace").decode().lstrip("\ufeff")
    lines = list(map(_plainly_spaced, re.split("\r\n?|\n", unicodedata.normalize("NFC", whole))))
    copied = any(re.fullmatch(_COPIED_HEADING, line.strip()) for line in lines if "#" in line)
    if copied and not any(re.match(r" {0,3}(#{1,6}\s+\S|={3,}\s*$)", line) for line in lines):
        numbered = _from_a_browser(_with_whole_items(lines))
    else:
        numbered = list(enumerate(_with_whole_items(lines), 1))
    while len(numbered) > 1 and not numbered[-1][1].strip():
        numbered.pop()
    return Markdown("".join(f"{line}\n" for _, line in numbered), [n for n, _ in numbered])


def _plainly_spaced(line: str) -> str:
    """A web page or a word processor may put a no-break space after the mark that opens a line."""
    words = line.lstrip(" \xa0\t#>-*+.)0123456789")
    return line[: len(line) - len(words)].replace("\xa0", " ") + words


def _with_whole_items(lines: list[str]) -> list[str]:
    """Each bullet as Markdown writes it, on the line of its text."""
    whole, waiting = [], False
    for line in lines:
        if line.strip() in _BULLETS:
            line, waiting = "", True
        elif waiting and line.strip():
            ends_the_list = line.lstrip().startswith("#") or line.rstrip().endswith("#")
            line, waiting = line if ends_the_list else f"- {line.strip()}", False
        whole.append(line if line.isascii() else _DOT.sub(r"\1- ", line))
    return whole


def _from_a_browser(lines: list[str]) -> list[tuple[int, str]]:
    blocks: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        # A page's own title is often copied without the mark.
        is_title = not blocks and 0 < len(line) <= limits.NAME and line[-1] not in ".:"
        if (is_title and not re.fullmatch(_FURNITURE, line)) or re.fullmatch(_COPIED_HEADING, line):
            line = f"{'##' if blocks else '#'} {line.removesuffix('#').strip()}"
        if blocks and line and not (line.startswith("- ") and blocks[-1][1].startswith("- ")):
            blocks.append((number, ""))
        if line:
            blocks.append((number, line))
    return blocks
