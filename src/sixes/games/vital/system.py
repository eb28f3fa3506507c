"""VitalRPG as a table sees it."""

from sixes.adventure import commands, events
from sixes.engine.play import Consequences
from sixes.engine.system import System
from sixes.games.vital import board, sheet
from sixes.games.vital.rules import (
    appeal,
    attack,
    auto,
    cast,
    chase,
    combat,
    conditions,
    damage,
    defense,
    distances,
    granting_hearts,
    groups,
    healing,
    initiative,
    links,
    opposed,
    out_of_action,
    possessions,
    race,
    roll_off,
    rolls,
    rounds,
    scene,
    ties,
    turns,
    unopposed,
)
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game

# Help lists the commands in this order.
_ACTIONS = (unopposed, rolls, opposed, appeal, attack, defense, groups, roll_off)
_HARM = (damage, healing, out_of_action)
_SCENES = (combat, auto, initiative, turns, rounds, chase, race, distances, scene)
_CAST = (cast, links, granting_hearts, ties)

SYSTEM = System(
    "vital",
    "VitalRPG",
    new_game=Game,
    rules=(*_ACTIONS, *_HARM, possessions, conditions, *_SCENES, *_CAST, events, commands),
    consequences=Consequences(
        rounds.carry_on,
        cast.on_joining,
        after_command=auto.go_on,
        after_stance=combat.after_stance,
        on_moving_on=rounds.on_moving_on,
    ),
    character=Character,
    write_sheet=sheet.write_sheet,
    board=board,
    mistaken_options={"difficulty": "tn", "bonus": "modifier", "hide-difficulty": "hide-tn"},
)
