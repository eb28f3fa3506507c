"""What the channel is posted, whom that mentions, and what goes by direct message."""

import re

import discord
import pytest

from sixes.dice import Dice
from sixes.discord import playing
from sixes.discord.bot import Bot

from channel import MARKS, labels, text_of, told

pytestmark = MARKS
A_DAY = 86_400


def story(guild):
    return [post for post in guild.posts if not post.content.startswith("```")]


def mentioned(guild):
    """Whom the latest request to post let Discord notify."""
    posts = (
        r for r in guild.env.http_requests if r.method == "POST" and r.path.endswith("/messages")
    )
    body = [post.json for post in posts if "```" not in post.json.get("content", "")][-1]
    assert body["allowed_mentions"]["parse"] == []
    return [int(user) for user in body["allowed_mentions"].get("users", ())]


def letters_to(person):
    return person.user.dm_channel.history()


async def test_a_round_of_two_pcs_and_two_npcs(chapel, monkeypatch):
    gm, ann, bo = chapel.gm, chapel.ann, chapel.bo
    await chapel.do(bo, "seat claim", who="Reis")
    await chapel.do(gm, "combat start", who="Jo, Reis, Ghouls", dice="6,5,2,1")
    # With every die alike, each defense meets its attack.
    monkeypatch.setattr(playing, "SYSTEM", Dice(lambda count: bytes([1]) * count))
    before, replies = len(story(chapel)), len(chapel.callbacks)
    presses = [
        *((ann, "Attack"), (ann, "End turn"), (bo, "Attack"), (bo, "End turn")),
        *((gm, "Play the NPCs"), (bo, "Defense"), (bo, "Defense")),
    ]
    for person, label in presses:
        assert f"<@{person.id}>" in chapel.latest.content, text_of(chapel.latest)
        await chapel.press(person, label)
    assert chapel.table.state.game.scene.round == 2
    assert len(story(chapel)) - before == 5
    assert {reply["type"] for reply in chapel.callbacks[replies:]} == {6}
    assert [post for post in story(chapel) if labels(post)] == [chapel.latest]


async def test_a_turn_is_one_embed_with_its_portrait(chapel):
    await chapel.do(chapel.gm, "combat start", who="Jo, Ghoul 1", dice="6,1")
    turn = chapel.latest
    await chapel.do(chapel.gm, "attack", who="Jo", targets="Ghoul 1", dice="5,1,1,1 / 2 / 3")
    assert chapel.latest.id == turn.id
    assert re.search(
        "Jo attacks Ghoul 1.*Ghoul 1 defends.*loses 1 VP", text_of(chapel.latest), re.S
    ), text_of(chapel.latest)
    assert "Jo has acted, and has yet to end the turn." in text_of(chapel.latest)
    assert [file.filename for file in chapel.latest.attachments] == ["portrait.webp"]
    assert chapel.latest.embeds[0].thumbnail.url.endswith("portrait.webp")


async def test_only_who_is_wanted_is_mentioned_and_only_once(chapel):
    await chapel.do(chapel.bo, "seat claim", who="Reis")
    await chapel.do(
        chapel.gm, "request", who="Jo", trait="luck", why=f"<@{chapel.bo.id}> @everyone"
    )
    assert mentioned(chapel) == [chapel.ann.id]
    await chapel.do(chapel.bo, "say", text=f"<@{chapel.ann.id}>")
    assert mentioned(chapel) == []


async def test_a_scene_and_a_handout_come_with_their_pictures(chapel):
    await chapel.do(chapel.gm, "adventure go", scene="vestry")
    await chapel.press(chapel.gm, "Show: The parish", (await chapel.do(chapel.gm, "help")).response)
    pictures = [await post.attachments[0].read() for post in story(chapel)[-2:]]
    assert [picture[8:12] for picture in pictures] == [b"WEBP"] * 2
    assert pictures[0] != pictures[1]


async def test_with_no_leave_to_show_pictures_it_says_so_once_and_does_without(chapel):
    room = chapel.env.bot.get_channel(chapel.channel.id)
    await room.set_permissions(
        room.guild.me, overwrite=discord.PermissionOverwrite(attach_files=False)
    )
    await chapel.env.settle()
    before = len(story(chapel))
    for scene in "vestry", "belfry":
        await chapel.do(chapel.gm, "adventure go", scene=scene)
    posts = story(chapel)[before:]
    assert sum("Attach Files" in post.content for post in posts) == 1
    assert [(post.attachments, post.embeds) for post in posts] == [([], [])] * 3


async def test_a_private_prompt_and_a_whisper_come_as_direct_messages(chapel):
    gm, ann, before = chapel.gm, chapel.ann, len(chapel.posts)
    await chapel.do(gm, "request", who="Jo", trait="luck", tn=4, audience="private")
    await chapel.do(gm, "say", text="Behind you.", to="Ann")
    prompt, whisper = letters_to(ann)
    assert (labels(prompt), text_of(whisper)) == (
        ["Jo: Luck · 1d6 · 50%"],
        "GM whispers to Ann: Behind you.",
    )
    assert "Jo rolls Luck" in told(await ann.user.click(prompt, label=labels(prompt)[0]))
    assert len(chapel.posts) == before


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (404, 10003)])
async def test_with_direct_messages_closed_a_button_shows_it_in_private(chapel, status, code):
    path = f"/channels/{chapel.ann.user.dm_channel.id}/messages"
    chapel.env.inject_error("POST", path, status=status, code=code)
    await chapel.do(chapel.gm, "say", text="Behind you.", to="Ann")
    assert (mentioned(chapel), "Behind" in chapel.latest.content) == ([chapel.ann.id], False)
    notice = chapel.latest
    for _ in range(6):
        await chapel.do(chapel.bo, "say", text="What?")
    assert "Behind you." in told(await chapel.press(chapel.ann, "in private", notice))
    assert "Behind you." not in told(await chapel.press(chapel.bo, "in private", notice))


async def test_by_post_each_day_has_a_new_message_across_restarts(chapel):
    await chapel.do(chapel.gm, "combat start", who="Jo, Ghoul 1", dice="6,1")
    for label, restarts in ("Move", False), ("End turn", True):
        before = chapel.latest
        await chapel.env.advance_time(A_DAY)
        if restarts:
            await chapel.env.restart_bot(Bot(chapel.store))
        await chapel.press(chapel.ann, label)
        assert chapel.latest.id != before.id
    assert f"<@{chapel.gm.id}>" in chapel.latest.content


async def test_the_scene_stays_near_the_foot(chapel):
    for line in range(25):
        await chapel.do(chapel.ann, "say", text=str(line))
        assert chapel.posts.index(chapel.scene) >= len(chapel.posts) - 11
    assert len(chapel.posts) - len(story(chapel)) == 1


async def test_a_refused_upload_leaves_the_story_going(chapel):
    chapel.env.inject_error("POST", "/channels/*/messages", status=403, code=400001)
    await chapel.do(chapel.gm, "adventure go", scene="vestry")
    assert ("The vestry" in text_of(chapel.latest), chapel.latest.attachments) == (True, [])


async def test_a_recap_is_posted_once(chapel):
    await chapel.do(chapel.gm, "evening end")
    await chapel.do(chapel.ann, "say", text="Good night.")
    assert sum("Last evening" in text_of(post) for post in chapel.posts) == 1
