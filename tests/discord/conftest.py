import pytest
import pytest_asyncio

from sixes.discord.bot import Bot
from sixes.store import open_store

from channel import Guild


@pytest.fixture
def simcord_bot(tmp_path):
    with open_store(str(tmp_path / "games.db")) as store:
        yield Bot(store)


@pytest_asyncio.fixture
async def guild(simcord_env, tmp_path):
    env, server = simcord_env, simcord_env.create_guild()
    gm, ann, bo = (server.add_member(env.create_user(name)) for name in ("Gwen", "Ann", "Bo"))
    people = {"gm": gm, "ann": ann, "bo": bo, "channel": server.create_text_channel("table")}
    yield Guild(
        env=env, server=server, store=env.bot.tables.store, location=tmp_path / "games.db", **people
    )
    await env.bot.close()


@pytest_asyncio.fixture
async def chapel(guild):
    await guild.do(guild.gm, "game sample", system="VitalRPG")
    await guild.do(guild.ann, "seat claim", who="Jo")
    return guild
