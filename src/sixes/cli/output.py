"""Dressing lines for a terminal. No text reaches it without losing its control codes."""

import os
from collections.abc import Callable, Iterable
from functools import partial

import click

from sixes.refusal import Refusal
from sixes.story import Faces, Line, Part, Tone, Toned, Who, plain
from sixes.text import printable

_TONES: dict[Tone, Callable[[str], str]] = {
    "good": partial(click.style, fg="green"),
    "bad": partial(click.style, fg="red"),
    "strong": partial(click.style, bold=True),
    "faint": partial(click.style, dim=True),
    "aloud": partial(click.style, italic=True),
}


def _dressed(part: Part) -> str:
    text = printable(plain((part,)))
    match part:
        case Who():
            return click.style(text, fg="magenta" if part.npc else "cyan")
        case Toned() if text:
            return _TONES[part.tone](text)
        case Faces():
            dice = (_TONES["strong" if d.counts else "faint"](str(d)) for d in part.dice)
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


def worded(refusal: Refusal) -> str:
    advice, command, option, example = refusal.way_out
    flag = f"--{option.replace('_', '-')}" if option else ""
    if typed := f"{command} {flag}".strip():
        return f"{refusal.cause} {advice} with: {typed}"
    return f"{refusal} For example: {example}" if example else str(refusal)
