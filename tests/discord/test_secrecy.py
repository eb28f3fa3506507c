import re

import pytest

from sixes.games import TITLES
from sixes.store.channels import Channel
from sixes.store.keys import Place

from channel import MARKS
from twins import Twins, same

pytestmark = MARKS


def received(messages):
    """Their words and buttons. A button's id begins with its game's."""
    return [
        (
            message.content,
            [embed.description for embed in message.embeds],
            [(file.filename, file.size) for file in message.attachments],
            re.sub("sixes:[0-9]+", "", str([row.to_dict() for row in message.components])),
        )
        for message in (getattr(one, "message", one) for one in messages if one)
    ]


@pytest.mark.parametrize("system", TITLES)
@pytest.mark.parametrize("seed", [20, 21])
async def test_a_secret_changes_nothing_that_a_channel_or_a_player_receives(guild, system, seed):
    twins = Twins(system, seed, [guild.store, guild.store])
    channels = [guild.channel, guild.server.create_text_channel("twin")]
    for table, channel in zip(twins.tables, channels, strict=True):
        place = Place(table.game.id, "player", twins.seat(table, "Ann").id)
        guild.store.keys.add_pass(f"discord:{guild.ann.id}", place)
        guild.store.channels.bind(Channel(channel.id, table.game.id, 0))
    for steps in *[15] * 8, 250:
        twins.play(steps)
        await guild.catches_up()
        first, second = (received(channel.history()) for channel in channels)
        assert first
        same(first, second)
        for command in "show", "log", "recap":
            replies = [await guild.ann.slash(channel, command) for channel in channels]
            first, second = (received([one.response, *one.followups]) for one in replies)
            assert first
            same(first, second)
