"""Plays in the players' own notation: lines as they would be typed at `sixes play`."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from sixes.__main__ import sixes
from sixes.cli.session import Session
from sixes.cli.words import split
from sixes.dice import Dice
from sixes.store import scratch_store
from sixes.story import plain

SHEETS = Path(__file__).parents[1] / "sheets"
JO = (SHEETS / "jo.toml").read_text()
GHOUL = "Ghoul: VCs 2d6, Attack 3d6, Damage 1d6 (melee), Defense 1d6, Health 2"


def no_dice(count):
    pytest.fail("The game rolled a die that the test did not script.")


class Terminal:
    """Its dice fail the test, so every face must be scripted unless a seed is given."""

    def __init__(self, store=None, seed=None):
        self.session = Session()
        self.session.store = store or scratch_store()
        self.session.dice = Dice(no_dice) if seed is None else Dice.seeded(seed)

    def attempt(self, line):
        with redirect_stdout(io.StringIO()) as printed:
            refusal = sixes.call(split(line.replace("{sheets}", str(SHEETS))), self.session)
        self.session.json, self.session.chosen_name, self.session.location = False, None, None
        return printed.getvalue(), refusal

    def __call__(self, *lines):
        printed = ""
        for line in lines:
            printed, refusal = self.attempt(line)
            assert refusal is None, f"{line}: {refusal}"
        return printed

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refused(self, line):
        """The refusal, having checked that it printed and changed nothing."""
        before = self.table.state
        printed, refusal = self.attempt(line)
        assert refusal, f"{line} was not refused: {printed}"
        assert (printed, self.table.state) == ("", before)
        return refusal

    @property
    def table(self):
        return self.session.table()

    @property
    def game(self):
        return self.table.state.game

    def sheet(self, who):
        return self.json(f'show "{who}"')

    @property
    def prompts(self):
        return [plain(question.line) for question in self.table.view().questions]

    def seat(self, player, character):
        self(f"seat add {player}", f"seat claim {character} --player {player}")
        return Player(self, max(self.table.state.seats))


class Player:
    def __init__(self, terminal, seat):
        self.terminal, self.seat = terminal, seat

    def __call__(self, command, /, **values):
        table = self.terminal.table
        given = table.commands[command].read(values)
        outcome = table.act(given, self.seat, dice=self.terminal.session.dice)
        return "\n".join(map(plain, table.tell(outcome.entry, self.seat)))

    @property
    def view(self):
        return self.terminal.table.view(self.seat)

    @property
    def log(self):
        return "\n".join(
            plain(line) for told in self.terminal.table.log(self.seat) for line in told.lines
        )

    def everything(self):
        """All that this seat could ever be sent."""
        everything = f"{self.view!r} {list(self.terminal.table.log(self.seat))!r}"
        return re.sub(" at 0x[0-9a-f]+| at=[0-9]+", "", everything)


def npc(health=2, attack="3d6", damage="1d6", defense="1d6"):
    return f"VCs 1d6, Attack {attack}, Damage {damage}, Defense {defense}, Health {health}"
