"""A game in memory, for bots and tools."""

from dataclasses import dataclass
from typing import Any, BinaryIO, Self

from sixes.adventure.folders import opened
from sixes.adventure.page import tell_problems
from sixes.dice import SYSTEM, Dice
from sixes.store import Store, StoredGame, scratch_store
from sixes.story import plain
from sixes.table import adventures, facts
from sixes.table.archive import export_game, import_game
from sixes.table.declarations import declaration
from sixes.table.games import new_game
from sixes.table.samples import start_sample
from sixes.table.table import Table


@dataclass(frozen=True)
class Result:
    """What a command led to. `facts` holds what the terminal's `--json` prints."""

    text: list[str]
    facts: dict[str, Any]

    def __str__(self) -> str:
        return "\n".join(self.text)


class Game:
    """A game of "vital" or "vangogh", played as its GM. `seed` makes its dice repeatable."""

    def __init__(self, system: str, name: str = "Game", *, seed: int | None = None) -> None:
        store = scratch_store()
        self._open(store, new_game(store, system, name), seed)

    @classmethod
    def sample(cls, system: str, *, seed: int | None = None) -> Self:
        """The sample game of a system, ready to play."""
        store = scratch_store()
        return cls.__new__(cls)._open(store, start_sample(store, system), seed)

    @classmethod
    def load(cls, file: BinaryIO, *, seed: int | None = None) -> Self:
        """The game in a file that `save` or `sixes export` wrote."""
        store = scratch_store()
        return cls.__new__(cls)._open(store, import_game(store, file, "The file"), seed)

    @classmethod
    def start(cls, adventure: str, *, rules: str = "", seed: int | None = None) -> Self:
        """A game of the adventure in a file, a folder or a zip."""
        store = scratch_store()
        with opened(adventure) as manuscript, adventures.drafted(manuscript, rules) as draft:
            return cls.__new__(cls)._open(store, adventures.start(store, draft).game, seed)

    def load_adventure(self, adventure: str) -> list[str]:
        """Bring an adventure in, or update it. Returns its problems."""
        with opened(adventure) as text, adventures.drafted(text, table=self._table) as draft:
            adventures.load(self._table, draft)
        return list(map(plain, tell_problems(draft.problems(self._table))))

    def _open(self, store: Store, game: StoredGame, seed: int | None) -> Self:
        self._table = Table(store, game)
        self._dice = SYSTEM if seed is None else Dice.seeded(seed)
        return self

    def do(self, command: str, /, *arguments: object, **options: object) -> Result:
        """Give a command by its terminal name: `game.do("check", "Jo", "luck", tn=4)`.

        Raises `Refusal`, and changes nothing, if it cannot be carried out.
        """
        kind = declaration(self._table.system, command)
        names = [name for name, field in kind.fields().items() if field.positional]
        if len(arguments) > len(names):
            raise TypeError(f"{command} takes {len(names)} arguments: {', '.join(names)}")
        given = kind.read(dict(**dict(zip(names, arguments, strict=False)), **options))
        outcome = self._table.act(given, dice=self._dice)
        text = list(map(plain, self._table.tell(outcome.entry)))
        return Result(text, facts.of_action(self._table, outcome))

    def show(self) -> dict[str, Any]:
        """The characters, the scene and the open prompts, as `sixes show --json` gives them."""
        return facts.of_table(self._table.view())

    def log(self) -> list[dict[str, Any]]:
        return [chapter.facts() for chapter in self._table.log()]

    def save(self, file: BinaryIO) -> None:
        file.writelines(export_game(self._table.store, self._table.game))

    def __str__(self) -> str:
        return "\n".join(map(plain, self._table.view().draw()))
