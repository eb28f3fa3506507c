"""A group of commands that takes any letter case, and suggests the nearest name."""

import click

from sixes.text import unknown


class Group(click.Group):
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
