"""Checking a command's words before click reads them, so that none is dropped or misread."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from sixes.cli.words import as_typed, check_closed
from sixes.refusal import Unreadable


class _Given(NamedTuple):
    """An option with its value, or one word that is no option."""

    option: click.Option | None
    words: list[str]


def arranged(words: Sequence[str], context: click.Context, prose_at: int | None) -> list[str]:
    options = {
        flag: option
        for option in context.command.get_params(context)
        if isinstance(option, click.Option)
        for flag in (*option.opts, *option.secondary_opts)
    }
    try:
        given = list(_grouped(words, options, prose_at))
    except click.NoSuchOption as error:
        error.ctx = context
        raise
    _check_options([one for one in given if one.option])
    if prose_at is None:
        check_closed(words)
        return list(words)
    places = [place for place, one in enumerate(given) if not one.option]
    prose = given[places[prose_at] : places[-1] + 1] if len(places) > prose_at else []
    if inside := next((one for one in prose if one.option), None):
        raise Unreadable(
            f"{inside.words[0]} stands in the middle of the text. As an option, put it first or"
            " last. As text, put quotes around all of it."
        )
    flags = [word for one in given if one.option for word in one.words]
    arguments = [given[place].words[0] for place in places[:prose_at]]
    check_closed([*flags, *arguments])
    return [*flags, "--", *arguments, *_text([one.words[0] for one in prose])]


def _grouped(
    words: Sequence[str], options: dict[str, click.Option], prose_at: int | None
) -> Iterator[_Given]:
    rest, arguments = iter(words), 0
    for word in rest:
        in_quotes = as_typed(word)[:1] in "\"'“‘" and prose_at is not None
        flag, equals, _ = word.partition("=")
        if word == "--" and arguments <= (prose_at or 0):
            yield from (_Given(None, [after]) for after in rest)
        elif flag in options and not in_quotes and (equals or " " not in word):
            takes_value = not (options[flag].is_flag or equals)
            yield _Given(options[flag], [word, *_next(rest)] if takes_value else [word])
        elif prose_at is not None and re.fullmatch("--[a-z][a-z-]*(=.*)?", as_typed(word)):
            # A misspelt --secret must not be said aloud.
            raise click.NoSuchOption(flag, possibilities=options)
        else:
            arguments += 1
            yield _Given(None, [word])


def _next(words: Iterator[str]) -> list[str]:
    return [] if (word := next(words, None)) is None else [word]


def _check_options(given: list[_Given]) -> None:
    """Of two values for one option, click would keep the last in silence."""
    values: dict[click.Option, str] = {}
    for option, words in given:
        assert option
        value = words[-1].removeprefix(f"{option.opts[0]}=")
        if option.name == "dice" and (option in values or not value.strip()):
            raise Unreadable("Give --dice once, with faces such as 2,5,6+3 and / between rolls.")
        if not (option.multiple or option.is_flag) and values.setdefault(option, value) != value:
            raise Unreadable(f"{option.opts[0]} is given twice. Keep one.")


def _text(words: list[str]) -> list[str]:
    """Quotes around all of a text only mark it. Any others are part of it."""
    if len(words) == 1 and as_typed(words[0])[-1:] in "\"'”’" and as_typed(words[0]) != words[0]:
        return words
    return [" ".join(map(as_typed, words))] if words else []
