"""Answering an interaction in time, whole, and privately unless it is for the channel."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Sequence
from typing import Any, NamedTuple, TypeAlias

import discord

from sixes.discord import text
from sixes.discord.buttons import Button, dice_modal, drawn
from sixes.refusal import DiceWanted, Refusal, StoreFault

Interaction: TypeAlias = discord.Interaction[discord.Client]

# Discord allows three seconds, and the deferral itself has to travel.
_PATIENCE = 1.5
_MOST_MESSAGES = 4
_log = logging.getLogger(__name__)


class Reply(NamedTuple):
    messages: Sequence[str]
    buttons: Sequence[Button] = ()
    file: tuple[str, io.BytesIO] | None = None
    public: bool = False
    """Others can read the options of a public reply's command, so a game's never are."""
    dice: tuple[str, DiceWanted] | None = None
    """A button whose roll needs real dice, which a modal asks for."""
    in_place: bool = False
    """Whether it takes the place of the private message whose button was pressed."""


NOTHING = Reply(())


def said(*sentences: str) -> Reply:
    return Reply(text.messages((sentence,) for sentence in sentences))


def _worded(refusal: Refusal) -> str:
    advice, command, option, _ = refusal.way_out
    typed = " ".join(filter(None, [command and f"/{command}", option and f"{option}:"]))
    return f"{refusal.cause} {advice} with {typed}" if typed else str(refusal)


async def _or_refusal(work: Awaitable[Reply]) -> Reply:
    try:
        return await work
    except StoreFault as fault:
        _log.error("%s", fault)
        return said(
            "The game's store did not answer. See /log before you try again, and tell the host."
        )
    except Refusal as refusal:
        return said(_worded(refusal))
    except Exception:
        _log.exception("A command failed.")
        return said("Something went wrong. See /log before you try again, and tell the host.")


async def respond(interaction: Interaction, work: Awaitable[Reply]) -> None:
    task = asyncio.ensure_future(_or_refusal(work))
    try:
        if not (await asyncio.wait([task], timeout=_PATIENCE))[0]:
            await interaction.response.defer(ephemeral=True, thinking=True)
        await _send(interaction, await task)
    except discord.HTTPException as error:
        # The action is stored all the same, and reaches the channel by its own way.
        _log.warning("Discord did not take a reply (%s).", error.status)
        await task


async def _leave_nothing(interaction: Interaction) -> None:
    """A press can go without a message. A command must have one, which is then deleted."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True)
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.delete_original_response()


async def _send(interaction: Interaction, reply: Reply) -> None:
    first = not interaction.response.is_done()
    # Discord does not let a modal answer a modal.
    if reply.dice and first and interaction.type is not discord.InteractionType.modal_submit:
        await interaction.response.send_modal(dice_modal(*reply.dice))
        return
    if not reply.messages:
        await _leave_nothing(interaction)
        return
    if reply.in_place and first and len(reply.messages) == 1:
        await interaction.response.edit_message(
            content=reply.messages[0], view=drawn(reply.buttons)
        )
        return
    messages, file = list(reply.messages), reply.file
    if len(messages) > _MOST_MESSAGES:
        messages, file = messages[:1], ("result.md", io.BytesIO("\n".join(messages).encode()))
    options: dict[str, Any] = {"ephemeral": not (reply.public and first), "suppress_embeds": True}
    for index, message in enumerate(messages, 1):
        if index == len(messages):
            options |= {"view": drawn(reply.buttons)} if reply.buttons else {}
            options |= {"file": discord.File(file[1], file[0])} if file else {}
        if index == 1 and not first:
            # A follow-up in the place of the "thinking" message is deprecated.
            files = [options["file"]] if "file" in options else []
            await interaction.edit_original_response(
                content=message, view=options.get("view"), attachments=files
            )
        elif interaction.response.is_done():
            await interaction.followup.send(message, **options)
        else:
            await interaction.response.send_message(message, **options)
