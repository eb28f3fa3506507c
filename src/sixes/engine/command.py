"""How a command is declared, once for every face."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, ClassVar, Self, TypeAlias, get_type_hints

import msgspec
from msgspec import Struct

from sixes.engine.game import Audience, Own
from sixes.fields import REQUIRED, About, Field, read_fields
from sixes.refusal import Forbidden
from sixes.text import quoted


class Command(Struct, frozen=True, kw_only=True, tag_field="command"):
    """Something that a person asks for. Its tag is its name, and its docstring its help."""

    example: ClassVar[str]
    for_players: ClassVar[bool] = False
    players_may_hide: ClassVar[bool] = False
    """Whether a player may keep it from the table."""
    has_odds: ClassVar[bool] = False
    """Whether its chance can be asked before it is given."""
    brings_files: ClassVar[bool] = False
    """Such a command is made by the table from a file, and so is declared to no face."""

    def decide(self, play: Own) -> None:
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
        checked: Callable[..., Self] = cls
        return checked(**read_fields(cls.fields(), values, cls.words(), cls.example))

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

    def check_player_may(self) -> None:
        super().check_player_may()
        # Dice that turn out not to fit refuse the action, which would be a secret re-roll.
        if "/" in self.dice:
            raise Forbidden("Give the dice of one roll. The next is asked for if it is needed.")
        if self.audience != "public" and not self.players_may_hide:
            raise Forbidden("Only a plain check can be your secret. Ask the GM to hide any other.")


Why: TypeAlias = Annotated[str, About("A few words on what the roll is for.")]
Actor: TypeAlias = Annotated[str, About("Who acts.", "character")]
Anyone: TypeAlias = Annotated[str, About("A character.", "character")]
OneOrGroup: TypeAlias = Annotated[
    str, About("A character, a group in the plural, or party.", "character", commas=True)
]
Several: TypeAlias = Annotated[
    tuple[str, ...], About("Characters, a group in the plural, or party.", "character")
]


@cache
def _fields(command: type[Command]) -> dict[str, Field]:
    hints = get_type_hints(command, include_extras=True)
    return {
        info.name: Field.of(
            info.name, hints[info.name], REQUIRED if info.required else info.default, info.required
        )
        for info in msgspec.structs.fields(command)
    }
