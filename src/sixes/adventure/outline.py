"""Markdown as sections of plain paragraphs, each line with its number."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sixes.adventure.parts import Span, Words, text_of
from sixes.text import printable, visible

# Indented text is no code to someone who writes an adventure.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
_FRONT_MATTER = (
    r"\A\s*(---|\+\+\+) *\n(?=[\w\"#-][^\n]{0,200}?[:=]|\1)(?s:.{0,20000}?)^(?:\1|\.\.\.) *$"
)
# How notes apps such as Obsidian write a picture, a link, and a remark in a box.
_EMBEDDED = r"!\[\[([^][|<>\n]{1,300})(?:\|[^][\n]{0,300})?\]\]"
_WIKI_LINK = r"\[\[(?:[^][|\n]{1,300}\|)?([^][|\n]{1,300})\]\]"
# Markdown wants a path that holds spaces in angle brackets, which few people know.
_SPACED_PATH = (
    r"(?i)(!\[[^][\n]{0,300}\])\( ?((?:[^<>()\"\n]|\([^<>()\"\n]{0,40}\)){1,300}\.[a-z]{3,4})"
    r"( \"[^\"\n]{0,300}\")? ?\)"
)
_CALLOUT = r"\[!([\w-]+)\][+-]?"


class Line(NamedTuple):
    number: int
    words: Words
    text: str
    lazy: bool = False
    """Whether it belongs to a quote or an item only because no blank line comes first."""


class Paragraph(NamedTuple):
    kind: Literal["note", "item", "quote", "row", "code", "picture"]
    lines: list[Line]
    """A row has one for each cell, and a picture one for its caption."""
    depth: int = 0
    bullet: str = ""
    quote: int = 0
    """The line on which its block quote begins."""
    path: str = ""

    @property
    def number(self) -> int:
        return self.lines[0].number

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class Section(NamedTuple):
    heading: str
    level: int
    """0 for what stands before the first heading."""
    number: int
    paragraphs: list[Paragraph]


def outline(markdown: str) -> list[Section]:
    text = re.sub(_FRONT_MATTER, lambda found: "\n" * found[0].count("\n"), markdown, flags=re.M)
    if "[[" in text:
        text = re.sub(_WIKI_LINK, r"\1", re.sub(_EMBEDDED, r"![](<\1>)", text))
    text = re.sub(_SPACED_PATH, r"\1(<\2>\3)", text)
    return _Walk(text.split("\n")).through(_PARSER.parse(text))


class _Walk:
    def __init__(self, source: list[str]) -> None:
        self._source = source
        self._sections = [Section("", 0, 1, [])]
        self._bullets: list[str] = []
        """That of each open item, until its first paragraph has taken it."""
        self._quotes: list[int] = []
        self._remarks: set[int] = set()
        self._row: list[Line] | None = None

    def through(self, tokens: Sequence[Token]) -> list[Section]:
        for before, token in zip([tokens[0], *tokens] if tokens else [], tokens, strict=False):
            number = token.map[0] + 1 if token.map else self._sections[-1].number
            match token.type:
                case "inline" if before.type == "heading_open" and before.level == 0:
                    self._heading(token, int(before.tag[1]), number)
                case "inline":
                    self._inline(token, number)
                case "fence":
                    texts = enumerate(token.content.split("\n"), number + 1)
                    self._add(Paragraph("code", [_line(n, [Span(t)]) for n, t in texts]))
                case "list_item_open":
                    self._bullets.append(f"{token.info}." if token.info else "•")
                case "list_item_close":
                    self._bullets.pop()
                case "blockquote_open":
                    self._quotes.append(number)
                case "blockquote_close":
                    self._quotes.pop()
                case "tr_open":
                    self._row = []
                case "tr_close":
                    self._add(Paragraph("row", self._row or []))
                    self._row = None
        return self._sections

    def _add(self, paragraph: Paragraph) -> None:
        if any(line.text for line in paragraph.lines) or paragraph.kind == "picture":
            self._sections[-1].paragraphs.append(paragraph)

    def _heading(self, token: Token, level: int, number: int) -> None:
        lines, pictures = _lines_of(token, number)
        heading = " ".join(line.text for line in lines).strip(" #:")
        self._sections.append(Section(heading, level, number, pictures))

    def _inline(self, token: Token, number: int) -> None:
        lines, pictures = _lines_of(token, number)
        if self._row is not None:
            self._row += lines[:1]
        elif self._quotes:
            self._quote([line for line in lines if line.text])
        elif self._bullets:
            bullet, self._bullets[-1] = self._bullets[-1], ""
            lines = [line._replace(lazy=self._begins_bare(line, r"\s")) for line in lines]
            lines = [line._replace(lazy=False) for line in lines[:1]] + lines[1:]
            self._add(Paragraph("item", [x for x in lines if x.text], len(self._bullets), bullet))
        else:
            self._add(Paragraph("note", [line for line in lines if line.text]))
        self._sections[-1].paragraphs.extend(pictures)

    def _quote(self, lines: list[Line]) -> None:
        quote = self._quotes[0]
        if callout := lines and re.match(_CALLOUT, lines[0].text):
            if not re.search("(?i)read|aloud|quote|cite|box", callout[1]):
                self._remarks.add(quote)
            else:
                lines = lines[1:]
        if quote in self._remarks:
            self._add(Paragraph("note", lines))
        else:
            lines = [line._replace(lazy=self._begins_bare(line, "[^>]{0,9}>")) for line in lines]
            self._add(Paragraph("quote", lines, quote=quote))

    def _begins_bare(self, line: Line, mark: str) -> bool:
        return not re.match(mark, self._source[min(line.number, len(self._source)) - 1])


def _lines_of(token: Token, number: int) -> tuple[list[Line], list[Paragraph]]:
    lines: list[list[Span]] = [[]]
    pictures = []
    strong = emphasis = 0
    link = ""
    for child in token.children or ():
        match child.type:
            case "text" | "code_inline" if child.content:
                lines[-1].append(Span(child.content, strong > 0, emphasis > 0, link))
            case "softbreak" | "hardbreak":
                lines.append([])
            case "strong_open" | "strong_close":
                strong += child.nesting
            case "em_open" | "em_close":
                emphasis += child.nesting
            case "link_open" | "link_close":
                address = str(child.attrs.get("href", ""))
                link = address if re.match("(?i)https?://", address) else ""
            case "image":
                caption = _line(number + len(lines) - 1, [Span(child.content)])
                path = unquote(str(child.attrs["src"]))
                pictures.append(Paragraph("picture", [caption], path=path))
    return [_line(number + at, spans) for at, spans in enumerate(lines)], pictures


def _line(number: int, spans: list[Span]) -> Line:
    words = tuple(_tidied(spans))
    return Line(number, words, " ".join(visible(text_of(words)).split()))


def _tidied(spans: list[Span]) -> Iterator[Span]:
    for span in spans:
        if span.text.isprintable():
            yield span
        else:
            text = printable(re.sub(r"\s", " ", span.text))
            yield Span(text, span.strong, span.emphasis, span.link)
