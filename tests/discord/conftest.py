import pytest
import pytest_asyncio

from sixes.discord.bot import Bot
from sixes.store import open_store

from club import Club


@pytest.fixture
def simcord_bot(tmp_path):
    with open_store(str(tmp_path / "games.db")) as store:
        yield Bot(store)


@pytest_asyncio.fixture
async def club(simcord_env, tmp_path):
    env, guild = simcord_env, simcord_env.create_guild()
    gm, ann, bo = (guild.add_member(env.create_user(name)) for name in ("Gwen", "Ann", "Bo"))
    people = {"gm": gm, "ann": ann, "bo": bo, "channel": guild.create_text_channel("table")}
    yield Club(
        env=env, guild=guild, store=env.bot.tables.store, location=tmp_path / "games.db", **people
    )
    await env.bot.close()


@pytest_asyncio.fixture
async def chapel(club):
    await club.do(club.gm, "game sample", system="VitalRPG")
    await club.do(club.ann, "seat claim", who="Jo")
    return club
