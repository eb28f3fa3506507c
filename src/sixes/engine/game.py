"""The state of a game, and the events that change it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from sixes.dice import AnyPool
from sixes.engine.bookmark import NO_ADVENTURE, Bookmark
from sixes.engine.character import Character, Possession
from sixes.engine.record import Record
from sixes.story import Line, Who

Audience: TypeAlias = Literal["public", "private", "gm"]
Wording = TypeVar("Wording", bound=Callable[..., object])

Own: TypeAlias = Any
"""Where each game's subclass names its own kind of game, play or answer."""

NOBODY = 0
"""Stands for the character of a prompt that is the GM's own."""


class Memory(NamedTuple):
    """An event's line in a recap. Of those on one topic only the last stands."""

    line: Line = ()
    topic: Hashable = None
    shared: tuple[Who, str] | None = None
    """Whom it is about, and how to say it of several in a row."""
    gain: tuple[int, str] | None = None
    """Who gained what. It is told at the end, and only if they still have it."""


class Throws(NamedTuple):
    """Dice for the dice record. Those of nobody are the GM's."""

    who: Who | None
    dice: tuple[int, ...]


def minds_masks(wording: Wording) -> Wording:
    """Marks wording that veils a masked NPC's figures. Without it, only the GM hears of one."""
    vars(wording)["minds_masks"] = True
    return wording


class Event(Record, frozen=True, kw_only=True, tag_field="event"):
    """Something that happened. It holds faces and outcomes, so a replay needs no rule."""

    undoable: ClassVar[bool] = True
    hidable: ClassVar[bool] = True
    """False for the bare course of a scene, which everyone sees anyway."""
    bookkeeping: ClassVar[bool] = False
    """Whether it can be done between two evenings without beginning the next."""
    in_journal: ClassVar[bool] = False

    audience: Audience = "public"
    heard_by: tuple[int, ...] = ()
    """The seats that heard a private event when it happened."""

    def evolve(self, game: Own) -> "AnyGame":
        """The game afterwards. This never rolls and never refuses."""
        unchanged: AnyGame = game
        return unchanged

    def tell(self) -> Sequence[Line]:
        return ()

    def recall(self) -> Memory | None:
        """What an evening's recap makes of it."""
        return None

    def reveals(self) -> Who | bool:
        """Whether it shows players something new, or whom. An undo hides that again."""
        return False

    def facts(self) -> dict[str, object]:
        """What scripts read, for an event that is a roll."""
        return {}

    def thrown(self) -> Throws | None:
        return None


class Waits(Enum):
    """When a prompt waits for a person. Otherwise it answers itself."""

    FOR_REAL_DICE = auto()
    """Only for someone who rolls real dice."""
    FOR_A_PLAYER = auto()
    """For a player, unless their seat rolls automatically."""
    ALWAYS = auto()
    """Since asking was the point."""
    FOR_THE_GM = auto()
    """A decision, which has no default."""


class Option(NamedTuple):
    """One way to answer a prompt."""

    choice: str
    label: str
    pool: AnyPool | None = None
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

    waits: ClassVar[Waits] = Waits.FOR_A_PLAYER
    rolls: ClassVar[bool] = True
    takes: ClassVar[tuple[str, ...]] = ()
    """The fields of `answer` that mean something here."""
    may_be_secret: ClassVar[bool] = False
    """Whether it can be answered in secret after it was asked in the open."""
    outlasts_the_scene: ClassVar[bool] = False
    """Whether it stays open when the table goes to another scene."""

    id: int = 0
    number: int = 0
    """What people know it by. Unlike the id, it does not count the secrets that came before."""
    who: int
    why: str = ""
    """What the roll is for, in the words of whoever asked."""

    def evolve(self, game: "AnyGame") -> "AnyGame":
        if not game.prompts or game.prompts[-1].id < self.id:
            return replace(game, prompts=(*game.prompts, self))
        prompts = {prompt.id: prompt for prompt in (*game.prompts, self)}
        return replace(game, prompts=tuple(prompts.values()))

    def involved(self) -> tuple[int, ...]:
        """The characters that it is about."""
        return (self.who,)

    def ask(self, game: Own) -> Line:
        raise NotImplementedError

    def spelling(self, choice: str) -> str:
        """A choice as its options would write it."""
        return choice

    def options(self, game: Own) -> Sequence[Option]:
        """The ways to answer. The first is taken when nobody picks."""
        raise NotImplementedError

    def resolve(self, play: Own, option: Option, answer: Own) -> None:
        raise NotImplementedError


class PromptClosed(Event, frozen=True, tag="prompt closed"):
    bookkeeping = True

    prompt: int

    def evolve(self, game: "AnyGame") -> "AnyGame":
        return replace(game, prompts=tuple([p for p in game.prompts if p.id != self.prompt]))


C = TypeVar("C", bound=Character, covariant=True)
P = TypeVar("P", bound=Prompt)


class Game(Record, Generic[C], frozen=True, kw_only=True):
    characters: dict[int, C] = {}
    prompts: tuple[Prompt, ...] = ()
    stash: tuple[Possession, ...] = ()
    """What the party holds in common."""
    bookmark: Bookmark = NO_ADVENTURE

    @property
    def in_scene(self) -> bool:
        """Whether a scene or a challenge is running."""
        raise NotImplementedError

    def who(self, character: int) -> Who:
        return self.characters[character].who

    def __getitem__(self, who: Who) -> C:
        return self.characters[who.id]

    def put(self, character: C) -> Self:  # type: ignore[misc]  # It makes a new game.
        return replace(self, characters=self.characters | {character.id: character})

    def without(self, character: int) -> Self:
        """The game with no trace of this character."""
        characters = dict(self.characters)
        del characters[character]
        return replace(self, characters=characters)

    def asking(self, kind: type[P]) -> list[P]:
        return [prompt for prompt in self.prompts if isinstance(prompt, kind)]

    def with_own(self, whole: Self, who: int, numbers: Mapping[int, int]) -> Self:
        """Add to the players' game what only this character's player knows of the `whole` one."""
        own = whole.characters[who].for_players(numbers[who], own=True)
        return self if own == self.characters[own.id] else self.put(own)

    def for_players(self, numbers: Mapping[int, int]) -> Self:
        """A new game with only what players may see. `numbers` gives each one on stage an id."""
        characters = {
            number: self.characters[key].for_players(number) for key, number in numbers.items()
        }
        bookmark = self.bookmark.for_players()
        return type(self)(characters=characters, stash=self.stash, bookmark=bookmark)


AnyGame: TypeAlias = Game[Character]
