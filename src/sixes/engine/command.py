"""How a command is declared. Terminal options, forms and slash commands come from this."""

import types
from collections.abc import Mapping
from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
from msgspec import Struct

from sixes import limits
from sixes.engine.game import Audience
from sixes.refusal import Forbidden, Unreadable
from sixes.text import clean, listed, pick_name, quoted, unknown

Holds: TypeAlias = Literal[
    "text", "name", "character", "trait", "passive", "possession", "challenge", "side", "choice",
    "pool", "sheet", "dice",
]  # fmt: skip


class About(NamedTuple):
    """What a field is for. One without a default is positional at the terminal."""

    help: str
    holds: Holds = "text"
    low: int = 0
    high: int = limits.NUMBER
    positional: bool = False
    gm: bool = False
    """Whether only the GM may set it."""


class Field(NamedTuple):
    name: str
    about: About
    type: type
    """`str`, `int` or `bool`."""
    choices: tuple[str, ...]
    many: bool
    default: object

    @property
    def required(self) -> bool:
        return self.default is msgspec.NODEFAULT

    @property
    def positional(self) -> bool:
        return self.required or self.about.positional

    @property
    def label(self) -> str:
        return "TN" if self.name == "tn" else self.name.replace("_", " ")

    def read(self, value: object) -> object:
        if not self.many:
            return self._read_one(value)
        values = value if isinstance(value, list | tuple) else [value]
        limits.at_most(len(values), limits.CHARACTERS, f"values for {self.label}")
        return tuple(self._read_one(one) for one in values)

    def _read_one(self, value: object) -> object:
        what = f"The {self.label}"
        if self.type is not str and isinstance(value, str):
            value = value.strip().replace("−", "-").removeprefix("+")
        elif self.type is str and type(value) is int:
            value = str(value)
        try:
            read: object = msgspec.convert(value, self.type, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            kinds = {int: "a whole number", bool: "true or false", str: "text"}
            raise Unreadable(
                f"{what} must be {kinds[self.type]}, not {quoted(str(value))}."
            ) from None
        if type(read) is int:
            return limits.within(read, self.about.low, self.about.high, what)
        if not isinstance(read, str) or self.about.holds == "sheet":
            return read
        if self.choices:
            return pick_name(read, self.choices, self.label)
        return clean(read, what, limits.NAME if self.about.holds == "name" else limits.TEXT)


class Command(Struct, frozen=True, kw_only=True, tag_field="command"):
    """Something that a person asks for. Its tag is its name, and its docstring its help."""

    example: ClassVar[str]
    for_players: ClassVar[bool] = False

    def decide(self, play: Any) -> None:
        """Emit what happens, or raise a refusal."""
        raise NotImplementedError

    @classmethod
    def words(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def fields(cls) -> dict[str, Field]:
        return _fields(cls)

    @classmethod
    def read(cls, values: Mapping[str, object]) -> Self:
        """Check what a face was given, and make the command of it."""
        fields = cls.fields()
        read = {}
        for name, value in values.items():
            if name not in fields:
                raise unknown(name, fields, f"option of {cls.words()} named")
            if value is not None and (one := fields[name].read(value)) not in ("", ()):
                read[name] = one
        if missing := [f for f in fields.values() if f.required and f.name not in read]:
            needs = listed(quoted(field.label) for field in missing)
            raise Unreadable(f"{cls.words()} needs {needs}. For example: {cls.example}")
        return cls(**read)

    def check_player_may(self) -> None:
        if not self.for_players:
            raise Forbidden(f"Only the GM can use {self.words()}. Ask the GM.")
        for field in self.fields().values():
            if field.about.gm and getattr(self, field.name) != field.default:
                raise Forbidden(f"Only the GM can set {quoted(field.label)}. Leave it out.")


class Rolling(Command, frozen=True, kw_only=True):
    """A command that may roll dice or open prompts."""

    dice: Annotated[str, About("Real dice, with / between rolls: 5,6+2 / 4.", "dice")] = ""
    audience: Annotated[
        Audience, About("Who sees it: all, the roller and the GM, or the GM alone.")
    ] = "public"
    all: Annotated[bool, About("Answer for the players' characters too.", gm=True)] = False
    ask: Annotated[bool, About("Leave each roll and choice open, to answer.", gm=True)] = False


Actor: TypeAlias = Annotated[str, About("Who acts.", "character")]
Anyone: TypeAlias = Annotated[str, About("A character.", "character")]
Several: TypeAlias = Annotated[
    tuple[str, ...], About("Characters, a group in the plural, or party.", "character")
]


@cache
def _fields(command: type[Command]) -> dict[str, Field]:
    hints = get_type_hints(command, include_extras=True)
    fields = {}
    for info in msgspec.structs.fields(command):
        kind, about = get_args(hints[info.name])
        many = get_origin(kind) is tuple
        if many or get_origin(kind) in (Union, types.UnionType):
            kind = get_args(kind)[0]
        choices = get_args(kind)
        field = Field(info.name, about, str if choices else kind, choices, many, info.default)
        fields[info.name] = field
    return fields
