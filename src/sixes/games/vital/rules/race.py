"""Race: the first to reach distance 0 wins."""

from collections.abc import Sequence
from typing import Annotated

from sixes.engine.command import Command, Rolling
from sixes.fields import About
from sixes.games.vital.rules.distances import (
    FARTHEST,
    DistanceRoll,
    Hold,
    RunningTrait,
    ask_runners,
    begin_turns,
    runners,
)
from sixes.games.vital.rules.game import Play, Scene
from sixes.games.vital.rules.roll_off import roll_off
from sixes.games.vital.rules.rolls import HideTN, Shortlist, shortlist
from sixes.games.vital.rules.scene import (
    PhaseBegan,
    TermsSet,
    begin_round,
    begin_scene,
    check_between_rolls,
    end_scene,
)
from sixes.refusal import Illegal, WayOut

FINISH = 0
RaceTN = Annotated[int | None, About("The race TN, which holds until it is changed.")]


class Run(DistanceRoll, frozen=True, kw_only=True, tag="run"):
    purpose = "race"

    @staticmethod
    def moved(distance: int, success: bool) -> int:
        return distance - 1 if success else distance


def no_tn_yet() -> Illegal:
    return Illegal("The race has no TN yet.", WayOut("Set one", "race roll", "tn"))


def open_round(play: Play, holding: Sequence[int] = ()) -> None:
    scene = play.game.running()
    if scene.tn is None:
        raise no_tn_yet()
    begin_round(play, scene.round + 1, "pace", play.audience)
    ask_runners(play, Run, "racer", holding, scene.hide_tn)


def carry_on(play: Play) -> None:
    arrived = [racer.id for racer in play.game.standing() if racer.distance == FINISH]
    if len(arrived) > 1:
        play.emit(PhaseBegan("roll off"))
        roll_off(play, arrived, play.game.running().traits, ends_scene=True)
    elif arrived:
        end_scene(play, "won", [play.game.who(arrived[0])])
    else:
        begin_turns(play)


class StartRace(Command, frozen=True, tag="race start"):
    """Set up a race."""

    example = "race start Jo Reis@5 --tn 4"
    racers: Annotated[tuple[str, ...], About("Who races, as Jo or Jo@5.", "character")]
    distance: Annotated[int, About("The distance of the others.", low=1, high=FARTHEST)] = FARTHEST
    trait: Shortlist = "agility"
    tn: RaceTN = None
    hide_tn: HideTN = False

    def decide(self, play: Play) -> None:
        racers = runners(play, self.racers, "racer", self.distance, FARTHEST)
        race = Scene(
            "race",
            racers,
            traits=shortlist(self.trait),
            tn=self.tn,
            hide_tn=self.hide_tn,
            start=max(racer.distance for racer in racers.values()),
        )
        begin_scene(play, race)


class RollRace(Rolling, frozen=True, tag="race roll"):
    """Open the next round of the race. Turns that were not taken are lost."""

    example = "race roll --tn 5"
    tn: RaceTN = None
    trait: RunningTrait = ""
    hold: Hold = ()

    def decide(self, play: Play) -> None:
        scene = check_between_rolls(play.game.running("race"))
        if self.trait or self.tn is not None:
            traits = shortlist(self.trait) if self.trait else scene.traits
            play.emit(TermsSet(traits, tn=scene.tn if self.tn is None else self.tn))
        open_round(play, [play.game.member(c).id for c in play.find_all(self.hold)])
