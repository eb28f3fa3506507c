"""Commands that read a game and add nothing to its log. Each face adds its own way to deliver."""

from collections.abc import Iterable
from typing import Annotated

from sixes.engine.cast import Written
from sixes.engine.command import Anyone, Command
from sixes.engine.view import AnyView
from sixes.fields import About
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line
from sixes.table import facts
from sixes.table.journal import journal
from sixes.table.log import Chapter
from sixes.table.recap import recap
from sixes.table.table import Table


class Show(Command, frozen=True, tag="show"):
    """Show the table, or one character's sheet."""

    example = "show Jo"

    who: Annotated[str, About("A character.", "character", positional=True)] = ""

    def lines(self, view: AnyView) -> list[Line]:
        return view.draw_sheet(view.character(self.who)) if self.who else view.draw()

    def facts(self, view: AnyView) -> dict[str, object]:
        return view.describe(view.character(self.who)) if self.who else facts.of_table(view)


class Log(Command, frozen=True, tag="log"):
    """Read what has happened, undone actions included."""

    example = "log --last 5"

    last: Annotated[int | None, About("How many actions.", low=1, high=2**31)] = None

    def chapters(self, table: Table, seat: int, usual: int | None = None) -> Iterable[Chapter]:
        """`usual` is how many suit the face, or None for all."""
        count = self.last or usual
        return table.recent(count, seat) if count else table.log(seat)


class Recap(Command, frozen=True, tag="recap"):
    """Recall the last evening, or an earlier one."""

    example = "recap 2"

    evening: Annotated[int | None, About("Its number.", low=1, high=2**31, positional=True)] = None

    def lines(self, table: Table, seat: int) -> list[Line]:
        return recap(table, seat, self.evening)


class Journal(Command, frozen=True, tag="journal"):
    """Read the scenes, passages and handouts that the players have been shown."""

    example = "journal"

    def lines(self, table: Table) -> list[Line]:
        return journal(table) or [("The GM has shown nothing yet.",)]


class Rules(Command, frozen=True, tag="rules"):
    """List this game's house rules."""

    example = "rules"

    def lines(self, view: AnyView) -> list[Line]:
        return [(said,) for _, said in view.system.board.house_rules(view.game).values()]

    def facts(self, view: AnyView) -> dict[str, object]:
        rules = view.system.board.house_rules(view.game)
        return {name: setting for name, (setting, _) in rules.items()}


class Save(Command, frozen=True, tag="save"):
    """Save a character as a sheet."""

    example = "save Jo jo.toml"

    who: Anyone

    def sheet(self, view: AnyView) -> str:
        character = view.character(self.who)
        if character.veiled:
            raise Forbidden(f"{character.name} is masked, so has no sheet to show.")
        return view.system.write_sheet(character)


class Copy(Command, frozen=True, tag="copy"):
    """Copy a character to another game. Wounds, conditions and notes stay behind."""

    example = "copy Jo The Second Tide"

    who: Anyone
    game: Annotated[str, About("The other game.")]

    def carry_out(self, source: Table, target: Table, request: str | None = None) -> Line:
        view = source.view(state=source.refresh())
        if target.system is not view.system:
            raise Illegal(
                f"{target.game.name} is a {target.system.title} game."
                f" Name a {view.system.title} one."
            )
        character = view.character(self.who)
        from sixes.table import bestiary

        found = bestiary.Found(bestiary.afresh(source, character), source.game.name, source.game)
        events = bestiary.add(target, found, request=request).entry.events
        arrived = next(event.character.name for event in events if isinstance(event, Written))
        renamed = f", as {arrived}" if arrived != character.name else ""
        return (character.who, f" is copied to {target.game.name}{renamed}.")
