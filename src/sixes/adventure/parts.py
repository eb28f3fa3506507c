"""What an adventure is made of, once it has been read."""

from typing import Generic, Literal, TypeAlias, TypeVar

from sixes.engine.character import Character, Stance
from sixes.engine.record import Record
from sixes.story import aside, plain

C = TypeVar("C", bound=Character, covariant=True)

Term: TypeAlias = str | int | bool | tuple[str, ...]
PARTY = "party"


class Problem(Record, frozen=True):
    line: int
    text: str


class Span(Record, frozen=True):
    """Some words in one style."""

    text: str
    strong: bool = False
    emphasis: bool = False
    link: str = ""
    cue: int = 0
    """The number of the cue that they stand for."""


Words: TypeAlias = tuple[Span, ...]


def text_of(words: Words) -> str:
    return "".join(span.text for span in words)


class Block(Record, frozen=True):
    """A piece of the GM's page."""

    kind: Literal["note", "item", "row", "code", "passage", "cue"]
    lines: tuple[Words, ...] = ()
    """A passage's paragraphs, a row's cells, or else one line."""
    depth: int = 0
    bullet: str = ""
    passage: int = 0
    """The number by which it can be shown."""
    cue: int = 0


class Passage(Record, frozen=True):
    mark: str
    paragraphs: tuple[str, ...]


class Listed(Record, frozen=True):
    """NPCs that a cue calls for."""

    name: str
    count: int = 1
    masked: bool = False
    stance: Stance = "foe"

    def __str__(self) -> str:
        name = f"{self.name} ×{self.count}" if self.count > 1 else self.name
        stance = "" if self.stance == "foe" else self.stance
        return plain((name, *aside("masked" if self.masked else "", stance)))


class Cue(Record, frozen=True, kw_only=True):
    """Something in a scene that is ready to be done."""

    kind: str
    """npcs, loot, table or handout, or one of the game's own, such as roll or chase."""
    label: str
    mark: str = ""
    line: int = 0
    npcs: tuple[Listed, ...] = ()
    items: tuple[str, ...] = ()
    """The loot, or the results of a table."""
    terms: dict[str, Term] = {}

    def names(self, term: str) -> tuple[str, ...]:
        value = self.terms.get(term, ())
        return value if isinstance(value, tuple) else (str(value),)

    def number(self, term: str) -> int:
        value = self.terms.get(term, 0)
        return value if isinstance(value, int) else 0


class Scene(Record, frozen=True, kw_only=True):
    name: str
    mark: str
    """What the bookmark knows it by. Passages and cues have one too."""
    chapter: str = ""
    """The heading that it stands under."""
    lines: tuple[int, int] = (0, 0)
    """Its first line in the text, and the one after its last."""
    backdrop: str = ""
    blocks: tuple[Block, ...] = ()
    passages: tuple[Passage, ...] = ()
    cues: tuple[Cue, ...] = ()

    @property
    def marks_passages(self) -> bool:
        """Otherwise its passages are plain paragraphs, which may be the GM's own notes."""
        return any(block.kind == "passage" for block in self.blocks)

    def cues_of(self, *kinds: str) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind in kinds]

    @property
    def npcs(self) -> list[Listed]:
        return [listed for cue in self.cues_of("npcs") for listed in cue.npcs]


class Adventure(Record, Generic[C], frozen=True, kw_only=True):
    title: str = ""
    cover: str = ""
    introduction: tuple[Block, ...] = ()
    characters: tuple[C, ...] = ()
    scenes: tuple[Scene, ...] = ()
    problems: tuple[Problem, ...] = ()


AnyAdventure: TypeAlias = Adventure[Character]


class Source(Record, frozen=True):
    """An adventure as it is stored."""

    title: str
    """For a text that gives none."""
    markdown: str
    pictures: dict[str, str] = {}
    """The file of each picture, by its path in the text."""
