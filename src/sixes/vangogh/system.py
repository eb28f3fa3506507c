"""Van Gogh as a table sees it."""

from sixes.engine.play import Consequences
from sixes.engine.system import System
from sixes.vangogh import (
    actions,
    advantage,
    board,
    bonus_dice,
    cast,
    detailed,
    extended,
    interval,
    rolls,
    sheet,
    simple,
    steering,
    workers,
)
from sixes.vangogh.game import Game

SYSTEM = System(
    "vangogh",
    "Van Gogh",
    new_game=Game,
    modules=(
        actions,
        rolls,
        advantage,
        detailed,
        simple,
        extended,
        steering,
        workers,
        bonus_dice,
        interval,
        cast,
    ),
    consequences=Consequences(interval.carry_on, steering.after_renaming, steering.before_removal),
    read_sheet=sheet.read_character,
    write_sheet=sheet.write_sheet,
    board=board,
)
