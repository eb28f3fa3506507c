"""Offers as buttons. All that a button needs is in its id, so it outlives the bot's process."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import discord

from sixes.discord.offers import own_offers, public_offers
from sixes.discord.text import clipped
from sixes.engine.offers import Offer
from sixes.engine.seat import SCREEN
from sixes.engine.view import AnyView, OpenPrompt
from sixes.refusal import DiceWanted, Illegal
from sixes.table.table import Table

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


def in_private(game: int) -> Button:
    return Button("Show me in private", f"{PREFIX}{game}:private", main=True)


def notes(game: int) -> Button:
    return Button("This scene's notes", f"{PREFIX}{game}:notes")


def _marked(table: Table, offers: Iterable[Offer]) -> dict[str, Offer]:
    """An answer is for its prompts. All else is for this turn of this scene, and no later one."""
    game = table.view(SCREEN.id).game
    running = table.folder.screens.running(game)
    order = running and [(who, place.initiative) for who, place in running.places.items()]
    turn = game.bookmark.scene, order, table.system.board.beat(game)
    marked: dict[str, Offer] = {}
    for offer in offers:
        made_for: object = None if "prompt" in offer.values else turn
        if made_for and offer.command in ("answer", "cancel"):
            made_for = [prompt.id for prompt in table.state.game.prompts]
        what = offer.command, sorted(offer.values.items()), made_for
        marked.setdefault(f"{zlib.crc32(repr(what).encode()):x}", offer)
    return marked


def _label(offer: Offer) -> str:
    whose = f"{offer.whose}: " if offer.whose else ""
    spends = f"spend {offer.spends}, " if offer.spends else ""
    note = "".join(f" · {figure}" for figure in (offer.pool, offer.chance) if figure)
    return clipped(whose + spends + offer.label, _LABEL - len(note)) + note


def _buttons(table: Table, offers: Iterable[Offer]) -> list[Button]:
    buttons = [
        Button(_label(one), f"{PREFIX}{table.game.id}:{mark}", one.main, one.values.get("prompt"))
        for mark, one in _marked(table, offers).items()
    ]
    return sorted(buttons, key=lambda button: not (button.prompt or button.main))


def for_seat(table: Table, view: AnyView) -> list[Button]:
    own = _buttons(table, own_offers(table, view))
    if view.seat.is_gm and table.book().present(view.game):
        return [*fewer(own, MOST - 1), notes(table.game.id)]
    return own


def for_a_prompt(table: Table, view: AnyView, question: OpenPrompt) -> list[Button]:
    return _buttons(table, table.folder.offers.answers(view, question))


def for_the_channel(table: Table, screen: AnyView) -> list[Button]:
    return [*fewer(_buttons(table, public_offers(table, screen)), MOST - 1), mine(table.game.id)]


def offered(table: Table, view: AnyView, mark: str) -> Offer:
    """What a button stands for, if this seat can still do it."""
    for_players = public_offers(table, table.view(SCREEN.id)) if view.seat.is_gm else ()
    if offer := _marked(table, [*own_offers(table, view), *for_players]).get(mark):
        return offer
    raise Illegal(f"That was already answered or done, or is not yours to press. Press: {MINE}")


def fewer(buttons: Sequence[Button], most: int) -> list[Button]:
    """Past the limit, each prompt keeps its main answers or its first, so nobody is left out."""
    kept = list({button.custom_id: button for button in buttons}.values())
    if len(kept) > most:
        shares = [list(share) for _, share in groupby(kept, key=lambda button: button.prompt)]
        kept = []
        for share in shares:
            main = [button for button in share if button.main] or share[:1]
            kept += main if share[0].prompt else share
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
