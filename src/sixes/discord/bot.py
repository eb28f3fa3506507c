"""The bot: its tree of commands, and its buttons."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands

from sixes.discord import commands, games, playing, slash, text
from sixes.discord.buttons import PREFIX
from sixes.discord.mirror import Mirror
from sixes.discord.replies import Interaction, Reply, respond
from sixes.discord.seats import Tables
from sixes.discord.slash import Handler
from sixes.discord.suggesting import suggested
from sixes.engine.command import Command
from sixes.fields import Field
from sixes.games.lone_roll import roll_options, roll_pool
from sixes.games.odds_questions import question_named, question_names
from sixes.refusal import Refusal
from sixes.store import Store
from sixes.table.declarations import declarations, forecasts
from sixes.table.odds_workers import Asker, OddsWorkers
from sixes.table.repair import warn_of_damage
from sixes.text import fold

_NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_SUGGESTING = 2.0


class SyncRefused(Exception):
    """Discord would not take the tree of commands."""

    def __init__(self, error: discord.HTTPException) -> None:
        self.error = error


def _asker(interaction: Interaction) -> Asker:
    return Asker(interaction.channel_id, interaction.user.id)


def _may_post(interaction: Interaction) -> bool:
    may, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    return may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)


class Bot(discord.Client):
    def __init__(self, store: Store, announce: Callable[[str], None] = lambda link: None) -> None:
        # Interactions arrive without any intent. discord.py wants `guilds`, which is open to all.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.tables, self.workers = Tables(store), OddsWorkers()
        self.mirror, self.tree = Mirror(self, self.tables), app_commands.CommandTree(self)
        self._announce, self._stop = announce, threading.Event()
        self._declare()

    def _declare(self) -> None:
        rolling = [commands.POOL, *roll_options(), commands.DICE]
        self._add("roll", "Roll a pool of either game.", rolling, self._roll, anywhere=True)
        for name in question_names():
            question = question_named(name)
            words = name.replace("_", " ") if "_" in name else f"odds {name}"
            fields = list(question.fields.values())
            self._add(words, question.summary, fields, partial(self._ask, name), anywhere=True)
        self._add(
            "forecast",
            "Forecast what is running, or to come.",
            forecasts().fields(),
            self._forecast,
        )
        for query, answer in commands.QUERIES.items():
            fields = list(query.fields().values())
            self._add(query.words(), query.summary(), fields, partial(self._query, query, answer))
        for words, (summary, work, fields) in commands.COMMANDS.items():
            self._add(words, summary, fields, partial(self._own, work))
        for words, declared in declarations().items():
            if words == "seat add":
                continue  # Here a seat belongs to a Discord user, who takes it by playing.
            has_odds = any(command.has_odds for command in declared.by_title.values())
            asks = [commands.ODDS] if has_odds else []
            fields = declared.fields()
            if all(map(playing.defaults_to_ones_own, declared.by_title.values())):
                fields = [f._replace(default="") if f.name == "who" else f for f in fields]
            self._add(
                words,
                " ".join(declared.summaries()),
                [*fields, *asks],
                partial(self._give, words),
            )

    def _add(
        self,
        words: str,
        summary: str,
        fields: Sequence[Field],
        handle: Handler,
        anywhere: bool = False,
    ) -> None:
        noun, _, verb = words.partition(" ")
        made = slash.command(verb or noun, summary, fields, handle, self._suggest)
        top = self.tree.get_command(noun) or (
            slash.Group(name=noun, description=noun.title()) if verb else made
        )
        top.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=anywhere)
        if isinstance(top, app_commands.Group):
            top.add_command(made)
        self.tree.add_command(top, override=True)

    async def _roll(self, interaction: Interaction, values: dict[str, object]) -> Reply:
        pool, dice = str(values.pop("pool")), values.pop("dice", None)
        rolled = roll_pool(pool, values, None if dice is None else str(dice))
        return Reply(text.messages([rolled.tell()]), public=True)

    async def _query(
        self,
        kind: type[Command],
        work: Callable[..., Reply],
        interaction: Interaction,
        values: dict[str, object],
    ) -> Reply:
        return await self._own(work, interaction, {"asked": kind.read(values)})

    async def _ask(self, name: str, interaction: Interaction, values: dict[str, object]) -> Reply:
        told = await self.workers.ask(_asker(interaction), name, values)
        return Reply(text.pictures(told.odds().tell()))

    async def _forecast(self, interaction: Interaction, values: dict[str, object]) -> Reply:
        sitting = await asyncio.to_thread(self.tables.sitting, interaction)
        told = await self.workers.forecast(_asker(interaction), sitting.view(), values)
        return Reply(text.pictures(told.odds().tell()))

    async def _played(
        self,
        interaction: Interaction,
        work: Callable[..., Reply],
        *arguments: object,
        **values: object,
    ) -> Reply:
        self.mirror.note_permission(interaction.channel_id or 0, _may_post(interaction))
        reply = await asyncio.to_thread(work, self.tables, interaction, *arguments, **values)
        elsewhere = work is games.copy or interaction.guild_id is None
        self.mirror.stir(None if elsewhere else interaction.channel_id)
        return reply

    async def _own(
        self, work: Callable[..., Reply], interaction: Interaction, values: dict[str, Any]
    ) -> Reply:
        reply = await self._played(interaction, work, **values)
        if self._mirrored(interaction):
            return reply
        why = (
            "Discord is not taking my posts here. I keep trying, and /log has the story."
            if _may_post(interaction)
            else "I cannot post here. Let me view this channel and send messages in it."
        )
        return reply._replace(messages=[*reply.messages, why])

    async def _give(self, words: str, interaction: Interaction, values: dict[str, object]) -> Reply:
        return await self._played(
            interaction, playing.give, words, values, self._mirrored(interaction)
        )

    def _mirrored(self, interaction: Interaction) -> bool:
        return _may_post(interaction) and not self.mirror.failing(interaction.channel_id or 0)

    async def _suggest(self, interaction: Interaction, field: Field, typed: str) -> list[str]:
        try:
            sitting = await asyncio.wait_for(
                asyncio.to_thread(self.tables.sitting, interaction), _SUGGESTING
            )
        except (Refusal, TimeoutError):
            return []
        before, comma, last = typed.rpartition(",")
        words = interaction.command.qualified_name if interaction.command else ""
        given = dict(iter(interaction.namespace))
        names = await asyncio.to_thread(suggested, sitting, words, field, given)
        return [before + comma + name for name in names if fold(last) in fold(name)]

    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data or {}
        if (custom_id := data.get("custom_id", "")).startswith(PREFIX):
            faces = None
            if interaction.type is discord.InteractionType.modal_submit:
                faces = (data["components"][0]["component"].get("value") or "").strip()
            await respond(
                interaction,
                self._played(
                    interaction, playing.press, custom_id, faces, self._mirrored(interaction)
                ),
            )

    async def setup_hook(self) -> None:
        # One bulk overwrite, in which commands that exist already do not count as created.
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            raise SyncRefused(error) from error
        loop = asyncio.get_running_loop()

        def changed(game: int | None) -> None:
            loop.call_soon_threadsafe(self.mirror.stir)

        threading.Thread(
            target=self.tables.store.database.watch, args=(changed, self._stop), daemon=True
        ).start()
        threading.Thread(target=warn_of_damage, args=(self.tables.store,), daemon=True).start()
        self._announce(discord.utils.oauth_url(self.application_id or 0, permissions=_NEEDED))

    async def close(self) -> None:
        self._stop.set()
        await super().close()
        self.workers.close()
