"""How a field is declared and checked. Options, forms and slash commands all come from this."""

import inspect
import re
import types
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

from sixes import limits
from sixes.refusal import Unreadable, WayOut
from sixes.text import clean, clean_name, listed, pick_name, quoted, unknown

Holds: TypeAlias = Literal[
    "text", "name", "character", "trait", "passive", "possession", "challenge", "side", "choice",
    "encounter", "scene", "cue", "talent", "pool", "sheet", "dice",
]  # fmt: skip
REQUIRED = ...
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class About(NamedTuple):
    """What a field is for."""

    help: str
    holds: Holds = "text"
    low: int = 0
    high: int = limits.NUMBER
    positional: bool = False
    gm: bool = False
    """Whether only the GM may set it."""
    rare: bool = False
    """Whether a face that has no room for every field may leave this one out."""
    commas: bool = False
    """Whether its one text may list several, with commas."""


class Field(NamedTuple):
    name: str
    about: About
    type: type
    """`str`, `int` or `bool`."""
    choices: tuple[str, ...]
    many: bool
    default: object
    positional: bool

    @classmethod
    def of(cls, name: str, hint: object, default: object, positional: bool) -> "Field":
        """From a hint such as `Annotated[int | None, About(...)]`."""
        kind, about = get_args(hint)
        many = get_origin(kind) in (tuple, Sequence)
        if many or get_origin(kind) in (Union, types.UnionType):
            kind = get_args(kind)[0]
        choices = get_args(kind)
        return cls(
            name,
            about,
            str if choices else kind,
            choices,
            many,
            default,
            positional or about.positional,
        )

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def label(self) -> str:
        return re.sub(r"\btn\b", "TN", self.name.replace("_", " "))

    def read(self, value: object) -> object:
        if not self.many:
            return self._read_one(value)
        values = value if isinstance(value, list | tuple) else [value]
        limits.at_most(len(values), limits.CHARACTERS, f"values for {self.label}")
        return tuple(one for one in map(self._read_one, values) if one != "")

    def _read_one(self, value: object) -> object:
        what = f"The {self.label}"
        if isinstance(value, str) and self.type is not str:
            typed = value.strip().lower().replace("−", "-")
            number = self.type is int and re.fullmatch("[+-]?[0-9]{1,99}", typed)
            value = int(typed) if number else _SWITCH.get(typed, value)
        elif self.type is str and type(value) in (int, float):
            value = str(value)
        if type(value) is not self.type:
            kind = {int: "a whole number", bool: "true or false", str: "text"}[self.type]
            raise Unreadable(f"{what} must be {kind}, not {quoted(str(value))}.")
        if type(value) is int:
            return limits.within(value, self.about.low, self.about.high, what)
        if not isinstance(value, str) or self.about.holds == "sheet":
            return value
        if self.choices:
            return pick_name(value, self.choices, self.label)
        if self.about.holds == "name" and value.strip():
            return clean_name(value, what)
        return clean(value, what)


def read_fields(
    fields: Mapping[str, Field], values: Mapping[str, object], words: str, example: str
) -> dict[str, object]:
    """Check what a face was given for a command. What is blank is left out."""
    read = {}
    for name, value in values.items():
        if name not in fields:
            raise unknown(name, fields, f"option of {words} named")
        if value not in (None, "") and (one := fields[name].read(value)) not in ("", ()):
            read[name] = one
    if missing := [field for field in fields.values() if field.required and field.name not in read]:
        needs = listed(quoted(field.label) for field in missing)
        raise Unreadable(f"{words.capitalize()} needs {needs}.", WayOut(example=example))
    return read


def fields_of(function: Callable[..., object]) -> dict[str, Field]:
    """From the parameters of a function that are annotated with `About`."""
    return {
        name: Field.of(
            name,
            given.annotation,
            REQUIRED if given.default is given.empty else given.default,
            given.kind is not given.KEYWORD_ONLY,
        )
        for name, given in inspect.signature(function).parameters.items()
        if get_origin(given.annotation) is Annotated
    }


def merged(by_game: Mapping[str, Mapping[str, Field]]) -> list[Field]:
    """Several games' fields as one list. The help of one that they do not share names its game."""
    fields = []
    for name in dict.fromkeys(name for own in by_game.values() for name in own):
        versions = {title: own[name] for title, own in by_game.items() if name in own}
        helps = {title: field.about.help for title, field in versions.items()}
        text = " ".join(said_by_each(helps, everyone=len(helps) == len(by_game)))
        first = next(iter(versions.values()))
        fields.append(first._replace(about=first.about._replace(help=text)))
    return fields


def said_by_each(by_game: Mapping[str, str], everyone: bool = True) -> list[str]:
    if everyone and len(set(by_game.values())) == 1:
        return list(by_game.values())[:1]
    return [f"{title}: {text}" for title, text in by_game.items()]
