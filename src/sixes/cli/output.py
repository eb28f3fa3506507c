"""Dressing lines for a terminal. No text reaches it without losing its control codes."""

import os
from collections.abc import Iterable
from typing import Any

import click

from sixes.story import Faces, Line, Part, Tone, Toned, Who, plain
from sixes.text import printable

_TONES: dict[Tone, dict[str, Any]] = {
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "strong": {"bold": True},
    "faint": {"dim": True},
}


def _dressed(part: Part) -> str:
    text = printable(plain((part,)))
    match part:
        case Who():
            return click.style(text, fg="magenta" if part.npc else "cyan")
        case Toned() if text:
            return click.style(text, **_TONES[part.tone])
        case Faces():
            dice = (
                click.style(str(d), **_TONES["strong" if d.counts else "faint"]) for d in part.dice
            )
            return " ".join(dice)
    return text


def show(lines: Iterable[Line]) -> None:
    color = False if os.environ.get("NO_COLOR") else None
    if text := "".join("".join(map(_dressed, line)) + "\n" for line in lines):
        click.echo(text, color=color, nl=False)


def show_json(facts: object) -> None:
    import json

    click.echo(json.dumps(facts))


def complain(message: str) -> None:
    click.echo(printable(message), err=True)
