"""Each failure to start names its cause. Discord is a stand-in on loopback."""

import asyncio
import json
import socket
import ssl
import sys

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer

pytestmark = pytest.mark.asyncio

USER = {"id": "1", "username": "Sixes", "discriminator": "0", "avatar": None}
APPLICATION = {
    **dict.fromkeys(["name", "description", "verify_key"], ""),
    **dict.fromkeys(["bot_public", "bot_require_code_grant"], False),
    "id": "1",
    "icon": None,
    "owner": USER,
}
POINTING = """
import discord, yarl
discord.http.Route.BASE = "{api}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{gateway}")
"""


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "SECRET.token")


@pytest.fixture
def dead_end():
    """An address that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def stand_in(login=(200, USER), sync=(200, []), close=4004):
    def answering(status, body):
        async def answer(request):
            # discord.py reads JSON only if no charset is named.
            return web.Response(
                status=status, body=json.dumps(body).encode(), content_type="application/json"
            )

        return answer

    async def gateway(request):
        connection = web.WebSocketResponse()
        await connection.prepare(request)
        await connection.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in connection:
            if message.json()["op"] == 2:
                await connection.close(code=close)
        return connection

    app = web.Application()
    app.router.add_get("/users/@me", answering(*login))
    app.router.add_get("/oauth2/applications/@me", answering(200, APPLICATION))
    app.router.add_put("/applications/1/commands", answering(*sync))
    app.router.add_get("/", gateway)
    return TestServer(app, host="127.0.0.1")


async def complaint(setup=""):
    script = f"{setup}\nfrom sixes.__main__ import main; main()"
    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, "discord", stdout=pipe, stderr=pipe
    )
    try:
        out, error = (got.decode() for got in await asyncio.wait_for(bot.communicate(), 60))
    finally:
        if bot.returncode is None:
            bot.kill()
    assert (bot.returncode, "Traceback" in error, "SECRET" in out + error) == (2, False, False), (
        error
    )
    return " ".join(error.split())


async def complaint_at(server, gateway=None):
    address = str(server.make_url("")).rstrip("/")
    return await complaint(POINTING.format(api=address, gateway=gateway or address))


async def test_no_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert "is not set" in await complaint()


async def test_no_discord_extra():
    assert "[discord]" in await complaint("import sys; sys.modules['discord'] = None")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"login": (401, {})}, "Reset the token"),
        ({"login": (429, {"message": "Blocked"})}, "put off the bot's login"),
        ({"login": (503, {})}, "having trouble"),
        (
            {"sync": (403, {"code": 50001, "message": "Missing Access"})},
            "refused the bot's commands (403 Forbidden (error code: 50001): Missing Access)",
        ),
        (
            {"sync": (400, {"code": 50035, "errors": {"_errors": [{"message": "Too large"}]}})},
            "Too large",
        ),
        ({"close": 4004}, "4004: it refused DISCORD_TOKEN"),
        ({"close": 4010}, "invalid shard"),
        ({"close": 4011}, "too many servers"),
        ({"close": 4012}, "version of its API"),
        ({"close": 4013}, "invalid intent"),
        ({"close": 4014}, "does not allow the bot an intent"),
    ],
)
async def test_a_refusal_by_discord(fault, cause):
    async with stand_in(**fault) as server:
        said = await complaint_at(server)
    assert (cause in said, "Check the connection" in said) == (True, False), said


async def test_an_untrusted_certificate():
    context, server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), stand_in()
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    await server.start_server(ssl=context)
    async with server:
        assert "does not trust the certificate of 127.0.0.1" in await complaint_at(server)


async def test_no_connection(dead_end):
    assert "Cannot reach Discord" in await complaint(
        POINTING.format(api=dead_end, gateway=dead_end)
    )


async def test_no_connection_to_the_gateway_alone(dead_end):
    async with stand_in() as server:
        assert "Cannot reach Discord" in await complaint_at(server, dead_end)
