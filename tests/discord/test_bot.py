"""Playing through the real discord.py bot."""

import re

from sixes.discord.bot import Bot

from channel import MARKS, labels, text_of, told, words
from serving import Server, Visitor
from terminal import SHEETS, Terminal

pytestmark = MARKS


def on_the_web(guild, server, name, character):
    terminal = Terminal(server.store)
    terminal(f"use {guild.store.games()[0].name}")
    return server.player(terminal, name, character)


async def test_roll_and_odds_need_no_game(guild):
    rolled = await guild.do(guild.ann, "roll", pool="3d6-2", tn=3, dice="2,5,1")
    assert (told(rolled), rolled.ephemeral) == (
        "3d6-2: 2 [5] 1 (real dice) -2 → 3 against TN 3: success",
        False,
    )
    assert "3 successes" in told(await guild.do(guild.ann, "roll", pool="2D", dice="6 3"))
    assert "42.9%" in told(await guild.do(guild.ann, "odds roll", pool="1d6", vs="1d6"))
    refused = await guild.do(guild.ann, "roll", pool="2d20")
    assert ("six-sided" in told(refused), refused.ephemeral) == (True, True)


async def test_a_fight_with_one_player_on_the_web(chapel):
    gm, ann = chapel.gm, chapel.ann
    with (
        Server(chapel.location) as server,
        (bo := on_the_web(chapel, server, "Bo", "Reis")).watching() as phone,
    ):
        await chapel.do(gm, "combat start", who="Jo, Reis, Ghoul 1", dice="6,2,4")
        await chapel.press(ann, "Wait")
        await chapel.do(gm, "attack", who="Ghoul 1", targets="Jo", dice="5,1,1")
        assert "Jo: Defense · 3d6 · 70%" in labels(chapel.latest)
        await chapel.do(ann, "answer", dice="1,1,1")
        await chapel.do(gm, "undo")
        await chapel.do(gm, "attack", who="Ghoul 1", targets="Jo", dice="5,1,1 / 1,1,1 / 4")
        await chapel.press(ann, "Spirit")
        phone.until("gives up the heart on Spirit")
        await chapel.press(ann, "Interrupt")
        await chapel.do(ann, "act", who="Jo", deed="ducks")
        await chapel.press(ann, "End turn")
        await chapel.press(gm, "Ghoul 1: End turn")
        assert "▶ [2]  Reis" in chapel.scene.content
        bo.do("seat rolls", rolls="real")
        bo.do("attack", who="Reis", targets="Ghoul 1", weapon="lamp", dice="99,1,1")
        bo.do("answer", dice="5,5")
        await chapel.hears("The combat is over")
    assert "Jo       ♥♥♡" in chapel.scene.content
    assert [post.content.startswith("```") for post in chapel.posts].count(True) == 1


async def test_an_extended_challenge_with_one_player_on_the_web(guild):
    await guild.do(guild.gm, "game sample", system="Van Gogh")
    await guild.do(guild.ann, "seat claim", who="Ysolde")
    with Server(guild.location) as server:
        bo = on_the_web(guild, server, "Bo", "Bram")
        await guild.do(
            guild.gm, "building", name="Raft", goal=5, team="Ysolde=athletics, Bram=repair"
        )
        await guild.do(guild.ann, "seat rolls", rolls="real")
        await guild.do(guild.gm, "interval")
        asked = await guild.press(guild.ann, "Athletics")
        await guild.ann.submit_modal(asked, {"dice": "6, 3"})
        assert "0/5" in guild.scene.content
        bo.do("answer", dice="3,3,1")
        await guild.hears("Raft is won")


async def test_wagers_are_buttons_with_their_chances(guild):
    await guild.do(guild.gm, "game sample", system="Van Gogh")
    await guild.do(guild.ann, "seat claim", who="Ysolde")
    await guild.do(guild.gm, "request", who="Ysolde", trait="piloting", difficulty=1)
    assert labels(guild.latest)[:2] == [
        "Ysolde: Piloting 3D: No Wager · 96%",
        "Ysolde: Piloting 3D: Wager 1 · 80%",
    ]
    await guild.press(guild.ann, "Wager 2")
    assert "with a Wager of 2" in words(guild.latest.content)


async def test_a_button_obeys_its_owner_acts_once_and_outlives_a_restart(chapel):
    await chapel.do(chapel.bo, "seat claim", who="Reis")
    await chapel.do(chapel.gm, "request", who="Jo", trait="luck", tn=4)
    asking = chapel.latest
    assert chapel.env.bot._connection._view_store._views == {}
    await chapel.env.restart_bot(Bot(chapel.store))
    refused = await chapel.press(chapel.bo, "Luck", asking)
    assert ("not yours" in told(refused), refused.ephemeral) == (True, True)
    await chapel.press(chapel.ann, "Luck", asking)
    assert "already answered" in told(await chapel.press(chapel.ann, "Luck", asking))
    assert told(await chapel.do(chapel.gm, "log")).count("Jo rolls Luck") == 1


async def test_the_channel_and_a_players_suggestions_show_nothing_hidden(chapel):
    gm, ann = chapel.gm, chapel.ann
    await chapel.do(gm, "note", who="Jo", text="MARKER")
    await chapel.do(gm, "request", who="Jo", trait="luck", tn=929, hide_tn=True, audience="private")
    assert "917" in told(
        await chapel.do(gm, "check", who="Tamsin", trait="agility", dice="917", audience="gm")
    )
    own = await chapel.press(ann, "What can I do", chapel.scene)
    assert labels(own.response) == ["Jo: Luck · 1d6"]
    seen = [
        told(own),
        *[told(await chapel.do(ann, name)) for name in ("show", "log")],
        told(await chapel.do(ann, "show", who="Jo")),
    ]
    seen += [repr((post.content, labels(post))) for post in chapel.posts]
    seen += [repr(await ann.autocomplete(chapel.channel, "attack", "targets", ""))]
    assert "Ghoul 1" in seen[-1]
    assert [
        marker for marker in ("MARKER", "929", "917", "Sexton") if marker in "".join(seen)
    ] == []
    assert [
        choice["value"]
        for choice in await gm.autocomplete(chapel.channel, "attack", "targets", "Jo,se")
    ] == ["Jo,Sexton"]


async def test_a_game_joins_another_channel_only_by_its_gms_secret(chapel):
    elsewhere = chapel.env.create_guild()
    room, eve = (
        elsewhere.create_text_channel("general"),
        elsewhere.add_member(chapel.env.create_user("Eve")),
    )
    assert "No game" in told(await eve.slash(room, "show"))
    assert "no longer good" in told(await eve.slash(room, "game join", secret="The Drowned Chapel"))
    assert "Only the GM" in told(await chapel.do(chapel.ann, "game leave"))
    secret = re.search("#(.*)`", (await chapel.do(chapel.gm, "game link")).response.content)[1]
    await eve.slash(room, "game join", secret=secret)
    assert "Sexton" in told(await eve.slash(room, "show"))


async def test_a_gm_brings_a_game_back_by_its_name(guild):
    await guild.do(guild.ann, "game new", system="VitalRPG", name="Apollo 13")
    await guild.do(guild.ann, "game leave")
    await guild.do(guild.gm, "game new", system="Van Gogh", name="Apollo 13")
    assert told(await guild.do(guild.gm, "game leave")).endswith("/game join Apollo 13")
    await guild.do(guild.gm, "game join", secret="apollo 13")
    assert "Apollo 13 (Van Gogh)" in guild.scene.content


async def test_leaving_names_the_right_one_of_two_games_with_one_name(guild):
    for system in "VitalRPG", "Van Gogh":
        await guild.do(guild.gm, "game new", system=system, name="Moor")
        name = told(await guild.do(guild.gm, "game leave")).partition("/game join ")[2]
    await guild.do(guild.gm, "game join", secret=name)
    assert "Moor (Van Gogh)" in guild.scene.content


async def test_a_button_works_again_after_an_undo(chapel):
    await chapel.do(chapel.gm, "request", who="Jo", trait="luck", tn=4)
    await chapel.do(chapel.gm, "wound", who="Ghoul 1")
    await chapel.press(chapel.ann, "Luck")
    await chapel.do(chapel.gm, "undo")
    await chapel.press(chapel.ann, "Luck")
    assert chapel.table.refresh().game.prompts == ()


async def test_too_many_buttons_leave_nobody_out(guild):
    await guild.do(guild.gm, "game sample", system="Van Gogh")
    for player, name in (guild.ann, "Ysolde"), (guild.bo, "Bram"), (guild.bo, "Nell"):
        await guild.do(player, "seat claim", who=name)
    await guild.do(
        guild.gm, "request", who="party", trait="athletics,fighting,might", difficulty=1, bonus=9
    )
    assert [label.split(":")[0] for label in labels(guild.latest)] == [
        *["Ysolde"] * 3,
        *["Bram"] * 3,
        *["Nell"] * 3,
        "What can I do?",
    ]


async def test_one_person_holds_the_same_seat_on_both_faces(chapel):
    secret = re.search("#(.*)`", (await chapel.do(chapel.ann, "game link")).response.content)[1]
    with Server(chapel.location) as server:
        phone = Visitor(server.origin, secret)
        assert phone.do("wound", who="Jo").status_code == 200
        back = phone.seat_link()
    await chapel.do(chapel.bo, "game join", secret=back)
    await chapel.do(chapel.bo, "wound", who="Jo")
    assert "Jo       ♥♡♡" in chapel.scene.content


async def test_players_build_and_upload_and_a_refusal_seats_nobody(chapel):
    assert "needs a name" in told(await chapel.do(chapel.bo, "build"))
    assert "exactly 3 hearts" in told(await chapel.do(chapel.bo, "build", name="Brann"))
    assert "Bo joins" not in told(await chapel.do(chapel.gm, "log"))
    await chapel.do(chapel.bo, "build", name="Brann", hearts="v,v,l", attack="v,t", defense="a,s")
    await chapel.do(chapel.bo, "add", sheet_file=("g.toml", (SHEETS / "gregor.toml").read_bytes()))
    assert "Played by Bo" in told(await chapel.do(chapel.ann, "show", who="Gregor"))
    assert "Brann    ♥♥♥  attack 4d6" in chapel.scene.content


async def test_an_encounter_a_copy_and_a_recap(chapel):
    gm, annex = chapel.gm, chapel.channel.guild.create_text_channel("annex")
    await gm.slash(annex, "game new", system="VitalRPG", name="Moor")
    assert "Only this game's GM" in told(await chapel.do(chapel.ann, "copy", who="Jo", game="Moor"))
    await chapel.do(gm, "copy", who="Jo", game="Moor")
    assert "Jo joins the cast" in words(annex.last_message.content)
    await chapel.do(gm, "encounter start", name="Belfry")
    await chapel.do(gm, "evening end", text="The bell has stopped.")
    assert re.search("Last evening.*The bell has stopped", text_of(chapel.latest), re.S)
    assert "Sexton appears" in told(await chapel.do(chapel.ann, "recap"))


async def test_a_removed_player_waits_for_the_gm(chapel):
    await chapel.do(chapel.gm, "seat remove", player="Ann")
    code = told(await chapel.do(chapel.ann, "seat claim", who="Jo")).rpartition(":")[2]
    assert "no seat" in told(await chapel.do(chapel.ann, "check", who="Jo", trait="luck"))
    assert "Only this game's GM" in told(await chapel.do(chapel.ann, "game admit", code=code))
    assert told(await chapel.do(chapel.gm, "game admit", code=code)) == "Ann is let in."
    await chapel.do(chapel.ann, "seat claim", who="Jo")
    await chapel.hears("Ann plays Jo")
