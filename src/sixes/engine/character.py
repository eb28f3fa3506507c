"""What a character has in either game."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine.effects import NO_EFFECT, Effect
from sixes.engine.record import Record
from sixes.story import Stage, Who, aside, plain
from sixes.text import counted

Stance: TypeAlias = Literal["foe", "ally", "bystander"]


class Condition(Record, frozen=True):
    name: str
    effect: Effect = NO_EFFECT
    once: bool = False
    rounds: int | None = None
    """How many are left, counting the current one."""

    def __str__(self) -> str:
        lasts = counted(self.rounds, "round") if self.rounds else "one roll" if self.once else ""
        return plain((self.name, *aside(str(self.effect), lasts)))

    @property
    def runs_out(self) -> bool:
        return self.once or self.rounds is not None


class Possession(Record, frozen=True, kw_only=True):
    """Each game adds the effects that one can have. Without any, it is only counted."""

    name: str
    count: int = 1
    description: str = ""

    @property
    def held(self) -> int:
        return self.count

    def holding(self, count: int) -> Self:
        return replace(self, count=count)

    def effects(self) -> str:
        raise NotImplementedError

    def same_kind(self, other: "Possession") -> bool:
        return self.holding(1).effects() == other.holding(1).effects()

    def __str__(self) -> str:
        name = self.name if self.count == 1 else f"{self.name} ×{self.count:,}"
        return plain((name, *aside(self.effects(), self.description)))


class Character(Record, frozen=True, kw_only=True):
    id: int = 0
    name: str
    description: str = ""
    npc: bool = False
    stage: Stage = "open"
    group: str = ""
    """The name on the sheet, which copies share."""
    encounter: str = ""
    """The encounter that this NPC waits in."""
    conditions: tuple[Condition, ...] = ()
    possessions: tuple[Possession, ...] = ()
    away: bool = False
    """Whether this PC's player is absent."""
    stance: Stance = "foe"
    """Which side an NPC takes when a fight begins."""
    portrait: str = ""
    notes: str = ""
    veiled: bool = False
    """True in a player's view of a masked NPC, whose figures are then blanks."""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.stage, self.npc)

    @property
    def in_party(self) -> bool:
        return not (self.npc or self.away)

    @property
    def fallen(self) -> bool:
        raise NotImplementedError

    def blank(self) -> Self:
        """A character of this kind with nothing of this one's sheet."""
        raise NotImplementedError

    def figures(self, own: bool) -> Self:
        """A blank with what players may see of the game's own part of an open sheet."""
        raise NotImplementedError

    def for_players(self, number: int, own: bool = False) -> Self:
        """Built up from a blank, so that a field stays hidden until it is named here."""
        if self.stage == "open":
            shown = replace(
                self.figures(own),
                description=self.description,
                group=self.group,
                conditions=self.conditions,
                possessions=self.possessions,
                away=self.away,
                portrait=self.portrait,
            )
        else:
            shown = replace(self.blank(), veiled=True)
        return replace(
            shown, id=number, name=self.name, npc=self.npc, stage=self.stage, stance=self.stance
        )

    def check(self) -> None:
        """Refuse figures that play could not have reached, as in a forged import."""
        raise NotImplementedError
