"""Van Gogh as a table sees it."""

from sixes.engine.system import System
from sixes.vangogh import (
    actions,
    advantage,
    board,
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
        interval,
        cast,
    ),
    carry_on=interval.carry_on,
    read_sheet=sheet.read_character,
    write_sheet=sheet.write_sheet,
    board=board,
)
