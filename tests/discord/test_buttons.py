"""Playing with nothing typed."""

import pytest

from sixes.dice import Dice
from sixes.discord import playing
from sixes.games import TITLES

from channel import MARKS, labels, told

pytestmark = MARKS
COMBAT = {"who": "Jo, Reis, Ghouls", "dice": "6,5,2,1"}
# Of what is offered, the first that holds one of these is pressed.
PLAYERS = ("Attack", "End turn")
GMS = (
    *("Caught", "End and clear", "End the scene", "Clear away", "Play the NPCs", "Attack"),
    *("Roll an interval", "Roll the next round", "Next round", "End turn", "Start the fight"),
    *("Read aloud", "Bring on:", "Begin:", "Show:", "Roll:", "To the stash:", "Next scene"),
)


async def panel(guild, person):
    return (await guild.press(person, "What can I do", guild.scene)).response


def likings_of(guild, person):
    view = guild.table.view(guild.seat_of(person))
    game, gm = view.game, person == guild.gm
    if view.questions:
        own = [q for q in view.questions if q.options and not (gm and view.player_of(q.who))]
        return [view.name_of(question.who) for question in own]
    if hit := next((c for c in game.characters.values() if getattr(c, "hits", ())), None):
        return ["Out of the fight" if hit.npc else "No harm"] * gm
    if gm and getattr(game, "challenges", None):
        return ["wears down", *GMS]
    return GMS if gm else PLAYERS * game.in_scene


async def step(guild, person):
    """Press one button of one's own, if one is worth pressing, and say which."""
    if not (likings := likings_of(guild, person)):
        return None
    message, before = await panel(guild, person), guild.table.state.number
    if chosen := next((one for word in likings for one in labels(message) if word in one), None):
        result = await person.click(message, label=chosen)
        assert guild.table.state.number > before, (chosen, told(result))
    return chosen


@pytest.mark.parametrize("system", TITLES.values())
async def test_a_shipped_adventure_to_its_end(guild, system, monkeypatch):
    monkeypatch.setattr(playing, "SYSTEM", Dice.seeded(1))
    await guild.do(guild.gm, "game sample", system=system)
    for player in guild.ann, guild.bo:
        await guild.press(player, "Play ", await panel(guild, player))
    pressed = []
    while (
        label := await step(guild, guild.ann)
        or await step(guild, guild.bo)
        or await step(guild, guild.gm)
    ):
        pressed.append(label)
        assert len(pressed) < 300, pressed[-20:]
    game = guild.table.state.game
    scenes = [scene.mark for scene in guild.table.book().scenes(game) if scene.mark]
    assert set(scenes) <= set(game.bookmark.done), f"{pressed[-3:]} {guild.scene.content}"
    assert "End the evening" in labels(await panel(guild, guild.gm))


async def test_a_turn_is_played_from_the_channel_with_no_private_reply(chapel):
    await chapel.do(chapel.bo, "seat claim", who="Reis")
    await chapel.do(chapel.gm, "combat start", **COMBAT)
    assert labels(chapel.latest)[0] == "Jo: Attack Ghoul ×2 · 50% to wound"
    for label in "Attack Ghoul", "End turn":
        pressed = await chapel.press(chapel.ann, label)
        assert (pressed.acknowledged, pressed.followups) == (True, [])
        assert chapel.callbacks[-1]["type"] == 6
    assert [label for label in labels(chapel.latest) if label.startswith("Jo")] == []


async def test_the_end_of_a_turn_is_not_pressed_a_round_later(chapel):
    await chapel.do(chapel.gm, "combat start", who="Jo, Ghoul 1", dice="6,1")
    first_round = await panel(chapel, chapel.ann)
    await chapel.do(chapel.gm, "next")
    await chapel.do(chapel.gm, "next", dice="6,1")
    assert "Jo: End turn" in labels(chapel.latest)
    assert "already" in told(await chapel.press(chapel.ann, "End turn", first_round))
    assert "Jo's turn" in told(await chapel.do(chapel.ann, "show"))


async def test_who_is_ones_own_character_unless_there_are_several(chapel):
    await chapel.do(chapel.ann, "check", trait="luck", dice="5")
    await chapel.hears("Jo rolls Luck")
    await chapel.do(chapel.ann, "seat claim", who="Reis")
    assert "who" in told(await chapel.do(chapel.ann, "check", trait="luck"))


async def test_help_starts_from_where_its_reader_is(guild):
    assert "/game sample" in told(await guild.do(guild.gm, "help"))
    await guild.do(guild.gm, "game sample", system="VitalRPG")
    assert "Start the fight" in labels((await guild.do(guild.gm, "help")).response)
    offered = (await guild.do(guild.ann, "help")).response
    assert labels(offered) == ["Play Jo", "Play Reis", "Play Tamsin"]
    await guild.press(guild.ann, "Play Jo", offered)
    assert "Jo: Luck · 1d6" in labels((await guild.do(guild.ann, "help")).response)


async def test_another_weapon_and_a_possession_are_a_press_away(chapel):
    await chapel.do(chapel.bo, "seat claim", who="Reis")
    await chapel.do(chapel.gm, "combat start", who="Jo, Reis, Ghouls", dice="5,6,2,1")
    await chapel.press(chapel.bo, "with Lamp oil", await panel(chapel, chapel.bo))
    await chapel.hears("Reis attacks Ghoul 1 with Lamp oil")
    await chapel.do(chapel.gm, "next")
    await chapel.do(chapel.gm, "wound", who="Jo", lose="spirit")
    await chapel.press(chapel.ann, "Use Potion", await panel(chapel, chapel.ann))
    await chapel.hears("Jo regains 1 VP")


async def test_a_player_is_suggested_only_what_they_could_give(chapel):
    async def suggested(command, option):
        choices = await chapel.ann.autocomplete(chapel.channel, command, option, "")
        return [choice["value"] for choice in choices]

    await chapel.do(chapel.gm, "wound", who="Ghoul 1", count=2)
    assert await suggested("check", "who") == ["Jo"]
    assert await suggested("seat claim", "who") == ["Reis", "Tamsin"]
    assert await suggested("attack", "targets") == ["Reis", "Tamsin", "Ghoul 2"]
    assert await suggested("possession use", "name") == ["Speargun", "Potion"]
    assert await suggested("check", "talent") == await suggested("stage", "who") == []


async def test_an_old_button_neither_answers_a_later_prompt_nor_acts_in_a_later_fight(chapel):
    await chapel.do(chapel.gm, "request", who="Jo", trait="luck")
    old = await panel(chapel, chapel.gm)
    await chapel.press(chapel.ann, "Luck")
    await chapel.do(chapel.gm, "request", who="Jo", trait="vigor")
    assert "already" in told(await chapel.press(chapel.gm, "Roll for them", old))
    await chapel.do(chapel.gm, "cancel")
    await chapel.do(chapel.gm, "combat start", who="Jo, Ghoul 1", dice="6,1")
    old = await panel(chapel, chapel.ann)
    await chapel.do(chapel.gm, "scene end")
    await chapel.do(chapel.gm, "combat start", who="Jo, Ghoul 2", dice="6,1")
    assert "already" in told(await chapel.press(chapel.ann, "End turn", old))


async def test_the_gm_can_press_a_players_attack(chapel):
    await chapel.do(chapel.gm, "combat start", **COMBAT)
    await chapel.press(chapel.gm, "Jo: Attack")
    await chapel.hears("Jo attacks Ghoul 1")


async def test_only_the_gm_is_offered_a_scenes_notes(chapel):
    read = await chapel.press(chapel.gm, "notes", await panel(chapel, chapel.gm))
    assert ("They were parishioners once." in told(read), read.ephemeral) == (True, True)
    assert "This scene's notes" not in labels(await panel(chapel, chapel.ann))
