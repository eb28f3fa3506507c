"""Terminal options and arguments, made from declared fields."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from sixes.fields import Field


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


def given(fields: Mapping[str, Field], typed: Mapping[str, Any]) -> dict[str, object]:
    """What was typed, with each sheet file read."""
    values = {name: value for name, value in typed.items() if value not in (None, ())}
    for name, field in fields.items():
        if _is_prose(field) and name in values:
            values[name] = " ".join(values[name])
        elif field.about.holds == "sheet" and name in values:
            from sixes.cli.files import sheet_text

            sheets = values[name]
            values[name] = list(map(sheet_text, sheets)) if field.many else sheet_text(sheets)
    return values
