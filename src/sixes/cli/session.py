"""What one run of the terminal shares between its commands."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import click

from sixes.cli import output
from sixes.cli.arguments import arranged
from sixes.dice import SYSTEM, Dice
from sixes.games import TITLES
from sixes.refusal import Illegal
from sixes.story import Line

if TYPE_CHECKING:
    from sixes.store import Store, StoredGame
    from sixes.table.table import Table


SYSTEMS = "|".join(TITLES)


class Session:
    """The store is loaded when first asked for, which `roll` and `odds` never do."""

    def __init__(self) -> None:
        self.json = False
        self.wants_help = False
        self.location: str | None = None
        self.chosen_name: str | None = None
        self.dice: Dice = SYSTEM
        self.kept: StoredGame | None = None
        """The game that `play` opened, whatever becomes the current one elsewhere."""
        self._table: Table | None = None

    @property
    def store_location(self) -> str | None:
        return self.location or os.environ.get("SIXES_STORE")

    @property
    def interactive(self) -> bool:
        """Whether there is someone to ask."""
        return sys.stdin.isatty() and not self.json

    @cached_property
    def store(self) -> "Store":
        from sixes.store import open_store

        return open_store(self.store_location)

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()

    @property
    def opened(self) -> "StoredGame | None":
        """The chosen game, if anything has opened the store."""
        return self.find_chosen() if "store" in vars(self) else None

    def current(self) -> "StoredGame | None":
        key = self.store.setting(_current_setting())
        return self.store.game(int(key)) if key and key.isdecimal() else None

    def switch_to(self, game: "StoredGame") -> None:
        self.store.set_setting(_current_setting(), str(game.id))
        self.kept, self.chosen_name = game, None

    def find_chosen(self) -> "StoredGame | None":
        from sixes.table.games import find_game

        return (
            find_game(self.store, self.chosen_name)
            if self.chosen_name
            else self.kept or self.current()
        )

    def chosen(self) -> "StoredGame":
        if (game := self.find_chosen()) is None:
            way_out = "use NAME" if self.store.games() else f"sample, or: sixes new {SYSTEMS} NAME"
            raise Illegal(f"No game is open. Open one with: sixes {way_out}")
        return game

    def table(self) -> "Table":
        from sixes.table.table import Table

        game = self.chosen()
        if self._table is None or self._table.game != game:
            self._table = Table(self.store, game)
        else:
            self._table.refresh()
        return self._table

    def answer(self, lines: Callable[[], Iterable[Line]], facts: Callable[[], object]) -> None:
        if self.json:
            output.show_json(facts())
        else:
            output.show(lines())


def _current_setting() -> str:
    import getpass

    try:
        return f"current game of {getpass.getuser()}"
    except (KeyError, OSError):
        return "current game"


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        setattr(context.ensure_object(Session), str(option.name), value)


def shared_options() -> list[click.Parameter]:
    """These go before a command's name or after it."""
    option = partial(click.Option, expose_value=False, callback=_remember)
    return [
        option(["--json"], is_flag=True, help="Print one JSON object."),
        option(
            ["--game", "chosen_name"], metavar="NAME", help="Act on this game, not the current one."
        ),
        option(["--store", "location"], metavar="FILE|URL", help="The store, or SIXES_STORE."),
    ]


class Command(click.Command):
    """A command with the shared options, and with examples at the end of its help."""

    def __init__(
        self,
        name: str,
        callback: Callable[..., None],
        params: Iterable[click.Parameter],
        help: str | None,
        examples: Iterable[str],
        prose_at: int | None = None,
    ) -> None:
        """`prose_at` is the place of an argument that takes the rest of the line as it is."""
        super().__init__(name, callback=callback, params=[*params, *shared_options()], help=help)
        self.examples, self._prose_at = list(examples), prose_at

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, arranged(args, ctx, self._prose_at))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            for example in self.examples:
                formatter.write(f"  sixes {example}\n")


def command(name: str, *examples: str) -> Callable[[Callable[..., None]], Command]:
    return lambda function: click.command(name, cls=Command, examples=examples)(
        click.pass_obj(function)
    )
