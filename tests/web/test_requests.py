"""The server as any client meets it: who gets in, and what reaches them."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sixes.web.address import Address

from adventuring import picture
from serving import Server, Visitor, tap


@pytest.fixture
def game(server):
    return server.terminal("sample vital", seed=1)


def test_the_same_request_acts_once_and_two_at_once_both_succeed(server, game):
    ann, bo = server.player(game, "Ann", "Jo"), server.player(game, "Bo", "Reis")
    taps = [
        lambda: ann.do("wound", request="a", who="Jo"),
        lambda: bo.do("wound", request="a", who="Reis"),
    ] * 4
    with ThreadPoolExecutor(8) as pool:
        assert {answer.status_code for answer in pool.map(lambda one: one(), taps)} == {200}
    assert [game.sheet(who)["vp"] for who in ("Jo", "Reis")] == [2, 2]


def test_nothing_hidden_reaches_a_player_or_the_shared_screen(server, game):
    ann, screen = server.player(game, "Ann", "Jo"), server.visitor(game, "screen")
    received = []
    with ann.watching() as phone, screen.watching() as tv:
        for step, line in enumerate(
            [
                "add 'MARKER: VCs 9d6, Attack 9d6, Defense 9d6, Health 9'",
                "add 'Wight: VCs 47d6, Attack 1d6+731, Damage 1d6+641, Defense 1d6+853, Health 59' --stage masked",
                "possession give Wight MARKER --modifier luck+1",
                "note Jo MARKER",
                "condition Wight MARKER",
                "say MARKER --secret",
                "check Tamsin agility --audience gm --dice 917",
                "undo",
                "check Tamsin agility --audience private --dice 917",
                "request Jo luck --tn 929 --hide-tn",
                "answer Jo --dice 1",
                "request Jo luck --audience gm",
                "answer Jo --dice 917",
                "combat start Jo Wight --dice 1,6",
                "attack Wight Jo --dice 3",
                "answer Jo --dice '1,1,1 / 1'",
                "heal Jo",
                "next",
            ]
        ):
            game(line, f"say step{step}.")
            for watcher in phone, tv:
                watcher.until(f"step{step}.")
        assert "you cannot tell" in "".join(phone.heard)
        received += phone.heard + tv.heard
    hidden = [6, 7, 8, 503, 504]
    for visitor in ann, screen:
        paths = [
            "",
            "/odds",
            "/dice",
            "/log",
            "/log.md",
            "/export",
            *(f"/sheet/{key}{end}" for key in hidden for end in ("", ".toml")),
            "/sheet/1.toml",
        ]
        received += [visitor.http.get(visitor.home + path).text for path in paths]
        received += [
            visitor.do("attack", who="Jo", targets=name).text
            for name in ("MARKEX", "zzz", "Sextan")
        ]
        received += [
            visitor.do("odds forecast", against=name).text
            for name in ("Wight", "npcs", "MARKEX", "")
        ]
    secrets = [server.secret, *(server.secret_of(game, role) for role in ("gm", "guest"))]
    markers = [
        "MARKER",
        "Sexton",
        "47d6",
        "731",
        "734",
        "641",
        "853",
        "59 VPs",
        "917",
        "929",
        *secrets,
    ]
    assert "Wight attacks Jo" in re.sub("<[^>]*>", "", "".join(received))
    # Times and checksums hold any three digits by chance.
    heard = re.sub(r"\b[0-9]{6,}\b", "", "".join(received))
    assert [marker for marker in markers if marker in heard] == []


def test_the_wrong_seat_or_none_is_refused_alike_whether_or_not_the_game_exists(server, game):
    ann, nobody = server.player(game, "Ann", "Jo"), Visitor(server.origin)
    server.terminal("new vital Other")
    before = game.table.state
    answers = [
        v.http.get(path)
        for v in (ann, nobody)
        for path in ("/g/1/gm", "/g/1/screen/log", "/g/2/player", "/g/9/gm", "/g/x/host")
    ]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}
    posts = [
        ann.http.post(path, json=tap("undo"))
        for path in ("/g/1/gm/do", "/g/1/player/do", "/do", "/upload")
    ]
    posts += [
        ann.do("wound", who="Reis"),
        ann.do("renew"),
        server.visitor(game, "screen").do("say", text="boo"),
    ]
    assert [answer.status_code for answer in posts] == [403] * 5 + [422, 403]
    assert "Other" not in ann.http.get("/").text
    assert game.table.state == before


def test_a_socket_needs_a_seat_and_loses_it_with_the_player(server, game):
    ann, nobody = server.player(game, "Ann", "Jo"), Visitor(server.origin)
    nobody.home = "/g/1/gm"
    with pytest.raises(ConnectionClosed, match="4403"), nobody.watching() as watcher:
        watcher.until("")
    with ann.watching() as watcher:
        game("seat remove Ann", "say afterwards")
        with pytest.raises(ConnectionClosed, match="4403"):
            watcher.until("afterwards")


def test_renewing_the_hosts_link_closes_its_sockets(server, game):
    host = Visitor(server.origin, server.secret)
    host.home = f"/g/{game.table.game.id}/gm"
    with host.watching() as watcher:
        watcher.until("Jo")
        game("link host --renew", "say afterwards")
        with pytest.raises(ConnectionClosed, match="4403"):
            watcher.until("afterwards")


def test_renewing_the_invitation_shuts_out_old_links_but_not_players(server, game):
    ann, guest, old = (
        server.player(game, "Ann", "Jo"),
        server.visitor(game, "guest"),
        server.secret_of(game, "guest"),
    )
    server.visitor(game, "gm").do("renew")
    answers = (
        guest.do("sit", player="Eve"),
        guest.http.post("/enter", json=tap("enter", secret=old)),
        ann.do("say", text="hi"),
    )
    assert [answer.status_code for answer in answers] == [403, 403, 200]


def test_other_sites_and_names_are_turned_away(server, game):
    gm = server.visitor(game, "gm")
    assert (
        gm.http.post(
            f"{gm.home}/do", json=tap("undo"), headers={"Origin": "http://evil.example"}
        ).status_code
        == 403
    )
    assert gm.http.get("/healthz", headers={"Host": "evil.example"}).status_code == 403
    with pytest.raises(InvalidStatus), gm.watching(origin="http://evil.example"):
        pass
    assert "default-src 'none'" in gm.http.get(gm.home).headers["content-security-policy"]


@pytest.mark.parametrize(("share", "accepted"), [(False, 2), (True, 5)])
def test_only_sharing_lets_the_local_network_in(share, accepted):
    hosts = [
        "localhost:1",
        "[::1]:1",
        "192.168.1.7:1",
        "laptop",
        "laptop.local:1",
        "example.com",
        "localhost.example.com",
        "[",
    ]
    assert [host for host in hosts if Address(1, share).accepts(host)] == hosts[:accepted]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 422),
        (b"[]", 422),
        (b'{"command": "wound", "values": {"who": 3}}', 422),
        (b'{"command": "wound"}', 422),
        (b" " * 2**22, 413),
    ],
    ids=range(5),
)
def test_a_malformed_request_changes_nothing(server, game, body, status):
    gm, before = server.visitor(game, "gm"), game.table.state
    assert (gm.http.post(f"{gm.home}/do", content=body).status_code, game.table.state) == (
        status,
        before,
    )


def test_a_flood_is_slowed(server):
    nobody = Visitor(server.origin)
    assert 429 in (
        nobody.http.post("/enter", json=tap("enter", secret="x" * 22)).status_code
        for _ in range(400)
    )


def test_an_export_holds_no_secret_and_comes_back_through_the_lobby(server, game):
    host = Visitor(server.origin, server.secret)
    secret, exported = server.secret_of(game, "guest"), host.http.get("/g/1/gm/export")
    assert secret not in exported.text
    assert host.http.post("/upload", content=exported.content).json() == {"go": "/g/2/gm"}
    assert "damaged" in host.http.post("/upload", content=exported.content[:900]).json()["refusal"]


def test_the_dice_record_counts_each_face_of_an_exploded_die(server, game):
    ann = server.player(game, "Ann", "Jo")
    game("check Jo agility --dice 6+6+1,2")
    assert re.findall(r"<td>(\d+)</td>", ann.http.get(f"{ann.home}/dice").text) == list("110002")


def test_a_port_that_is_taken_is_named(server):
    with pytest.raises(SystemExit, match=f"port {server.port}"):
        Server(server.location, port=server.port)


def test_the_players_log_outlasts_many_secret_actions(server, game):
    ann = server.player(game, "Ann", "Jo")
    with ann.watching() as before:
        game(*["say hush --secret"] * 150, "say Aloud.")
        before.until("Aloud.")
    with (
        Server(server.location) as restarted,
        restarted.player(game, "Bo", "").watching() as after,
    ):
        after.until("Aloud.")
    assert before.log == after.log[:-1] != []


def test_the_odds_page_uses_the_games_die_cap(server):
    game = server.terminal("sample vangogh", "cap none")
    gm = server.visitor(game, "gm")
    uncapped = game("odds 9D --difficulty 8 --cap none").split()[0]
    assert uncapped in gm.do("odds roll", pool="9D", difficulty=8).text


def test_a_forecast_goes_when_its_race_does(server, game):
    with server.visitor(game, "gm").watching() as laptop:
        game("race start Jo Reis --tn 4")
        laptop.until("Jo wins")
        game("scene end")
        laptop.until("Who is here")
    assert "wins" not in laptop.parts["roster-head"]


def test_answering_one_of_many_prompts_sends_about_as_much_as_one_of_a_few(server):
    def bytes_sent(prompts):
        game = server.terminal(f"new vital Of {prompts}", f"add 'Rat: VCs 1d6' --count {prompts}")
        game("request Rats luck --tn 4")
        with server.visitor(game, "gm").watching(max_size=None) as laptop:
            laptop.until("Answer all")
            game("answer rat1 --dice 3")
            laptop.until("real dice")
            return len(laptop.heard[-1])

    assert bytes_sent(500) <= 2 * bytes_sent(5)


def test_a_tap_is_refused_once_what_it_was_drawn_for_has_passed(server, game):
    ann = server.player(game, "Ann", "Jo")

    def after(change, command, **values):
        with ann.watching() as phone:
            phone.until('"moment"')
        game(change)
        sent = tap(command, **values) | {"moment": json.loads(phone.heard[-1])["moment"]}
        return ann.http.post(f"{ann.home}/do", json=sent).json().get("refusal", "")

    luck = {"who": "Jo", "trait": "luck"}
    assert after("wound Reis", "check", **luck) == ""
    assert after("check Tamsin luck --audience gm", "check", **luck) == ""
    assert after("wound Jo --lose spirit", "say", text="Ouch.") == ""
    assert "happened to Jo" in after("condition Jo dazed --bonus -1", "check", **luck)
    assert "to Ghoul 1" in after("condition ghoul1 cover", "attack", who="Jo", targets="Ghoul 1")
    game("combat start --dice 6,1,1,1,1")
    assert "moved on" in after("next", "check", **luck)


def test_only_the_gm_sees_the_table_as_a_player_and_no_tap_counts_there(server, game):
    ann, gm = server.player(game, "Ann", "Jo"), server.visitor(game, "gm")
    seat = max(game.table.state.seats)
    game("say Psst. --to Ann", "say MARKER --secret")
    with gm.watching(query=f"?as={seat}") as looking:
        looking.until("Psst.")
        looking.socket.send(json.dumps({"tap": tap("wound", who="Jo")}))
        looking.until("only looking")
    assert ("MARKER" in "".join(looking.heard), game.sheet("Jo")["vp"]) == (False, 3)
    with server.player(game, "Bo", "Reis").watching(query=f"?as={seat}") as bo:
        bo.until('"story"')
    assert "Psst." not in "".join(bo.heard)
    assert "the GM&#39;s to do" in ann.pane("invite")


def test_only_the_gm_sends_any_file_but_their_own_portrait(server, game):
    ann = server.player(game, "Ann", "Jo")
    queries = ["portrait&words=Jo", "portrait&words=Reis", "backdrop", "writing", "adventure"]
    answers = [ann.http.post(f"{ann.home}/upload?use={q}", content=picture()) for q in queries]
    assert [answer.status_code for answer in answers] == [200, 403, 403, 403, 403]
    assert ann.http.get(f"{ann.home}/adventure.zip").status_code == 403


def test_a_lost_reply_in_the_lobby_starts_one_game(server):
    host = Visitor(server.origin, server.secret)
    answers = [host.do("sample", request="one", system="vital").json() for _ in range(2)]
    assert (answers, len(server.store.games())) == ([{"go": "/g/1/gm"}] * 2, 1)


def test_a_table_follows_a_backup_that_is_restored_under_it(server, game):
    gm = server.visitor(game, "gm")
    game("backup monday.db", "say lost")
    with gm.watching() as laptop:
        laptop.until("lost")
        os.rename(server.location, "moved.db")
        subprocess.run([sys.executable, "-m", "sixes", "restore", "monday.db"], check=True)
        with pytest.raises(ConnectionClosed):
            laptop.until("never")
    assert gm.do("say", text="onward").status_code == 200
    with gm.watching() as laptop:
        laptop.until("onward")
    assert (laptop.log[-1], "GM: lost" in laptop.log) == ("GM: onward", False)
