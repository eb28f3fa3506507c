"""What an interval's rolls do to each kind of Extended challenge."""

from msgspec.structs import replace

from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed
from sixes.games.vangogh.rules.extended import check_outcome, end_challenge, set_challenge
from sixes.games.vangogh.rules.game import Play


def _moved(play: Play, challenge: Challenge, news: str) -> None:
    challenge = replace(challenge, intervals=challenge.intervals + 1)
    set_challenge(play, challenge, f"after interval {challenge.intervals}, {news}")
    check_outcome(play, challenge)


def build(play: Play, building: Building, gained: int) -> None:
    tally = building.tally + gained
    goal = play.game.goal(building)
    too_late = (
        ", and time has run out"
        if building.intervals + 1 == building.within and tally < goal
        else ""
    )
    _moved(
        play,
        replace(building, tally=tally),
        f"{gained:+} makes {tally}, of the {goal} needed{too_late}",
    )
    linked = play.game.challenges.get(building.wears_down)
    if isinstance(linked, Maintenance) and (removed := building.dice_removed(tally)):
        linked = replace(linked, rating=max(0, linked.rating - removed))
        set_challenge(play, linked, f"the Challenge falls to {linked.rating}D")
        if not linked.rating:
            end_challenge(play, linked, "won")


def maintain(play: Play, maintenance: Maintenance, net: int) -> None:
    tally = maintenance.held(maintenance.tally + net)
    capped = ", its maximum" if tally < maintenance.tally + net else ""
    _moved(play, replace(maintenance, tally=tally), f"{net:+} leaves the tally at {tally}{capped}")


def contend(play: Play, opposed: Opposed, rolls: list[int]) -> None:
    rivals = opposed.rivals(opposed.tallies)
    net = opposed.net(rivals, rolls)
    tallies = opposed.moved(rivals, opposed.tallies, net)
    sides = tuple(replace(s, tally=tally) for s, tally in zip(opposed.sides, tallies, strict=True))
    # Everyone reads this line, and a masked NPC's successes would hint at its dice.
    shown = [
        all(play.game.who(who).stage == "open" for who in opposed.at_work(side))
        for side in range(len(sides))
    ]
    news = "; ".join(
        f"{sides[side].name} keeps {net[side]}"
        + (f" of {rolls[side]}" if shown[side] else "")
        + (f" against {sides[rival].name}" if len(rivals) > 2 else "")
        + f" and has {tallies[side]}"
        for side, rival in rivals.items()
    )
    _moved(play, replace(opposed, sides=sides), news)
