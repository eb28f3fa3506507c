"""Plays a scene to its end many times over, to hold a forecast against."""

import statistics

import pytest

from sixes.dice import Dice
from sixes.story import plain


def played_out(terminal, move, runs=400):
    """Seeded endings from where the game stands: the last lines of each, and its moves."""
    table, dice, endings = terminal.table, Dice.seeded(7), []
    for _ in range(runs):
        game, serial, told = table.state.game, table.state.serial, []
        while order := move(game):
            play = table.system.decide(
                game, table.commands[order[0]].read(order[1]), dice, serial=serial
            )
            game, serial = play.game, play.serial
            told += [plain(line) for event in play.events for line in event.tell()]
        endings.append((game, told))
    return endings


def agree(forecast, chance, wins, lengths):
    """Within three and a half standard errors."""
    for expected, seen in (chance, wins), (forecast["mean_rounds"], lengths):
        error = statistics.pstdev(map(float, seen)) / len(seen) ** 0.5
        assert statistics.fmean(seen) == pytest.approx(expected, abs=3.5 * error + 1e-9)


def count(told, opening):
    return sum(line.startswith(opening) for line in told)
