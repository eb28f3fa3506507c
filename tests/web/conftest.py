from types import SimpleNamespace

import pytest

from browsing import LAPTOP, Person, chromium, join
from serving import Server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "games.db", "--share", seed=1) as server:
        yield server


@pytest.fixture
def gather(server, browser):
    """A sample game, with its GM at a laptop, two players on phones, and a terminal."""
    people = []

    def gather(system, *characters, port=None):
        terminal = server.terminal(f"sample {system}", seed=1)
        gm = Person(browser, f"{server.origin}/enter#{server.secret_of(terminal, 'gm')}", LAPTOP)
        invitation = f"{server.origin}/enter#{server.secret_of(terminal, 'guest')}"
        invitation = invitation.replace(f":{server.port}", f":{port or server.port}")
        ann, bo = (
            join(browser, invitation, *seat) for seat in zip(["Ann", "Bo"], characters, strict=True)
        )
        people.extend([gm, ann, bo])
        return SimpleNamespace(terminal=terminal, gm=gm, ann=ann, bo=bo, invitation=invitation)

    yield gather
    for context in browser.contexts:
        context.close()
    assert [person.errors for person in people] == [[]] * len(people)


@pytest.fixture
def chapel(gather):
    return gather("vital", "Jo", "Reis")


@pytest.fixture
def barge(gather):
    return gather("vangogh", "Ysolde", "Bram")
