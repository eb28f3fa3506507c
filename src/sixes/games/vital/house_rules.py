"""A game's house rules. Play and odds both read them, so the two cannot disagree."""

from typing import Literal, NamedTuple, TypeAlias

TieWinner: TypeAlias = Literal["defender", "attacker"]


class HouseRules(NamedTuple):
    ties: TieWinner = "defender"

    def reaction_tn(self, result: int) -> int:
        """What a defense or a reaction must meet, given the attacker's or the actor's result."""
        return result + 1 if self.ties == "attacker" else result


AS_WRITTEN = HouseRules()
