"""Groups: several roll, and one result stands. A roll off is gathered in the same way."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from sixes.engine.command import Rolling, Several
from sixes.engine.game import Event, Option, minds_masks
from sixes.fields import About
from sixes.games.vital.pool import TN, meets
from sixes.games.vital.rules.game import Counts, Game, Gathering, Play
from sixes.games.vital.rules.rolls import (
    HideTN,
    Modifier,
    RollPrompt,
    Shortlist,
    Throw,
    Thrown,
    best_first,
    either,
    shortlist,
    tell_tn,
)
from sixes.games.vital.rules.scene import end_scene
from sixes.story import Line, Toned, Who, each, secret_if, verdict


def group_result(results: Iterable[int], lowest: bool) -> int:
    return min(results) if lowest else max(results)


class GatheringSet(Event, frozen=True, tag="gathering"):
    gathering: Gathering

    def evolve(self, game: Game) -> Game:
        return replace(game, gatherings=game.gatherings | {self.gathering.id: self.gathering})

    def tell(self) -> list[Line]:
        kind = "A roll off" if self.gathering.counts == "roll off" else "A group roll"
        return [(Toned(f"{kind} on {either(self.gathering.traits)}", "strong"),)]


class Contributed(Thrown, frozen=True, tag="contributed"):
    gathering: int

    def evolve(self, game: Game) -> Game:
        gathering = game.gatherings[self.gathering]
        results = gathering.results | {self.throw.who.id: self.throw.roll.result}
        return GatheringSet(replace(gathering, results=results)).evolve(game)

    @minds_masks
    def tell(self) -> list[Line]:
        return [self.throw.tell_rolled()]


class Contribute(RollPrompt, frozen=True, kw_only=True, tag="contribute"):
    gathering: int

    def reason(self, game: Game) -> Line:
        roll_off = game.gatherings[self.gathering].counts == "roll off"
        return (" in a roll off" if roll_off else " for the group",)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Contributed(made, self.gathering))


class Gathered(Event, frozen=True, tag="gathered"):
    """The rolls are in. `who` rolled the one that counts, and is empty if nobody rolled."""

    gathering: int
    counts: Counts
    who: tuple[Who, ...] = ()
    result: int = 0
    tn: int | None = None
    hide_tn: bool = False
    success: bool | None = None

    def evolve(self, game: Game) -> Game:
        left = {key: other for key, other in game.gatherings.items() if key != self.gathering}
        return replace(game, gatherings=left)

    @minds_masks
    def tell(self) -> list[Line]:
        if not self.who:
            return []
        if self.counts == "roll off":
            won = (
                Toned("wins the roll off", "good") if len(self.who) == 1 else "tie, and roll again"
            )
            return [(*each(self.who), " ", won, ".")]
        masked = any(who.stage != "open" for who in self.who)
        result = secret_if(masked, ", ", Toned(str(self.result), "strong"), ",")
        whose = ("The ", self.counts.split()[0], " roll", *result, " is by ", *each(self.who))
        scope = "them alone" if self.counts == "lowest alone" else "the group"
        outcome = () if self.success is None else (": ", verdict(self.success))
        return [(*whose, f". It stands for {scope}", *tell_tn(self.tn, self.hide_tn), *outcome)]

    def facts(self) -> dict[str, object]:
        return {"result": self.result, "success": self.success, "by": [w.name for w in self.who]}


def gather(play: Play, members: Sequence[int], gathering: Gathering) -> None:
    gathering = replace(gathering, id=play.new_id(), audience=play.audience, results={})
    play.emit(GatheringSet(gathering))
    for member in members:
        traits = gathering.traits
        if gathering.ends_scene:
            # Runners roll their best to the last, as the forecast has them do.
            traits = best_first(play.game.characters[member], traits)
        play.ask(
            Contribute(
                who=member,
                gathering=gathering.id,
                traits=traits,
                tn=gathering.tn,
                hide_tn=gathering.hide_tn,
                modifier=gathering.modifier,
            )
        )


def carry_on(play: Play) -> None:
    """Conclude each gathering that waits for nobody, with the rolls that it has."""
    if not play.game.gatherings:
        return
    waiting = {prompt.gathering for prompt in play.game.asking(Contribute)}
    for gathering in play.game.gatherings.values():
        if gathering.ends_scene and play.game.scene is None:
            play.close(*(p for p in play.game.asking(Contribute) if p.gathering == gathering.id))
            play.emit(Gathered(gathering.id, gathering.counts))
        elif gathering.id not in waiting:
            with play.heard_by(gathering.audience):
                _conclude(play, gathering)


def _conclude(play: Play, gathering: Gathering) -> None:
    results, tn = gathering.results, gathering.tn
    result = group_result(results.values() or [0], gathering.counts.startswith("lowest"))
    who = tuple(play.game.who(member) for member in results if results[member] == result)
    success = None if tn is None else meets(result, tn)
    play.emit(Gathered(gathering.id, gathering.counts, who, result, tn, gathering.hide_tn, success))
    if gathering.counts == "roll off" and len(who) > 1:
        gather(play, [tied.id for tied in who], gathering)
    elif gathering.ends_scene:
        end_scene(play, "won" if who else "called", who)


class Group(Rolling, frozen=True, tag="group"):
    """Have characters roll together, with one result for all."""

    example = "group party agility --tn 4 --counts lowest"
    who: Several
    trait: Shortlist
    tn: TN = None
    counts: Annotated[
        Literal["highest", "lowest", "alone"],
        About("Which roll stands. 'alone' is the lowest, for its roller only."),
    ] = "highest"
    hide_tn: HideTN = False
    modifier: Modifier = 0

    def decide(self, play: Play) -> None:
        members = [character.id for character in play.game.able(play.find_all(self.who))]
        counts: Counts = "lowest alone" if self.counts == "alone" else self.counts
        terms = Gathering(0, counts, shortlist(self.trait), self.tn, self.hide_tn)
        gather(play, members, replace(terms, modifier=self.modifier))
