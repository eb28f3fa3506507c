"""Marks of harm, who has acted in a fight, and the tallies of challenges."""

from sixes.games.vangogh import board
from sixes.games.vangogh.rules.challenges import Challenge, Opposed
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game
from sixes.screens.figures import Bar, Gauge, Place, Running, Tally
from sixes.screens.taps import opens
from sixes.screens.views import Tag
from sixes.text import counted


def gauge(character: Character) -> Gauge:
    held = [
        f"{character.advantage} Advantage" if character.advantage else "",
        f"+{character.bonus}D" if character.bonus else "",
        counted(character.drama_points, "Drama Point") if character.drama_points else "",
    ]
    harm = [Tag(mark, "bad") for mark in board.harm(character)]
    return Gauge(None, [*harm, *(Tag(text, "good") for text in held if text)])


def running(game: Game) -> Running | None:
    tallies = [tally(game, challenge) for challenge in game.challenges.values()]
    if fight := game.fight:
        places = {c.id: Place("done" if c.id in fight.acted else "") for c in game.fighters()}
        return Running(f"Fight · round {fight.round}", places, tallies)
    if not tallies:
        return None
    passed = max(challenge.intervals for challenge in game.challenges.values())
    return Running(f"Challenge · interval {passed + 1}", {}, tallies)


def tally(game: Game, challenge: Challenge) -> Tally:
    if isinstance(challenge, Opposed):
        standing = (challenge.sides[index] for index in challenge.standing)
        bars = [Bar(side.name, side.tally, challenge.goal) for side in standing]
    else:
        bars = [Bar("", challenge.tally, board.gauge(game, challenge))]
    return Tally(
        challenge.name, bars, opens("challenge", challenge=challenge.name), challenge.hidden
    )
