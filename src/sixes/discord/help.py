"""`/help`, which starts from what its reader can do now."""

from sixes.discord.playing import own_moves
from sixes.discord.replies import Interaction, Reply, said
from sixes.discord.seats import TAKE_A_SEAT, Tables
from sixes.engine.seat import GM, SCREEN

_WITH_NO_GAME = (
    "No game is in this channel yet.",
    "/game sample starts an evening that is ready to play, with you as its GM.",
    "/game new starts an empty game, and /game join brings one from the web table.",
    "/roll and /odds need no game.",
)
_FOR_THE_GM = (
    "You are the GM. The buttons below are your next steps, and what is left of this scene.",
    "/request asks for a roll, /add brings in an NPC, and /undo takes anything back.",
    "/show has the whole table, with its secrets.",
)
_FOR_A_PLAYER = (
    "The buttons below are what you can do now.",
    "/check and /attack do the same with more options, /say speaks, and /show has every sheet.",
)


def tell(tables: Tables, interaction: Interaction) -> Reply:
    if tables.in_channel(interaction.channel_id) is None:
        return said(*_WITH_NO_GAME)
    sitting = table, seat = tables.sitting(interaction)
    advice = {GM.id: _FOR_THE_GM, SCREEN.id: (TAKE_A_SEAT,)}.get(seat, _FOR_A_PLAYER)
    sentences = *advice, "", *table.folder.screens.help.welcome
    return own_moves(sitting, *((sentence,) for sentence in sentences))
