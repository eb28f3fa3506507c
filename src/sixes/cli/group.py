"""A group of commands that takes any letter case, and suggests the nearest name."""

from typing import Any

import click

from sixes.text import unknown


class Group(click.Group):
    def __init__(self, *args: Any, example: str = "", **options: Any) -> None:
        super().__init__(*args, **options)
        self._example = example

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self._example:
            with formatter.section("Example"):
                formatter.write(f"  sixes {self._example}\n")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if (found := self.get_command(ctx, name)) is None:
            raise unknown(
                args[0], self.suggestions(ctx), "command", f"See: {ctx.command_path} --help"
            )
        return name, found, args[1:]

    def suggestions(self, ctx: click.Context) -> list[str]:
        return self.list_commands(ctx)
