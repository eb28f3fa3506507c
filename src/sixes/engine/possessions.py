"""Possessions in either game: counting them, handing them over, and the party's stash."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.character import Possession
from sixes.engine.command import Command
from sixes.engine.game import AnyGame, Event, Memory, Own, minds_masks
from sixes.engine.naming import plurals_of
from sixes.engine.play import AnyPlay
from sixes.engine.printed import Printed, read_printed
from sixes.fields import About
from sixes.refusal import Forbidden, Illegal, WayOut
from sixes.story import Line, Part, Who
from sixes.text import fold, pick

Holder: TypeAlias = Who | None
"""A character, or None for the stash."""
ArmorWeight: TypeAlias = Literal["none", "light", "medium", "heavy"]
HolderName: TypeAlias = Annotated[str, About("A character, or stash.", "character")]
Held: TypeAlias = Annotated[str, About("The possession.", "possession")]
HowMany: TypeAlias = Annotated[
    int | None, About("How many. All, unless you say.", low=1, high=limits.COUNT)
]


def held_by(game: AnyGame, holder: Holder) -> tuple[Possession, ...]:
    return game[holder].possessions if holder else game.stash


def held_as(game: AnyGame, holder: Holder, name: str) -> Possession | None:
    return next((p for p in held_by(game, holder) if fold(p.name) == fold(name)), None)


def _as_held(game: AnyGame, holder: Holder, name: str) -> str:
    """The holder's own word for a thing, since 3 torches are more of a torch."""
    held = {fold(possession.name): possession.name for possession in held_by(game, holder)}
    wanted = fold(name)
    akin = (
        own for key, own in held.items() if wanted in plurals_of(key) or key in plurals_of(wanted)
    )
    return name if wanted in held else next(akin, name)


def with_possession(game: AnyGame, holder: Holder, name: str, now: Possession | None) -> AnyGame:
    """It keeps its place in the list, since the first weapon is the usual one."""
    by_name = {fold(p.name): p for p in held_by(game, holder)} | {fold(name): now}
    held = tuple(filter(None, by_name.values()))
    if holder is None:
        return replace(game, stash=held)
    return game.put(replace(game[holder], possessions=held))


def _less(game: AnyGame, holder: Holder, name: str, count: int | None) -> AnyGame:
    had = held_as(game, holder, name)
    left = had.holding(had.held - count) if had and count and count < had.held else None
    return with_possession(game, holder, name, left)


def _named(holder: Holder, stash: str = "the stash") -> Part:
    return holder or stash


def _so_many(name: str, count: int | None) -> str:
    return f"{name} ×{count:,}" if count else name


def find_holders(play: AnyPlay, name: str) -> list[Holder]:
    if fold(name) == "stash" and "stash" not in map(fold, play.known().named):
        return [None]
    return [character.who for character in play.find_all([name])]


def _one_holder(play: AnyPlay, name: str) -> Holder:
    return None if find_holders(play, name) == [None] else play.find(name).who


def _own(play: AnyPlay, holder: Holder) -> Holder:
    """The stash is everyone's."""
    return holder and play.own(play.game[holder]).who


def _taken(play: AnyPlay, holder: Holder, name: str, count: int | None) -> Possession:
    whose = holder.name if holder else "the stash"
    named = {possession.name: possession for possession in held_by(play.game, holder)}
    possession = pick(name, named, f"possession of {whose}'s named")
    if count and count > possession.held:
        raise Illegal(f"{possession.name}: {whose} has {possession.held:,}, and not {count:,}.")
    return possession


def _check_room(play: AnyPlay, holder: Holder) -> None:
    limits.at_most(len(held_by(play.game, holder)), limits.ITEMS, "possessions")
    for possession in held_by(play.game, holder):
        limits.at_most(possession.held, limits.COUNT, "of one possession")


class PossessionSet(Event, frozen=True):
    """Each game narrows `possession` to its own kind."""

    who: Holder
    possession: Possession

    def evolve(self, game: AnyGame) -> AnyGame:
        return with_possession(game, self.who, self.possession.name, self.possession)


class Given(PossessionSet, frozen=True):
    bookkeeping = True

    def tell(self) -> list[Line]:
        return [(_named(self.who, "The stash"), f" has {self.possession}.")]

    def recall(self) -> Memory | None:
        return self.who and Memory(gain=(self.who.id, self.possession.name))


class Giving(Command, frozen=True):
    """Each game's `possession give` adds the effects that the GM can set."""

    given: ClassVar[type[Given]]
    for_players = True
    who: Annotated[str, About("A character, a group, party, or stash.", "character", commas=True)]
    name: Annotated[str, About("What it is, as in: 40 silver, or: Rope x2 (50 feet).")]
    count: Annotated[int | None, About("How many.", low=1, high=limits.COUNT)] = None
    description: Annotated[str, About("A line about it.")] = ""
    replace: Annotated[bool, About("Drop the effects and count that it had.", gm=True)] = False

    def described(self, printed: Printed, held: Own) -> Possession:
        """A new possession, or one that is held, with the effects that this command gives."""
        raise NotImplementedError

    def decide(self, play: AnyPlay) -> None:
        for holder in find_holders(play, self.who):
            # One from a sheet may have a name that reads as a count or an effect.
            as_typed = held_as(play.game, _own(play, holder), self.name)
            printed = Printed(self.name, None, []) if as_typed else read_printed(self.name)
            printed = printed._replace(name=_as_held(play.game, holder, printed.name))
            if self.count and printed.count_given:
                raise Illegal(f"That counts {printed.name} twice. Give one of the two numbers.")
            if not play.seat.is_gm and self.described(printed, None).effects():
                raise Forbidden("Only the GM sets what a possession does. Add it without that.")
            play.emit(self.given(holder, self._after(play, holder, printed)))
            _check_room(play, holder)

    def afresh(self) -> Possession:
        """What someone would hold who had none of it."""
        printed = read_printed(self.name)
        possession = self.described(printed, None)
        return possession.holding(self.so_many(printed) or possession.held)

    def _after(self, play: AnyPlay, holder: Holder, printed: Printed) -> Possession:
        """The same again is more of it. Other effects change it, and leave its count alone."""
        held = None if self.replace else held_as(play.game, holder, printed.name)
        possession = self.described(printed, held)
        possession = replace(possession, description=self.description or possession.description)
        more = self.so_many(printed)
        if held is None:
            return possession.holding(more or possession.held)
        if held.same_kind(possession) or not held.held:
            described = possession.description != held.description
            return possession.holding(held.held + (more or (0 if described else 1)))
        if more and self.both_counted(held):
            raise Illegal(
                f"{held.name} is another kind already ({held.effects() or 'no effect'}).",
                WayOut("Give this one another name, or change them all", option="replace"),
            )
        return possession.holding(more or held.held)

    def so_many(self, printed: Printed) -> int | None:
        return self.count or printed.count_given

    def both_counted(self, held: Own) -> bool:
        """Whether a number adds to what is held, and does not set a new kind of limit."""
        return True


class Passed(Event, frozen=True, tag="possession passed"):
    bookkeeping = True

    giver: Holder
    taker: Holder
    name: str
    count: int

    def evolve(self, game: AnyGame) -> AnyGame:
        passed, had = held_as(game, self.giver, self.name), held_as(game, self.taker, self.name)
        assert passed
        now = had.holding(had.held + self.count) if had else passed.holding(self.count)
        game = _less(game, self.giver, self.name, self.count)
        return with_possession(game, self.taker, self.name, now)

    @minds_masks
    def tell(self) -> list[Line]:
        what = _so_many(self.name, self.count if self.count > 1 else None)
        if self.giver is None:
            line: Line = (_named(self.taker), f" takes {what} from the stash.")
        elif self.taker is None:
            line = (self.giver, f" puts {what} in the stash.")
        else:
            line = (self.giver, f" hands {what} to ", self.taker, ".")
            # Players see it change hands only if they can see one of the hands.
            line = line if self.giver.stage == "open" else self.taker.veil(*line)
        return [line]

    def recall(self) -> Memory | None:
        return self.taker and Memory(gain=(self.taker.id, self.name))


class Pass(Command, frozen=True, tag="possession pass"):
    """Hand a possession, or some of it, to someone else or to the party's stash."""

    example = "possession pass Jo stash potion"
    for_players = True
    who: HolderName
    to: HolderName
    name: Held
    count: HowMany = None

    def decide(self, play: AnyPlay) -> None:
        giver, taker = _own(play, _one_holder(play, self.who)), _one_holder(play, self.to)
        if giver == taker:
            raise Illegal("That would change no hands. Name someone else to take it.")
        if taker and taker.stage != "open" and not play.seat.is_gm:
            raise Forbidden(f"Only the GM can hand things to {taker.name}. Ask the GM.")
        possession = _taken(play, giver, self.name, self.count)
        if not possession.held:
            raise Illegal(f"{possession.name} is spent, so there is none to hand over.")
        had = held_as(play.game, taker, possession.name)
        if had and not had.same_kind(possession):
            whose = taker.name if taker else "The stash"
            raise Illegal(
                f"{whose} has another kind under that name: {had}."
                " One holder cannot keep two kinds under one name."
            )
        play.emit(Passed(giver, taker, possession.name, self.count or possession.held))
        _check_room(play, taker)


class Dropped(Event, frozen=True, tag="possession dropped"):
    bookkeeping = True

    who: Holder
    name: str
    count: int | None = None

    def evolve(self, game: AnyGame) -> AnyGame:
        return _less(game, self.who, self.name, self.count)

    def tell(self) -> list[Line]:
        return [(_named(self.who, "The party"), f" parts with {_so_many(self.name, self.count)}.")]


class Drop(Command, frozen=True, tag="possession drop"):
    """Spend or lose a possession, or some of it."""

    example = "possession drop Jo potion"
    for_players = True
    who: HolderName
    name: Held
    count: HowMany = None

    def decide(self, play: AnyPlay) -> None:
        holder = _own(play, _one_holder(play, self.who))
        play.emit(Dropped(holder, _taken(play, holder, self.name, self.count).name, self.count))
