"""A game's house rules. Play and odds both read them, so the two cannot disagree."""

from typing import NamedTuple


class HouseRules(NamedTuple):
    def reaction_tn(self, result: int) -> int:
        """What a defense or a reaction must meet, given the attacker's or the actor's result."""
        return result


AS_WRITTEN = HouseRules()
