"""Offers as buttons. All that a button needs is in its id, so it outlives the bot's process."""

import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import discord

from sixes.discord.text import clipped
from sixes.engine.offers import Offer
from sixes.engine.view import AnyView, OpenPrompt
from sixes.games import GAMES
from sixes.refusal import DiceWanted, Illegal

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


def _offers(view: AnyView, questions: Sequence[OpenPrompt]) -> list[Offer]:
    offers = GAMES[view.system.key].offers
    answers = [offer for question in questions for offer in offers.answers(view, question)]
    return [*answers, *offers.moves(view, None)]


def _label(offer: Offer) -> str:
    whose = f"{offer.whose}: " if offer.whose else ""
    spends = f"spend {offer.spends}, " if offer.spends else ""
    note = "".join(f" · {figure}" for figure in (offer.pool, offer.chance) if figure)
    return clipped(whose + spends + offer.label, _LABEL - len(note)) + note


def for_seat(
    game: int, view: AnyView, questions: Sequence[OpenPrompt] | None = None
) -> list[Button]:
    return [
        Button(
            _label(offer), f"{PREFIX}{game}:{_mark(offer)}", offer.main, offer.values.get("prompt")
        )
        for offer in _offers(view, view.questions if questions is None else questions)
    ]


def offered(view: AnyView, mark: str) -> Offer:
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
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="dice", placeholder=example, required=False
    )
    modal.add_item(
        discord.ui.Label(text=f"Your {wanted.count} dice, or nothing to roll them", component=field)
    )
    modal.stop()
    return modal
