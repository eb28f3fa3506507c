"""Van Gogh as a table sees it."""

from sixes.adventure import commands, events
from sixes.engine.play import Consequences
from sixes.engine.system import System
from sixes.games.vangogh import board, sheet
from sixes.games.vangogh.rules import (
    advantage,
    bonus_dice,
    cast,
    checks,
    conditions,
    detailed,
    die_cap,
    drama,
    extended,
    fights,
    harm,
    interval,
    joining_challenges,
    possessions,
    reroll,
    rolls,
    running_challenges,
    simple,
    talents,
)
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game

# Help lists the commands in this order.
_ROLLS = (checks, die_cap, rolls, advantage, detailed, simple)
_FIGHTS = (fights, harm, drama, reroll, talents)
_EXTENDED = (extended, running_challenges, joining_challenges, bonus_dice, interval)

SYSTEM = System(
    "vangogh",
    "Van Gogh",
    new_game=Game,
    rules=(*_ROLLS, *_FIGHTS, *_EXTENDED, possessions, conditions, cast, events, commands),
    consequences=Consequences(
        interval.carry_on,
        cast.on_joining,
        running_challenges.after_renaming,
        running_challenges.before_removal,
        on_moving_on=running_challenges.on_moving_on,
    ),
    character=Character,
    write_sheet=sheet.write_sheet,
    board=board,
    mistaken_options={"tn": "difficulty", "modifier": "bonus", "hide-tn": "hide-difficulty"},
)
