"""Starting the bot, and saying why it could not start or go on."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import INTERNAL_API_VERSION

from sixes.discord import text
from sixes.discord.bot import Bot, SyncRefused
from sixes.refusal import Illegal, Refusal
from sixes.store import Store

_RESET = "Reset the token on your application's Bot page, and set the new one."
_UPGRADE = "Upgrade Sixes and discord.py."
_DISALLOWED_INTENT = 4014
# The gateway's close codes after which Discord says not to reconnect.
_CLOSED = {
    4004: f"it refused DISCORD_TOKEN. {_RESET}",
    4010: f"it was sent an invalid shard. {_UPGRADE}",
    4011: "the bot is in too many servers for one connection. Sixes does not shard.",
    4012: f"it does not take this version of its API. {_UPGRADE}",
    4013: f"it was sent an invalid intent. {_UPGRADE}",
    _DISALLOWED_INTENT: "it does not allow the bot an intent. See your application's Bot page.",
}
_LONGEST_REASON = 500


def run(store: Store, token: str, announce: Callable[[str], None]) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING, root=True)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(Bot(store, announce), token))
    except discord.LoginFailure:
        raise Illegal(f"Discord refused DISCORD_TOKEN. {_RESET}") from None
    except discord.ConnectionClosed as error:
        raise _closed(error.code) from None
    except discord.PrivilegedIntentsRequired:
        raise _closed(_DISALLOWED_INTENT) from None
    except SyncRefused as refused:
        raise _answered("the bot's commands", refused.error) from None
    except discord.HTTPException as error:
        raise _answered("the bot's login", error) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Refusal(
            f"This machine does not trust the certificate of {error.host} ({reason})."
            " Check its clock, and install Python's root certificates."
            " Behind a proxy, set SSL_CERT_FILE to a file with the proxy's certificate."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal(
            f"Cannot reach Discord ({str(error) or type(error).__name__})."
            " Check the connection, and try again."
        ) from None


async def _serve(bot: Bot, token: str) -> None:
    async with bot:
        await bot.login(token)
        # discord.py 2.7 hides the cause behind an AttributeError if its first connection fails.
        gateway = DiscordWebSocket.DEFAULT_GATEWAY.with_query(
            v=INTERNAL_API_VERSION, encoding="json"
        )
        trial = await bot.http.ws_connect(str(gateway))
        await trial.close()
        await bot.connect()


def _closed(code: int) -> Refusal:
    why = _CLOSED.get(code, "it gave no reason. Try again.")
    return Refusal(f"Discord closed the connection with code {code}: {why}")


def _answered(what: str, error: discord.HTTPException) -> Refusal:
    # A proxy or Cloudflare can answer with a whole page.
    reason = text.clipped(" ".join(str(error).split()), _LONGEST_REASON)
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Refusal(f"Discord is having trouble ({reason}). Try again later.")
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return Refusal(f"Discord put off {what} ({reason}). Try again later.")
    return Refusal(f"Discord refused {what} ({reason}).")
