"""Offers as buttons. All that a button needs is in its id, so it outlives the bot's process."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import discord

from sixes.discord.text import clipped
from sixes.refusal import DiceWanted, Illegal
from sixes.table import offers
from sixes.table.offers import Offer
from sixes.table.sight import Question
from sixes.table.view import View

PREFIX = "sixes:"
MOST, _LABEL = 25, 80


class Button(NamedTuple):
    label: str
    custom_id: str
    main: bool = False
    prompt: str | int | None = None


MINE = "What can I do?"


def mine(game: int) -> Button:
    return Button(MINE, f"{PREFIX}{game}:mine")


def _mark(offer: Offer) -> str:
    return f"{zlib.crc32(repr((offer.command, offer.values)).encode()):x}"


def _answers(view: View, question: Question) -> Iterator[Offer]:
    character = view.game.characters.get(question.who)
    name = f"{character.name}: " if character else ""
    for offer in offers.answers(question):
        yield offer._replace(label=name + offer.label)
    if character and "spend" in question.takes and (held := getattr(character, "advantage", 0)):
        for offer in offers.answers(question, character.name, held):
            yield offer._replace(label=f"{name}spend Advantage, {offer.label}")


def _named(offer: Offer) -> Offer:
    if offer.command in ("move", "wait", "next"):
        return offer._replace(label=f"{offer.values['who']}: {offer.label}")
    return offer


def _offers(view: View, questions: Sequence[Question]) -> list[Offer]:
    return [
        *(offer for question in questions for offer in _answers(view, question)),
        *map(_named, offers.turn(view)),
    ]


def for_seat(game: int, view: View, questions: Sequence[Question] | None = None) -> list[Button]:
    buttons = []
    for offer in _offers(view, view.questions if questions is None else questions):
        note = f" · {offer.note.partition(' to succeed')[0]}" if offer.note else ""
        buttons.append(
            Button(
                clipped(offer.label, _LABEL - len(note)) + note,
                f"{PREFIX}{game}:{_mark(offer)}",
                offer.main,
                offer.values.get("prompt"),
            )
        )
    return buttons


def offered(view: View, mark: str) -> Offer:
    """What a button stands for, if this seat can still do it."""
    for offer in _offers(view, view.questions):
        if _mark(offer) == mark:
            return offer
    raise Illegal(f"That was already answered, or is not yours to press. Press: {MINE}")


def fewer(buttons: Sequence[Button], most: int) -> list[Button]:
    """Past the limit, each prompt keeps its main answers or its first, so nobody is left out."""
    kept = list({button.custom_id: button for button in buttons}.values())
    if len(kept) > most:
        shares = [list(share) for _, share in groupby(kept, key=lambda button: button.prompt)]
        kept = []
        for share in shares:
            kept += [button for button in share if button.main] or share[:1]
    return kept[:most]


def drawn(buttons: Sequence[Button]) -> discord.ui.View:
    """On the event loop only, where a view can be stopped. discord.py keeps all others."""
    view = discord.ui.View(timeout=None)
    for button in fewer(buttons, MOST):
        style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(label=button.label, style=style, custom_id=button.custom_id)
        )
    view.stop()
    return view


def dice_modal(custom_id: str, wanted: DiceWanted) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=clipped(wanted.what or "Real dice", 45), custom_id=custom_id, timeout=None
    )
    example = ", ".join(["4", "6+3" if wanted.explodes else "6", *["2"] * 4][: wanted.count])
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="dice", placeholder=example, required=False
    )
    modal.add_item(
        discord.ui.Label(text=f"Your {wanted.count} dice, or nothing to roll them", component=field)
    )
    modal.stop()
    return modal
