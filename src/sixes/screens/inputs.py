"""The input for a field, from what its declaration says that it holds."""

from collections.abc import Sequence

from sixes.engine.possessions import held_by
from sixes.fields import Field
from sixes.screens.recipes import Draft
from sixes.screens.views import Chips, Input, Number, Option, Text, options, switch

_LABELS = {
    "audience": "Who sees it",
    "targets": "Whom",
    "why": "What it is for",
    "pool": "Dice",
    "stage": "Players see",
    "show": "Players see",
    "count": "How many",
}
_CHOICES = {
    "public": "Everyone",
    "private": "The player and the GM",
    "gm": "The GM alone",
    "off": "Nothing",
    "masked": "The name",
    "open": "Everything",
}
_NAMED = (
    "character",
    "trait",
    "passive",
    "possession",
    "talent",
    "challenge",
    "side",
    "scene",
    "encounter",
)
# Those who act are no choice for these.
_SOMEONE_ELSE = ("targets", "target", "against", "on", "to", "then_who")
_SHEET_ROWS = 6


def label_of(field: Field) -> str:
    return _LABELS.get(field.name, field.label[0].upper() + field.label[1:])


def typed_input(field: Field, label: str) -> Input:
    """For a field that names nothing in the game."""
    name, about = field.name, field.about
    default = [] if field.required or field.default in (None, "", (), 0) else [str(field.default)]
    if field.type is bool:
        return switch(name, about.help.rstrip("."))
    if field.choices:
        choices = [Option(one, _CHOICES.get(one, one.capitalize())) for one in field.choices]
        unset = [] if default or field.required else [Option("", "As usual")]
        return Chips(name, label, default or [""], required=field.required, options=unset + choices)
    if field.type is int:
        return Number(name, label, default, about.help, field.required, "", about.low, about.high)
    if about.holds == "sheet":
        return Text(name, label, required=field.required, rows=_SHEET_ROWS)
    return Text(name, label, default, about.help, field.required)


def input_for(field: Field, label: str, draft: Draft, scenes: Sequence[str]) -> Input:
    if field.about.holds not in _NAMED:
        return typed_input(field, label)
    several = field.about.commas or (field.many and field.about.holds != "scene")
    choices = _named(field, draft, scenes)
    default = [str(field.default)] if field.default and not field.required else []
    if field.required:
        default = [choices[0].value] if len(choices) == 1 else []
    elif not (several or default):
        choices, default = [Option("", "As usual"), *choices], [""]
    return Chips(field.name, label, default, "", field.required, "", choices, several)


def _named(field: Field, draft: Draft, scenes: Sequence[str]) -> list[Option]:
    view, holds = draft.view, field.about.holds
    everyone = list(view.game.characters.values())
    if holds == "character":
        if field.name == "who":
            everyone = [character for character in everyone if view.seat.holds(character.id)]
        elif field.name in _SOMEONE_ELSE and len(draft.chosen) == 1:
            everyone.remove(draft.chosen[0])
        everyone.sort(key=lambda character: character.stage == "off")
        return [
            Option(c.name, f"{c.name} (off stage)" if c.stage == "off" else c.name)
            for c in everyone
        ]
    if holds in ("scene", "encounter"):
        return options(scenes)
    if holds == "possession":
        holder = draft.chosen[0].who if draft.chosen else None
        return options(possession.name for possession in held_by(view.game, holder))
    theirs = draft.chosen if draft.chosen and holds != "passive" else everyone
    names = view.system.board.names(view.game, theirs, holds)
    if holds == "side" and field.name == "to":
        names += [character.name for character in everyone]
    return [Option(name, name[0].upper() + name[1:]) for name in dict.fromkeys(names)]
