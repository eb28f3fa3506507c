"""VitalRPG as a table sees it."""

from sixes.engine.play import Consequences
from sixes.engine.system import System
from sixes.vital import (
    actions,
    appeal,
    attack,
    board,
    cast,
    chase,
    damage,
    groups,
    initiative,
    pace,
    possessions,
    race,
    rounds,
    scene,
    sheet,
    turns,
)
from sixes.vital.game import Game

_ACTIONS = (actions, appeal, attack, damage, possessions, groups)
_SCENES = (initiative, turns, rounds, chase, race, pace, scene)

SYSTEM = System(
    "vital",
    "VitalRPG",
    new_game=Game,
    modules=(*_ACTIONS, *_SCENES, cast),
    consequences=Consequences(rounds.carry_on),
    read_sheet=sheet.read_character,
    write_sheet=sheet.write_sheet,
    board=board,
)
