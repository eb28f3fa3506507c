"""The server as any client meets it: who gets in, and what reaches them."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jinja2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import sixes
from sixes.games import GAMES, TITLES
from sixes.table.declarations import commands_of
from sixes.web.address import Address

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
                "next",
            ]
        ):
            game(line, f"say step{step}.")
            for watcher in phone, tv:
                watcher.until(f"step{step}.")
        assert [phone.text(part).strip() for part in phone.parts if re.match(r"t\d", part)][
            -1
        ] == "Attack Wight"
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
    assert [marker for marker in markers if marker in "".join(received)] == []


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
        for path in ("/g/1/gm/do", "/g/1/player/do", "/do", "/import")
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
    with nobody.watching() as watcher, pytest.raises(ConnectionClosed, match="4403"):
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
        (b" " * 2**20, 413),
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
    assert host.http.post("/import", content=exported.content).json() == {"go": "/g/2/gm"}
    assert "damaged" in host.http.post("/import", content=exported.content[:900]).json()["refusal"]


def test_the_dice_record_counts_each_face_of_an_exploded_die(server, game):
    ann = server.player(game, "Ann", "Jo")
    game("check Jo agility --dice 6+6+1,2")
    assert re.findall(r"<td>(\d+)</td>", ann.http.get(f"{ann.home}/dice").text) == list("110002")


# The terminal, the Python API and Discord have these, and the web table has yet to.
NOT_ON_THE_WEB = {
    "vital": {
        "adventure go",
        "adventure show",
        "adventure do",
        "stance",
        "rules ties",
        "auto",
        "away",
        "heart",
        "possession pass",
    },
    "vangogh": {
        *("adventure go", "adventure show", "adventure do", "stance"),
        *("away", "act", "combat start", "next", "scene end", "harm", "heal", "talent", "passion"),
        *(f"possession {verb}" for verb in ("give", "pass", "drop")),
        *(
            f"drama {verb}"
            for verb in ("set", "give", "heal", "recover", "detail", "passion", "reroll")
        ),
    },
}
# Where each macro that draws a control takes the command's name.
COMMAND_AT = {"act": 1, "submit": 1, "sheet_text": 2, "wagers": 1}


@pytest.mark.parametrize("system", TITLES)
def test_every_command_has_a_control(system):
    package = Path(sixes.__file__).parent
    own = package / "games" / system
    templates = [*package.glob("web/templates/**/*.html"), *own.glob("screens/*.html")]
    text = "".join(path.read_text() for path in templates)
    controls = set(re.findall('data-do="([a-z ]+)"', text))
    for call in jinja2.Environment().parse(text).find_all(jinja2.nodes.Call):
        if (place := COMMAND_AT.get(getattr(call.node, "name", ""))) and call.args[place:]:
            controls.add(getattr(call.args[place], "value", ""))
    controls |= set(re.findall(r'Offer\(\s*[^,]+,\s*"([a-z ]+)"', (own / "offers.py").read_text()))
    # A guest's own form seats them, and the scene's kind fills in the rest.
    controls |= {"seat add", "chase roll", "race roll"}
    assert commands_of(GAMES[system].system).keys() - controls == NOT_ON_THE_WEB[system]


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
        restarted.visitor(game, "screen").watching() as after,
    ):
        after.until("Aloud.")
    assert before.log[-6:] == after.log != []


def test_the_odds_page_uses_the_games_die_cap(server):
    game = server.terminal("sample vangogh", "cap none")
    gm = server.visitor(game, "gm")
    uncapped = game("odds 9D --difficulty 8 --cap none").split()[0]
    assert uncapped in gm.do("odds roll", pool="9D", difficulty=8).text


def test_a_forecast_goes_when_its_race_does(server, game):
    with server.visitor(game, "gm").watching() as laptop:
        game("race start Jo Reis --tn 4")
        laptop.until("that Jo wins")
        game("scene end")
        laptop.until('"forecast":""')


def test_answering_one_of_many_prompts_sends_about_as_much_as_one_of_a_few(server):
    def bytes_sent(prompts):
        game = server.terminal(f"new vital Of {prompts}", f"add 'Rat: VCs 1d6' --count {prompts}")
        game("request Rats luck --tn 4")
        with server.visitor(game, "gm").watching(max_size=None) as laptop:
            laptop.until("more to come")
            game("answer rat1 --dice 3")
            laptop.until("real dice")
            return len(laptop.heard[-1])

    assert bytes_sent(500) <= 2 * bytes_sent(5)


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
