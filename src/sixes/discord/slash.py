"""Slash commands, made from declared fields."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from sixes.discord.replies import Interaction, Reply, respond
from sixes.discord.text import clipped
from sixes.engine import sheet
from sixes.fields import Field
from sixes.refusal import PastLimit, Unreadable

Handler = Callable[[Interaction, dict[str, object]], Awaitable[Reply]]
Suggester = Callable[[Interaction, Field, str], Awaitable[list[str]]]

_DESCRIPTION, _CHOICES, _OPTIONS = 100, 25, 25
_NAMED = (
    "character",
    "trait",
    "passive",
    "possession",
    "challenge",
    "side",
    "choice",
    "encounter",
    "scene",
    "talent",
)
_LARGEST_IMPORT = 25 * 2**20


def _current(payload: dict[str, Any]) -> dict[str, Any]:
    """discord.py always sends `dm_permission`, which Discord has deprecated for `contexts`."""
    return {key: value for key, value in payload.items() if key != "dm_permission"}


class Group(app_commands.Group):
    def to_dict(self, tree: app_commands.CommandTree[Any]) -> dict[str, Any]:
        return _current(super().to_dict(tree))


class _Command(app_commands.Command[app_commands.Group, ..., None]):
    def to_dict(self, tree: app_commands.CommandTree[Any]) -> dict[str, Any]:
        return _current(super().to_dict(tree))


def _help(field: Field) -> str:
    several = (
        " Put // between several." if field.about.holds == "sheet" else " Commas part several."
    )
    return clipped(field.about.help + several * field.many, _DESCRIPTION)


def _parameters(field: Field) -> list[tuple[inspect.Parameter, str]]:
    """A sheet is typed, or uploaded. Discord checks the bounds of a number for us."""

    def parameter(name: str, kind: object, required: bool) -> inspect.Parameter:
        default = inspect.Parameter.empty if required else None
        return inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default
        )

    if field.type is bytes:
        return [(parameter(field.name, discord.Attachment, True), _help(field))]
    if field.about.holds == "sheet":
        upload = parameter(f"{field.name}_file", discord.Attachment, False), "A sheet file."
        return [(parameter(field.name, str, False), _help(field)), upload]
    bounds = field.about.low, min(field.about.high, 2**53 - 1)
    kind = app_commands.Range[int, *bounds] if field.type is int else field.type
    return [(parameter(field.name, kind, field.required), _help(field))]


async def _downloaded(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise Unreadable("Discord would not hand that file over. Upload it again.") from None


async def _values(fields: Sequence[Field], given: dict[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in given.items() if value is not None}
    for field in fields:
        if field.type is bytes:
            if values[field.name].size > _LARGEST_IMPORT:
                raise PastLimit("The limit here is 25 MB. Import a larger game on the web table.")
            values[field.name] = await _downloaded(values[field.name])
        elif field.about.holds == "sheet":
            typed = values.get(field.name, "")
            sheets = [one for one in (typed.split("//") if field.many else [typed]) if one.strip()]
            if file := values.pop(f"{field.name}_file", None):
                sheet.check_size(file.size)
                sheets.append(sheet.decode(await _downloaded(file), file.filename))
            if len(sheets) > 1 and not field.many:
                raise Unreadable("Give a stat line or a file, but not both.")
            values[field.name] = sheets if field.many else "".join(sheets)
    return values


def command(
    name: str, summary: str, fields: Sequence[Field], handle: Handler, suggest: Suggester
) -> app_commands.Command[app_commands.Group, ..., None]:
    if len(fields) > _OPTIONS:
        fields = [field for field in fields if not field.about.rare]

    async def callback(interaction: Interaction, **given: Any) -> None:
        async def work() -> Reply:
            return await handle(interaction, await _values(fields, given))

        await respond(interaction, work())

    def completer(field: Field) -> Any:
        async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            names = [
                name
                for name in await suggest(interaction, field, typed)
                if len(name) <= _DESCRIPTION
            ]
            return [app_commands.Choice(name=name, value=name) for name in names[:_CHOICES]]

        return complete

    # discord.py reads a command's options from its callback's signature.
    described = [pair for field in fields for pair in _parameters(field)]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
    callback.__signature__ = inspect.Signature([first, *(p for p, _ in described)])  # type: ignore[attr-defined]
    made = _Command(name=name, description=clipped(summary, _DESCRIPTION), callback=callback)
    app_commands.describe(**{parameter.name: text for parameter, text in described})(made)
    for field in fields:
        if field.choices:
            app_commands.choices(
                **{field.name: [app_commands.Choice(name=c, value=c) for c in field.choices]}
            )(made)
        elif field.about.holds in _NAMED:
            app_commands.autocomplete(**{field.name: completer(field)})(made)
    return made
