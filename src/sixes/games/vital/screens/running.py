"""Hearts, the turn order and the track."""

from sixes.games.vital import board
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.distances import FARTHEST
from sixes.games.vital.rules.game import Game, Member, Scene
from sixes.screens.figures import Gauge, Place, Running, Turn
from sixes.screens.views import Hearts, Tag

_GOALS = {"chase": "flees", "race": "goal"}


def gauge(character: Character) -> Gauge:
    hearts = None if character.veiled else Hearts(character.vp, character.health)
    return Gauge(hearts, [Tag(plight, "bad")] if (plight := board.plight(character)) else [])


def running(game: Game) -> Running | None:
    if (scene := game.scene) is None:
        return None
    places = {member.id: _place(scene, member) for member in board.in_order(game)}
    course = [_GOALS[scene.kind], *map(str, range(1, FARTHEST + 1))] if scene.on_the_move else []
    return Running(board.heading(scene).replace(", ", " · "), places, course=course)


def _place(scene: Scene, member: Member) -> Place:
    turn: Turn = (
        "current" if member.id == scene.current else "done" if member.status == "done" else ""
    )
    waits = member.status == "waiting" and not turn
    if scene.on_the_move:
        return Place(turn, distance=member.distance)
    return Place(turn, "waiting" if waits else "", member.initiative)
