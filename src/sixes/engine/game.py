"""The state of a game, and the events that change it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sixes.pools import vangogh, vital
from sixes.story import Line, Stage, Who

Audience: TypeAlias = Literal["public", "private", "gm"]
NOBODY = 0
"""Stands for the character of a prompt that is the GM's own."""


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of it, so changing one changes the format."""


class Character(Record, frozen=True, kw_only=True):
    id: int = 0
    name: str
    description: str = ""
    npc: bool = False
    stage: Stage = "open"
    group: str = ""
    """The name on the sheet, which copies share."""
    encounter: str = ""
    """The encounter that this NPC waits in, off stage."""
    conditions: tuple[str, ...] = ()
    notes: str = ""
    veiled: bool = False
    """True in a player's view of a masked NPC, whose figures are then blanks."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.stage, self.npc)

    def blank(self) -> Self:
        """A character of this kind with nothing of this one's sheet."""
        raise NotImplementedError


class Event(Record, frozen=True, kw_only=True, tag_field="event"):
    """Something that happened. It holds faces and outcomes, so a replay needs no rule."""

    undoable: ClassVar[bool] = True
    hidable: ClassVar[bool] = True
    """False for the bare course of a scene, which everyone sees anyway."""
    audience: Audience = "public"
    witnesses: tuple[int, ...] = ()
    """The PCs whose players hear a private event that does not name them."""

    def evolve(self, game: Any) -> Any:
        """The game afterwards. This never rolls and never refuses."""
        return game

    def tell(self) -> Sequence[Line]:
        return ()

    def memorable(self) -> bool:
        """Whether it belongs in an evening's recap."""
        return False

    def facts(self) -> dict[str, object]:
        """What scripts read, for an event that is a roll."""
        return {}

    def thrown(self) -> tuple[Who, tuple[int, ...]] | None:
        """Whose dice showed what, for the dice record."""
        return None


class Urge(Enum):
    """How far a prompt needs a person."""

    ROUTINE = auto()
    """Waits only for someone who rolls real dice."""
    REACTION = auto()
    """Waits for a player, unless their seat rolls automatically."""
    REQUEST = auto()
    """Always waits, since asking was the point."""
    DECISION = auto()
    """Waits for the GM, and has no default."""


class Option(NamedTuple):
    """One way to answer a prompt."""

    choice: str
    label: str
    pool: vital.Pool | vangogh.Pool | None = None
    against: int | None = None
    """The TN or difficulty."""
    hidden: bool = False
    """Whether `against` is the GM's secret."""
    lesser: bool = False
    """Whether it is the unusual choice, which is offered quietly."""
    earns: tuple[str, ...] = ()
    """The fields of an answer that would each add a die."""


class Prompt(Event, frozen=True, kw_only=True):
    """A question that the game waits on. Its event opens it, or rewords it."""

    urge: ClassVar[Urge] = Urge.REACTION
    rolls: ClassVar[bool] = True
    takes: ClassVar[tuple[str, ...]] = ()
    """The fields of `answer` that mean something here."""
    id: int = 0
    who: int

    def evolve(self, game: "Game[Any]") -> "Game[Any]":
        prompts = {prompt.id: prompt for prompt in (*game.prompts, self)}
        return replace(game, prompts=tuple(prompts.values()))

    def involves(self, character: int) -> bool:
        return character == self.who

    def ask(self, game: Any) -> Line:
        raise NotImplementedError

    def options(self, game: Any) -> Sequence[Option]:
        """The ways to answer. The first is taken when nobody picks."""
        raise NotImplementedError

    def resolve(self, play: Any, option: Option, answer: Any) -> None:
        raise NotImplementedError


class PromptClosed(Event, frozen=True, tag="prompt closed"):
    prompt: int

    def evolve(self, game: "Game[Any]") -> "Game[Any]":
        return replace(game, prompts=tuple(p for p in game.prompts if p.id != self.prompt))


C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Prompt)


class Game(Record, Generic[C], frozen=True, kw_only=True):
    characters: dict[int, C] = {}
    prompts: tuple[Prompt, ...] = ()

    @property
    def in_scene(self) -> bool:
        """Whether a scene or a challenge is running."""
        raise NotImplementedError

    def who(self, character: int) -> Who:
        return self.characters[character].who

    def put(self, character: C) -> Self:
        return replace(self, characters=self.characters | {character.id: character})

    def change(self, who: Who, **changes: object) -> Self:
        return self.put(replace(self.characters[who.id], **changes))

    def without(self, character: int) -> Self:
        """The game with no trace of this character."""
        return replace(
            self, characters={k: c for k, c in self.characters.items() if k != character}
        )

    def asking(self, kind: type[P]) -> list[P]:
        return [prompt for prompt in self.prompts if isinstance(prompt, kind)]

    def for_players(self) -> Self:
        """The game without the secrets that are particular to its system."""
        return self
