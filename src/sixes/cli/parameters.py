"""Terminal options and arguments, made from declared fields."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeAlias

import click

from sixes.cli.session import Command
from sixes.fields import Field

Typing: TypeAlias = str | tuple[str, ...] | bool | None
"""What click makes of one option or argument."""


def help_of(field: Field) -> str:
    choices = f" ({', '.join(field.choices)})" if field.choices else ""
    usual = field.default if not field.required and field.default else None
    return f"{field.about.help}{choices}" + (f" Default: {usual}." if usual else "")


def help_text(summaries: Iterable[str], fields: Iterable[Field]) -> str:
    arguments = [f"{field.name.upper()}: {help_of(field)}" for field in fields if field.positional]
    return "\n\n".join([*summaries, "\n".join(["\b", *arguments]) if arguments else ""])


def _is_prose(field: Field) -> bool:
    """Such an argument comes last, and takes the rest of the line without quotes."""
    return (
        field.positional
        and field.about.holds == "text"
        and field.type is str
        and not (field.many or field.choices)
    )


def prose_at(fields: Iterable[Field]) -> int | None:
    arguments = [field for field in fields if field.positional]
    return len(arguments) - 1 if arguments and _is_prose(arguments[-1]) else None


def parameter(field: Field) -> click.Parameter:
    if field.positional:
        several = field.many or _is_prose(field)
        return click.Argument([field.name], required=field.required, nargs=-1 if several else 1)
    flag, text = ["--" + field.name.replace("_", "-")], help_of(field)
    if field.type is bool:
        return click.Option(flag, is_flag=True, default=None, help=text)
    metavar = "N" if field.type is int else field.about.holds.upper()
    return click.Option(
        flag, multiple=field.many, required=field.required, metavar=metavar, help=text
    )


def given(fields: Mapping[str, Field], typed: Mapping[str, Typing]) -> dict[str, object]:
    """What was typed, with each sheet file read."""
    values: dict[str, object] = {}
    for name, value in typed.items():
        if value is None or value == ():
            continue
        if name in fields and _is_prose(fields[name]) and isinstance(value, tuple):
            value = " ".join(value)
        elif name in fields and fields[name].about.holds == "sheet":
            from sixes.cli.files import sheet_text

            value = (
                tuple(map(sheet_text, value))
                if isinstance(value, tuple)
                else sheet_text(str(value))
            )
        values[name] = value
    return values


def declared_command(
    name: str,
    summaries: Iterable[str],
    fields: Collection[Field],
    examples: Iterable[str],
    run: Callable[..., None],
    extras: Iterable[click.Parameter] = (),
) -> Command:
    """`run` gets the session, and what was typed as keywords."""
    params = [*map(parameter, fields), *extras]
    text = help_text(summaries, fields)
    return Command(name, click.pass_obj(run), params, text, examples, prose_at(fields))
