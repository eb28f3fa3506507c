"""A section as a scene: its passages, its cues, and the GM's notes around them."""

import hashlib
import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from sixes import limits
from sixes.adventure import lists
from sixes.adventure.grammar import Grammar
from sixes.adventure.outline import Line, Paragraph
from sixes.adventure.parts import Block, Cue, Listed, Passage, Problem, Scene, Span, Words, text_of
from sixes.adventure.random_tables import RandomTable
from sixes.engine.character import Character
from sixes.engine.naming import bare
from sixes.refusal import Refusal, Unreadable
from sixes.text import fold

_SHARED_LABELS = ("NPCs", "NPC", "Loot", "Roll")
# These also open lines of prose, so they count only before what is plainly a list.
_OTHER_WORDS = {"enemies": "npcs", "monsters": "npcs", "foes": "npcs", "treasure": "loot"}
_NOTHING = ("none", "nothing", "nobody", "no one", "-", "—", "n/a")


def mark_of(*texts: str) -> str:
    return hashlib.blake2b("\n".join(texts).casefold().encode(), digest_size=6).hexdigest()


def scene_mark(name: str) -> str:
    return mark_of(fold(bare(name)))


def as_notes(paragraphs: Sequence[Paragraph]) -> Iterator[Block]:
    """Paragraphs as they were written, with nothing to tap."""
    for paragraph in paragraphs:
        if paragraph.kind in ("row", "code"):
            lines = tuple(line.words for line in paragraph.lines)
            yield Block("row" if paragraph.kind == "row" else "code", lines)
        elif paragraph.kind != "picture":
            words = (_joined(paragraph.lines),)
            yield Block(
                "item" if paragraph.depth else "note", words, paragraph.depth, paragraph.bullet
            )


def _joined(lines: Sequence[Line]) -> Words:
    return tuple(span for line in lines for span in (Span(" "), *line.words))[1:]


class SceneReader:
    """What cannot be read is added to `problems`, and stays on the page as a note."""

    def __init__(
        self,
        grammar: Grammar,
        characters: Collection[Character],
        picture: Callable[[Paragraph], str],
        problems: list[Problem],
    ) -> None:
        self._grammar, self._picture, self._problems = grammar, picture, problems
        self._known = lists.KnownNames([character.name for character in characters])
        self._pcs = lists.KnownNames([c.name for c in characters if not c.npc])
        self._phrases = grammar.cues.phrases_among(characters)
        self._challenge = grammar.cues.challenges_among(characters)
        labels = "|".join((*_SHARED_LABELS, *_OTHER_WORDS, *grammar.cues.LABELS))
        self.label = re.compile(rf"(?ai)({labels})(?: challenge| [0-9]?d[0-9]+)? ?: ?(.*)")

    def read(self, name: str, paragraphs: Sequence[Paragraph]) -> Scene:
        self._mark, self._seen = scene_mark(name), Counter[str]()
        self._blocks: list[Block] = []
        self._cues: list[Cue] = []
        pictures = [paragraph for paragraph in paragraphs if paragraph.kind == "picture"]
        backdrop = self._picture(pictures[0]) if pictures else ""
        rest = deque(piece for paragraph in paragraphs for piece in self._parted(paragraph))
        while rest:
            paragraph = rest.popleft()
            if paragraph.kind == "picture":
                if paragraph is not pictures[0]:
                    self._handout(paragraph)
            elif paragraph.kind == "quote":
                self._passage(paragraph, rest)
            elif not self._labelled(paragraph, rest):
                self._note(paragraph)
        passages = self._number_passages()
        return Scene(
            name=name,
            mark=self._mark,
            backdrop=backdrop,
            blocks=tuple(self._blocks),
            passages=passages,
            cues=tuple(self._cues),
        )

    def _parted(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        """A labelled line stands alone, even with no blank line around it."""
        if paragraph.kind not in ("note", "item", "quote"):
            yield paragraph
            return
        piece = paragraph._replace(lines=paragraph.lines[:1])
        for line in paragraph.lines[1:]:
            if self._begins_anew(piece, line):
                yield piece
                piece = Paragraph("note", [line])
            else:
                piece.lines.append(line)
        yield piece

    def _begins_anew(self, piece: Paragraph, line: Line) -> bool:
        if piece.kind == "quote":
            # The GM's notes must not be read aloud for want of a blank line.
            return line.lazy and bool(self.label.match(line.text) or any(self._phrases(line.text)))
        if self.label.match(line.text):
            return True
        last = piece.lines[-1].text
        wrapped = (
            last[-1] in ",;:" or not line.text[0].isupper() or last.rfind("(") > last.rfind(")")
        )
        return bool(self.label.match(piece.lines[0].text, 0, limits.NAME)) and not wrapped

    def _marked(self, *texts: str) -> str:
        mark = mark_of(self._mark, *texts)
        self._seen[mark] += 1
        return f"{mark}-{self._seen[mark]}"

    def _add(self, cue: Cue, line: int) -> int:
        self._cues.append(replace(cue, mark=self._marked(cue.kind, cue.label), line=line))
        return len(self._cues)

    def _handout(self, paragraph: Paragraph) -> None:
        if file := self._picture(paragraph):
            caption = paragraph.text[: limits.NAME]
            cue = Cue(kind="handout", label=caption or "A picture", terms={"file": file})
            cue = replace(cue, terms=cue.terms | {"caption": caption})
            self._blocks.append(Block("cue", cue=self._add(cue, paragraph.number)))

    def _passage(self, first: Paragraph, rest: deque[Paragraph]) -> None:
        paragraphs = [first]
        while rest and rest[0].kind == "quote" and rest[0].quote == first.quote:
            paragraphs.append(rest.popleft())
        if sum(len(paragraph.text) for paragraph in paragraphs) > limits.TEXT:
            text = f"A passage has at most {limits.TEXT:,} characters. Split this one."
            self._problems.append(Problem(first.number, text))
            self._blocks += as_notes(paragraphs)
        else:
            self._blocks.append(Block("passage", tuple(_joined(p.lines) for p in paragraphs)))

    def _number_passages(self) -> tuple[Passage, ...]:
        """With no block quote, as on a pasted page, any paragraph can be shown."""
        kind = "passage" if any(block.kind == "passage" for block in self._blocks) else "note"
        passages: list[Passage] = []
        for place, block in enumerate(self._blocks):
            if block.kind == kind:
                texts = tuple(" ".join(text_of(line).split()) for line in block.lines)
                if sum(map(len, texts)) <= limits.TEXT + len(texts):
                    passages.append(Passage(self._marked(*texts), texts))
                    self._blocks[place] = replace(block, passage=len(passages))
        return tuple(passages)

    def _note(self, paragraph: Paragraph) -> None:
        for block in as_notes([paragraph]):
            lines = (self._with_cues(words, paragraph) for words in block.lines)
            self._blocks.append(
                block if block.kind == "code" else replace(block, lines=tuple(lines))
            )

    def _with_cues(self, words: Words, paragraph: Paragraph) -> Words:
        text = text_of(words)
        cuts: list[tuple[int, int, int]] = []
        for start, end, read in self._phrases(text):
            try:
                cuts.append((start, end, self._add(read(), paragraph.number)))
            except Refusal as refusal:
                self._problems.append(Problem(paragraph.number, str(refusal)))
        return tuple(_cut(words, cuts)) if cuts else words

    def _labelled(self, paragraph: Paragraph, rest: deque[Paragraph]) -> bool:
        """Take a line such as `Loot: …`, with any list below it."""
        found = paragraph.kind in ("note", "item") and self.label.fullmatch(paragraph.text)
        if not found or found[2].lower().rstrip(".") in _NOTHING:
            return False
        label = found[1].lower()
        has_outcomes = label in self._grammar.cues.WITH_A_LIST
        parted = lists.with_outcomes if has_outcomes else lists.first_sentence
        terms, remark = parted(found[2][: limits.TEXT])
        wants_a_list = not terms or has_outcomes or label == "roll"
        below = _list_below(paragraph, rest) if wants_a_list else []
        if label == "roll" and not below and any(self._phrases(terms)):
            return False
        if label in _OTHER_WORDS and not self._is_a_list(
            label := _OTHER_WORDS[label], terms, below
        ):
            return False
        try:
            limits.at_most(len(found[2]), limits.TEXT, "characters in such a line")
            cue = self._cue(label, terms, below, paragraph.number)
        except Refusal as refusal:
            self._problems.append(Problem(paragraph.number, str(refusal)))
            self._blocks += as_notes([paragraph])
            return True
        if cue is None:
            return False
        self._blocks.append(Block("cue", cue=self._add(cue, paragraph.number)))
        if remark:
            line = Line(paragraph.number, (Span(remark),), remark)
            self._note(Paragraph("note", [line]))
        # A table's results stay on the page, since they may call for rolls of their own.
        for _ in below if cue.kind != "table" else ():
            rest.popleft()
        return True

    def _is_a_list(self, label: str, terms: str, below: list[Paragraph]) -> bool:
        parts = _parts(terms, [item.text[: limits.TEXT] for item in below[: limits.ITEMS]])
        if label == "loot":
            return lists.are_loot(parts)
        return lists.are_npcs(parts, self._known, self._pcs)

    def _cue(self, label: str, terms: str, below: list[Paragraph], line: int) -> Cue | None:
        items = [item.text for item in below]
        if any(len(item) > limits.TEXT for item in items):
            raise Unreadable(f"An item of this list has over {limits.TEXT:,} characters.")
        if label == "roll":
            RandomTable.of(items)
            return Cue(kind="table", label=terms or "A random table", items=tuple(items))
        parts = _parts(terms, items)
        if not parts:
            raise Unreadable("Nothing follows the colon. Add to it, or take the line out.")
        limits.at_most(len(parts), limits.ITEMS, "things in a list")
        if label == "loot":
            loot = lists.read_loot(parts)
            said = ", ".join(
                str(self._grammar.stat_lines.giving("", item).afresh()) for item in loot
            )
            return Cue(kind="loot", label=said, items=loot)
        if label in ("npc", "npcs"):
            return self._npcs(parts, line)
        return self._challenge(label, terms, items)

    def _npcs(self, parts: list[str], line: int) -> Cue:
        read = list(lists.read_each_npc(parts, self._known))
        npcs = tuple(one for one in read if isinstance(one, Listed))
        slips = [one for one in read if isinstance(one, Refusal)]
        if slips and not npcs:
            raise slips[0]
        self._problems += (Problem(line, str(slip)) for slip in slips)
        return Cue(kind="npcs", label=", ".join(map(str, npcs)), npcs=npcs)


def _parts(terms: str, items: list[str]) -> list[str]:
    return [*lists.parts_of(terms), *(item.rstrip(".") for item in items)]


def _list_below(paragraph: Paragraph, rest: deque[Paragraph]) -> list[Paragraph]:
    below: list[Paragraph] = []
    for item in rest:
        if item.kind != "item" or item.depth != paragraph.depth + 1 or not item.bullet:
            break
        below.append(item)
    return below


def _cut(words: Words, cuts: list[tuple[int, int, int]]) -> Iterator[Span]:
    """The words, with one span in place of each cue's."""
    whole, place, left = text_of(words), 0, deque(cuts)
    for span in words:
        start, end = place, place + len(span.text)
        place = end
        while left and left[0][0] < end:
            begins, ends, cue = left[0]
            if begins > start:
                yield replace(span, text=whole[start:begins])
            if begins >= start:
                yield Span(whole[begins:ends], cue=cue)
            start = ends
            if ends > end:
                break
            left.popleft()
        if start < end:
            yield replace(span, text=whole[start:end])
