"""`sixes odds` and `sixes plan`."""

import sys
import time
from collections.abc import Callable
from functools import partial

import click

from sixes.cli import parameters
from sixes.cli.group import Group
from sixes.cli.parameters import Typing
from sixes.cli.session import Session, shared_options
from sixes.games.odds_questions import question_named, question_names
from sixes.odds import progress
from sixes.odds.answer import Odds
from sixes.odds.question import AnyQuestion

_PATIENCE = 1.0


class _Progress:
    """Says nothing for a second. Then a terminal gets a running figure, and a log one line."""

    def __init__(self) -> None:
        self._due, self._shown = time.monotonic() + _PATIENCE, False

    def __call__(self, share: float) -> None:
        if time.monotonic() > self._due:
            live = sys.stderr.isatty()
            self._due, self._shown = time.monotonic() + (0.1 if live else 3600), live
            text = f"Working: {share:4.0%}. Ctrl-C stops."
            click.echo(f"\r{text}" if live else text, nl=not live, err=True)

    def clear(self) -> None:
        if self._shown:
            click.echo(f"\r{' ' * 40}\r", nl=False, err=True)


def answer(session: Session, ask: Callable[[], Odds]) -> None:
    meter = _Progress()
    listening = progress.listener.set(meter)
    try:
        answered = ask()
        lines = list(answered.tell())
    finally:
        progress.listener.reset(listening)
        meter.clear()
    session.answer(lambda: lines, answered.facts)


def _ask(question: AnyQuestion, session: Session, /, **typed: Typing) -> None:
    values = parameters.given(question.fields, typed)
    answer(session, lambda: question.ask(values))


class Questions(Group):
    """The questions whose names begin with `prefix`, each loaded when it is asked."""

    def __init__(self, name: str, prefix: str, example: str, summary: str) -> None:
        super().__init__(name, params=shared_options(), help=summary)
        self._example = example
        self._names = {
            n.removeprefix(prefix): n
            for n in question_names()
            if n.startswith("plan_") == bool(prefix)
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._names:
            return None
        question = question_named(self._names[cmd_name])
        fields, run = question.fields.values(), partial(_ask, question)
        return parameters.declared_command(
            cmd_name, [question.summary], fields, [question.example], run
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A pool needs no word before it: `odds 3d6` is `odds roll 3d6`.
        words = [word for word in args if word != "--json"]
        asked = words and words[0] not in ctx.help_option_names and not words[0].isalpha()
        named = any(
            word in self._names and before not in ("--game", "--store")
            for before, word in zip(["", *args], args, strict=False)
        )
        return super().parse_args(
            ctx, ["roll", *args] if asked and not named and "roll" in self._names else args
        )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  sixes {self._example}\n")


odds = Questions(
    "odds",
    "",
    "odds 3d6 --vs 2d6-1",
    "Exact odds for a roll, a challenge, a chase, a race or a fight.",
)
plan = Questions(
    "plan",
    "plan_",
    "plan tn 3d6 --chance 50%",
    "Find the foes, TN or goal that give the odds you want.",
)
