"""Roll Off: the highest roll wins, and those who tie for it roll again."""

from collections.abc import Sequence

from sixes.engine.command import Rolling, Several
from sixes.games.vital.rules.game import Gathering, Play
from sixes.games.vital.rules.groups import gather
from sixes.games.vital.rules.rolls import (
    Modifier,
    Shortlist,
    shortlist,
)
from sixes.refusal import Illegal


def roll_off(
    play: Play,
    members: Sequence[int],
    traits: tuple[str, ...],
    modifier: int = 0,
    ends_scene: bool = False,
) -> None:
    gather(
        play, members, Gathering(0, "roll off", traits, ends_scene=ends_scene, modifier=modifier)
    )


class RollOff(Rolling, frozen=True, tag="rolloff"):
    """Break a tie: the highest roll wins, and those tied for it roll again."""

    example = "rolloff Jo Reis luck"
    who: Several
    trait: Shortlist
    modifier: Modifier = 0

    def decide(self, play: Play) -> None:
        members = [character.id for character in play.game.able(play.find_all(self.who))]
        if len(members) < 2:
            raise Illegal("A roll off needs two characters who are standing. Name another.")
        roll_off(play, members, shortlist(self.trait), self.modifier)
