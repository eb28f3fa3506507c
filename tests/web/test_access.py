"""Whoever is shut out stays out, and nobody else is."""

import re

import pytest

from browsing import Person
from serving import Server, Visitor, tap


@pytest.fixture
def game(server):
    return server.terminal("sample vital")


def page(visitor, role="guest"):
    return visitor.http.get(f"/g/1/{role}", follow_redirects=True)


def code_of(visitor):
    return re.search("Your code is <b>(....)", page(visitor).text)[1]


def seated(game):
    return [seat.name for seat in game.table.state.seats.values()][1:]


def test_after_a_removal_a_newcomer_needs_the_gms_tap(server, game):
    ann, bo = server.player(game, "Ann", "Jo"), server.player(game, "Bo", "Reis")
    game("seat remove Ann")
    ann.home, cy = "/g/1/guest", server.visitor(game, "guest")
    for visitor, name in (ann, "Not Ann"), (cy, "Cy"):
        assert visitor.do("sit", player=name).json() == {"go": "/g/1/guest"}
    assert (seated(game), "Not Ann" in game("admit")) == (["Bo"], True)
    server.visitor(game, "gm").do("admit", code=code_of(ann))
    game(f"admit {code_of(cy)}")
    assert "did not let you in as Not Ann" in page(ann).text
    assert [page(one, "player").status_code for one in (ann, bo, cy)] == [403, 200, 200]


def test_a_request_for_a_seat_ends_when_its_asker_joins_or_withdraws(server, game):
    ann = server.player(game, "Ann", "Jo")
    bob, cy = server.visitor(game, "guest"), server.visitor(game, "guest")
    codes = [one.do("knock", player="Ann") and code_of(one) for one in (bob, cy)]
    bob.do("sit", player="Bob")
    cy.do("withdraw")
    for code in codes:
        assert "Nobody is waiting" in game.refused(f"admit {code}")
    assert ann.do("say", text="still here").status_code == 200


def test_an_imported_player_gets_their_seat_back_by_asking(server, game):
    server.player(game, "Ann", "Jo").do("seat rolls", rolls="real")
    game("export game.sixes", "import game.sixes")
    ann = server.visitor(game, "guest")
    ann.do("knock", player="Ann")
    game(f"admit {game.json('admit')['people'][0]['code']}")
    ann.home = "/g/2/player"
    with ann.watching() as phone:
        phone.until("Jo")
    assert "dice" in ann.do("check", who="Jo", trait="luck").json()
    assert ann.do("wound", who="Jo").status_code == 200


def test_renewing_the_hosts_link_also_shuts_the_links_that_its_pages_showed(server, game):
    ann, second_window = server.player(game, "Ann", "Jo"), server.visitor(game, "gm")
    intruder, shown = Visitor(server.origin, server.secret), {}
    for role in "gm", "screen", "guest":
        shown[role] = tap("enter", secret=server.secret_of(game, role))
    intruder.http.post("/enter", json=shown["gm"])
    game("link host --renew")
    assert page(intruder, "gm").status_code == 403
    assert [intruder.http.post("/enter", json=link).status_code for link in shown.values()] == [
        403,
        403,
        200,
    ]
    intruder.home = "/g/1/guest"
    intruder.do("sit", player="Eve")
    assert seated(game) == ["Ann"]
    assert [page(ann, "player").status_code, page(second_window, "gm").status_code] == [200, 403]


def test_a_one_time_link_works_again_for_whoever_used_it_and_nobody_else(server, game):
    link = tap("enter", secret=server.player(game, "Ann", "Jo").seat_link())
    tablet, stranger = Visitor(server.origin), Visitor(server.origin)
    tablet.http.get("/enter")
    tries = [one.http.post("/enter", json=link).status_code for one in (tablet, tablet, stranger)]
    assert tries == [200, 200, 403]


def test_an_invitation_survives_a_lost_request_and_a_reload(server, game, browser):
    guest = Person(browser, f"{server.origin}/")
    guest.page.route(
        "**/enter",
        lambda route: route.abort() if route.request.method == "POST" else route.continue_(),
    )
    guest.page.goto(f"{server.origin}/enter#{server.secret_of(game, 'guest')}")
    guest.sees("No connection")
    guest.page.reload()
    guest.page.unroute("**/enter")
    guest.sees("Take a seat")
    assert "#" not in guest.page.url
    guest.context.close()


def test_letting_phones_in_is_remembered_and_shown(tmp_path):
    def reach(*options):
        with Server(tmp_path / "games.db", *options) as server:
            gm = server.visitor(server.terminal("sample vital"), "gm")
            with gm.watching() as laptop:
                laptop.until('"tools"')
            return laptop.text("tools").partition("Invite")[2].strip(), gm.http.get(
                "/healthz", headers={"Host": "laptop"}
            ).status_code

    closed, opened = ("this computer only", 403), ("phones can join", 200)
    assert [reach(), reach("--share"), reach(), reach("--no-share"), reach()] == [
        closed,
        opened,
        opened,
        closed,
        closed,
    ]
