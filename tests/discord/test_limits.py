"""Discord's rules, and its failures."""

import asyncio
import itertools
import re

import discord
import pytest

from sixes.discord import errands, replies, text
from sixes.table.declarations import declarations

from channel import MARKS, labels, told, words

pytestmark = MARKS
POSTS = "POST", "/channels/*/messages"


def requests(guild):
    """How many the bot has made of channels."""
    return sum(request.path.startswith("/channels/") for request in guild.env.http_requests)


def edits_of_the_scene(guild):
    return "PATCH", f"/channels/*/messages/{guild.scene.id}"


async def test_users_text_neither_mentions_nor_formats(chapel):
    await chapel.do(chapel.ann, "rename", who="Jo", name="@everyone <@1> **x** ``` # y")
    sent = [
        request.json
        for request in chapel.env.http_requests
        if "@\\u200beveryone" in str(request.json)
    ]
    assert {str(body.get("data", body)["allowed_mentions"]) for body in sent} == {"{'parse': []}"}
    assert (
        "**@\u200beveryone \\<@\u200b1\\> \\*\\*x\\*\\* \\`\\`\\` \\# y**" in chapel.latest.content
    )
    assert chapel.scene.content.count("```") == 2


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("See https://a-b.example/x_y_~z#top.", "See <https://a-b.example/x_y_~z#top>."),
        ("(https://a.example/@ann)", "(<https://a.example/@ann>)"),
        ("https://a.example/Rat_(film)", "<https://a.example/Rat_(film)>"),
        ("*https://a.example*", r"\*<https://a.example>\*"),
        ("[x](https://a.example)", r"\[x\](<https://a.example>)"),
        ("[https://a.example](https://b.example)", r"\[<https://a.example>\](<https://b.example>)"),
        ("https://a.example/**b**||`c", "<https://a.example/%2A%2Ab%2A%2A%7C%7C%60c>"),
        ("https://a.example/@everyone<@1>", "<https://a.example/%40everyone>\\<@\u200b1\\>"),
        ("https://**x**", r"https://\*\*x\*\*"),
    ],
)
async def test_a_link_gets_no_backslash_and_hides_nothing(typed, sent):
    assert text.escaped(typed) == sent


async def test_a_link_in_a_long_text_stays_whole(chapel):
    link = "https://a-b.example/" + "x_" * 40 + "y"
    await chapel.do(chapel.ann, "say", text=f"{link} " * 30)
    assert sum(post.content.count(f"<{link}>") for post in chapel.posts) == 30


async def test_the_longest_results_arrive_whole(chapel):
    await chapel.do(chapel.ann, "say", text="*😀" * 2000)
    assert sum(post.content.count("\\*😀") for post in chapel.posts) == 2000
    added = await chapel.do(
        chapel.gm, "add", sheet=f"{'R' * 75}: VCs 1, Attack 1, Defense 1, Health 1", count=300
    )
    assert (await added.response.attachments[0].read()).count(b"joins the cast") == 300
    await chapel.do(chapel.gm, "stage", who="npcs")
    asked = await chapel.do(chapel.gm, "request", who="everyone", trait="luck")
    assert len(labels(asked.response)) == 25
    assert max(len(post.content.encode("utf-16-le")) for post in chapel.posts) <= 4000


@pytest.mark.parametrize(
    ("system", "scene", "passage"),
    [("VitalRPG", "The nave", "The tide is out"), ("Van Gogh", "The last lock", "The barge rides")],
)
async def test_a_samples_opening_is_posted(guild, system, scene, passage):
    await guild.do(guild.gm, "game sample", system=system)
    opening = words(guild.latest.content)
    assert (f"Scene: {scene}" in opening, passage in opening) == (True, True)
    assert re.findall("Sexton|Orrow", opening) == []


async def test_a_deleted_scene_comes_back(chapel):
    await chapel.scene.delete()
    await chapel.do(chapel.ann, "wound", who="Jo")
    assert "♥♥♡" in chapel.scene.content


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (429, 0), (500, 0)])
async def test_a_post_that_fails_is_made_up_for(chapel, status, code):
    chapel.env.inject_error(*POSTS, status=status, code=code)
    await chapel.do(chapel.ann, "say", text="first")
    assert "second" in told(await chapel.do(chapel.ann, "say", text="second"))
    await chapel.env.advance_time(errands.FIRST_WAIT + 1)
    assert words(chapel.latest.content) == "Ann: first\nAnn: second"


async def test_commands_neither_multiply_nor_bypass_a_retry(chapel):
    chapel.env.inject_error(*POSTS, status=403, code=50013, times=None)
    before = requests(chapel)
    for number in range(40):
        await chapel.do(chapel.ann, "say", text=f"line {number}")
    assert requests(chapel) - before == 1
    await chapel.env.advance_time(100)
    assert requests(chapel) - before == 1 + 2


async def test_a_wait_has_a_cap_and_is_short_again_after_a_success(chapel):
    chapel.env.inject_error(*POSTS, status=403, code=50013, times=None)
    await chapel.do(chapel.ann, "say", text="first")
    await chapel.env.advance_time(6 * errands.LONGEST_WAIT)
    chapel.env.backend.faults.clear()
    await chapel.env.advance_time(errands.LONGEST_WAIT)
    assert words(chapel.latest.content) == "Ann: first"
    chapel.env.inject_error(*POSTS, status=403, code=50013)
    await chapel.do(chapel.ann, "say", text="second")
    await chapel.env.advance_time(errands.FIRST_WAIT + 1)
    assert words(chapel.latest.content) == "Ann: second"


async def test_a_permission_that_comes_back_is_used_at_once(chapel):
    room = chapel.env.bot.get_channel(chapel.channel.id)
    await room.set_permissions(
        room.guild.me, overwrite=discord.PermissionOverwrite(send_messages=False)
    )
    await chapel.do(chapel.ann, "say", text="first")
    assert "Let me view this channel" in told(await chapel.do(chapel.gm, "game link"))
    await room.set_permissions(room.guild.me, overwrite=None)
    await chapel.do(chapel.ann, "show")
    assert words(chapel.latest.content) == "Ann: first"


async def test_posts_do_not_wait_for_a_slow_edit(chapel, monkeypatch):
    edit = discord.PartialMessage.edit

    async def rate_limited(message, **changes):
        await asyncio.sleep(60)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", rate_limited)
    await chapel.do(chapel.ann, "wound", who="Jo")
    await chapel.do(chapel.ann, "wound", who="Jo")
    await chapel.do(chapel.ann, "say", text="ouch")
    assert ("ouch" in chapel.latest.content, "♡" in chapel.scene.content) == (True, False)
    await chapel.env.advance_time(121)
    assert "Jo       ♥♡♡" in chapel.scene.content
    assert chapel.store.channels.behind() == []


async def test_a_refused_edit_backs_off_alone(chapel):
    chapel.env.inject_error(*edits_of_the_scene(chapel), status=403, code=50001)
    await chapel.do(chapel.ann, "wound", who="Jo")
    assert told(await chapel.do(chapel.ann, "say", text="ouch")) == ""
    assert ("ouch" in chapel.latest.content, "♡" in chapel.scene.content) == (True, False)
    await chapel.env.advance_time(errands.FIRST_WAIT + 1)
    assert "♥♥♡" in chapel.scene.content


@pytest.mark.parametrize(("status", "deletes"), [(429, True), (400, True), (429, False)])
async def test_a_scene_too_old_to_edit_is_posted_anew(chapel, status, deletes):
    old = chapel.scene.id
    chapel.env.inject_error(*edits_of_the_scene(chapel), status=status, code=30046)
    if not deletes:
        chapel.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    await chapel.do(chapel.ann, "wound", who="Jo")
    new = chapel.scene.id
    await chapel.do(chapel.ann, "wound", who="Jo")
    scenes = [post.id for post in chapel.posts if post.content.startswith("```")]
    assert (new != old, scenes) == (True, [new] if deletes else [old, new])
    assert "♥♡♡" in chapel.scene.content


async def test_a_message_refused_for_good_is_passed_over(chapel, caplog):
    reason = "Message blocked by harmful links filter"
    chapel.env.inject_error(*POSTS, status=400, code=240000, message=reason)
    await chapel.do(chapel.ann, "say", text="first")
    assert told(await chapel.do(chapel.ann, "say", text="second")) == ""
    assert [words(post.content) for post in chapel.posts[-2:]] == [
        "Discord refused a message here. See: /log",
        "Ann: second",
    ]
    assert reason in caplog.text
    assert told(await chapel.do(chapel.ann, "log")).endswith("Ann: first\nAnn: second")


async def test_a_scene_refused_for_good_is_reported_once(chapel):
    chapel.env.inject_error(*edits_of_the_scene(chapel), status=400, code=200000, times=2)
    for name in "Jo", "Reis", "Jo":
        await chapel.do(chapel.gm, "wound", who=name)
    assert sum("refused the scene" in post.content for post in chapel.posts) == 1
    assert "Jo       ♥♡♡" in chapel.scene.content


async def test_a_channel_that_takes_nothing_loses_nothing_and_blames_no_permission(chapel):
    chapel.env.inject_error(*POSTS, status=400, code=50083, times=2)
    await chapel.do(chapel.ann, "say", text="first")
    assert told(await chapel.do(chapel.ann, "log")).endswith("and /log has the story.")
    await chapel.env.advance_time(errands.FIRST_WAIT + 1)
    assert words(chapel.latest.content) == "Ann: first"


async def test_what_was_posted_before_a_failure_is_not_repeated(chapel, monkeypatch):
    send, count = discord.PartialMessageable.send, itertools.count(1)

    async def losing_the_second(room, *content, **options):
        if next(count) == 2:
            raise ConnectionResetError
        return await send(room, *content, **options)

    monkeypatch.setattr(discord.PartialMessageable, "send", losing_the_second)
    await chapel.do(chapel.ann, "say", text="😀" * 2000)
    await chapel.do(chapel.ann, "say", text="later")
    await chapel.env.advance_time(errands.FIRST_WAIT + 1)
    assert sum(post.content.count("😀") for post in chapel.posts) == 2000
    assert words(chapel.latest.content) == "Ann: later"


async def test_a_deleted_channel_frees_its_game(chapel):
    chapel.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await chapel.do(chapel.ann, "wound", who="Jo")
    assert (chapel.store.channels.get(chapel.channel.id), len(chapel.store.games())) == (None, 1)


async def test_slow_work_is_deferred_and_then_answered(chapel, monkeypatch):
    forecast = chapel.env.bot.workers.forecast

    async def slowly(*asked):
        await asyncio.sleep(3)
        return await forecast(*asked)

    monkeypatch.setattr(chapel.env.bot.workers, "forecast", slowly)
    result = await chapel.do(chapel.gm, "forecast")
    assert [
        request.json for request in chapel.env.http_requests if request.path.endswith("/callback")
    ][-1] == {"type": 5, "data": {"flags": 64}}
    assert "that the party wins" in told(result)


async def test_a_deferred_reply_edits_the_original_first(chapel, monkeypatch):
    played = chapel.env.bot._played

    async def slowly(*arguments, **values):
        await asyncio.sleep(0.01)
        return await played(*arguments, **values)

    monkeypatch.setattr(replies, "_PATIENCE", 0)
    monkeypatch.setattr(chapel.env.bot, "_played", slowly)
    await chapel.do(chapel.ann, "say", text="😀" * 1500)
    await chapel.do(chapel.gm, "request", who="Jo", trait="luck", tn=4)
    before = len(chapel.env.http_requests)
    log, shown = await chapel.do(chapel.ann, "log"), await chapel.do(chapel.ann, "show")
    exported = await chapel.do(chapel.gm, "game export")
    methods = [
        r.method for r in chapel.env.http_requests[before:] if r.path.startswith("/webhooks")
    ]
    assert methods == ["PATCH", *["POST"] * len(log.followups), "PATCH", "PATCH"]
    assert (told(log).count("😀"), all(one.ephemeral for one in log.followups)) == (1500, True)
    assert labels(shown.response)[0].startswith("Jo: Luck")
    assert exported.response.attachments[0].filename == "game.sixes"


async def test_only_commands_that_need_no_game_are_offered_in_direct_messages(guild):
    [tree] = [request.json for request in guild.env.http_requests if request.method == "PUT"]
    contexts = {command["name"]: command["contexts"] for command in tree}
    assert [contexts.pop(name) for name in ("roll", "odds", "plan")] == [[0, 1]] * 3
    assert all(where == [0] for where in contexts.values())
    assert "dm_permission" not in str(tree)


async def test_the_tree_has_every_command_and_keeps_discords_limits(guild):
    tree = [command.to_dict(guild.env.bot.tree) for command in guild.env.bot.tree.get_commands()]

    def characters(node):
        options, choices = node.get("options", []), node.get("choices", [])
        assert re.fullmatch("[a-z0-9_-]{1,32}", node["name"])
        assert 1 <= len(node["description"]) <= 100
        assert max(len(options), len(choices)) <= 25
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)
        return (
            len(node["name"] + node["description"])
            + sum(map(characters, options))
            + sum(2 * len(c["name"]) for c in choices)
        )

    assert (len(tree) <= 100, max(map(characters, tree)) <= 8000) == (True, True)
    assert set(declarations()) - {"seat add"} <= set(guild.gm.available_commands(guild.channel))
    assert [name for name, on in guild.env.bot.intents if on] == ["guilds"]
