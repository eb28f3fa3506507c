"""The shared screen: the scene, the party, the foes, and what just happened."""

from collections.abc import Iterator, Mapping, Sequence

from sixes.engine.character import Character
from sixes.screens.figures import Figure, Running, Tally, Track, figures_of, track_of
from sixes.screens.game import AnyScreens
from sixes.screens.spotlight import Spotlight, for_the_room
from sixes.screens.views import Address, Shown, Words
from sixes.story import Line, each
from sixes.web.parts import Part, part, ready
from sixes.web.phone import backdrop_of
from sixes.web.sitting import Sitting


class Company(Shown, frozen=True):
    party: Sequence[Figure]
    others: Sequence[Figure]
    track: Track | None
    tallies: Sequence[Tally]


def parts(sitting: Sitting) -> Iterator[Part]:
    yield ready("backdrop", backdrop_of(sitting))
    yield ready("waiting", Words([line]) if (line := _waiting_for(sitting)) else None)
    yield part("company", _company, sitting.screens, sitting.view.game.characters, sitting.running)
    yield ready("spotlight", _spotlight(sitting))


def _waiting_for(sitting: Sitting) -> Line:
    game, running = sitting.view.game, sitting.running
    asked = dict.fromkeys(
        game.who(q.who) for q in sitting.view.questions if q.who in game.characters
    )
    if party := [who for who in asked if not who.npc]:
        return ("Waiting for ", *each(party))
    current = running and running.current
    return (game.who(current), "'s turn") if current else ()


def _company(
    screens: AnyScreens, cast: Mapping[int, Character], running: Running | None
) -> Company:
    figures = figures_of(cast, screens.gauge, running)
    # The party keeps its places, whatever the order of turns.
    seating = {character.name: at for at, character in enumerate(cast.values())}
    party = sorted((f for f in figures if f.side == "party"), key=lambda f: seating[f.name])
    others = [figure for figure in figures if figure.side != "party"]
    return Company(party, others, track_of(figures, running), running.tallies if running else ())


def _spotlight(sitting: Sitting) -> Spotlight:
    links, live = sitting.kept.links, sitting.visitor.live
    if links.invitation and live.shows_its_code:
        return Spotlight(Address("Scan to join", links.to(links.invitation), as_code=True))
    return (
        Spotlight(Words(sitting.kept.recap)) if sitting.kept.recap else for_the_room(sitting.story)
    )
