"""A player's phone: Play, Sheet and Story."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.view import AnyView
from sixes.screens.choices import in_front, making_one, own_characters, players_choice, unclaimed
from sixes.screens.figures import (
    Figure,
    Running,
    Tally,
    Track,
    copies_in,
    figure_of,
    figures_of,
    track_of,
)
from sixes.screens.game import AnyScreens
from sixes.screens.sheet import sheet_of, stash_of
from sixes.screens.spotlight import Spotlight, for_a_player
from sixes.screens.taps import Choose, Does, opens
from sixes.screens.views import Button, Buttons, Section, Shown, Words
from sixes.web.parts import Listing, Part, part, ready
from sixes.web.sitting import Sitting

_FACES_IN_SIGHT, _FACES_IN_THE_STRIP = 7, 16


class Backdrop(Shown, frozen=True):
    title: str
    heading: str
    picture: str


class Self(Shown, frozen=True):
    figure: Figure


class Strip(Shown, frozen=True):
    figures: Sequence[tuple[Figure, Does]]
    more: int
    track: Track | None
    tallies: Sequence[Tally]


class Stack(Shown, frozen=True):
    content: Sequence[Shown]


def backdrop_of(sitting: Sitting) -> Backdrop:
    bookmark, running = sitting.view.game.bookmark, sitting.running
    return Backdrop(
        bookmark.scene or sitting.view.name, running.heading if running else "", bookmark.backdrop
    )


def story_parts(sitting: Sitting) -> Iterator[Part | Listing]:
    yield Listing("story", [line.id for line in sitting.story])
    yield from (ready(line.id, line) for line in sitting.story)


def parts(sitting: Sitting) -> Iterator[Part | Listing]:
    view, screens, running, page = sitting.view, sitting.screens, sitting.running, sitting.page
    character = in_front(view, running, page)
    yield ready("backdrop", backdrop_of(sitting))
    yield part("self", _self, screens, character)
    yield part("strip", _strip, screens, view.game.characters, running)
    yield ready("spotlight", _spotlight(sitting))
    yield part("choice", players_choice, view, screens, character, page)
    yield from story_parts(sitting)
    yield part("sheet", _sheet, _as_far_as_the_sheet(view), screens, character)


def _self(screens: AnyScreens, character: Character | None) -> Self | None:
    return Self(figure_of([character], screens.gauge, {})) if character else None


def _strip(screens: AnyScreens, cast: Mapping[int, Character], running: Running | None) -> Strip:
    if running and running.places:
        cast = {key: cast[key] for key in running.places}
    tallies = running.tallies if running else ()
    if tallies and not (running and running.places):
        return Strip((), 0, None, tallies)
    if running and running.course:
        return Strip((), 0, track_of(figures_of(cast, screens.gauge, running), running), ())
    kinds, places = copies_in(cast, running), running.places if running else {}
    current = running and running.current
    up = next((at for at, copies in enumerate(kinds) if any(c.id == current for c in copies)), 0)
    first = max(0, up - 2) if len(kinds) > _FACES_IN_SIGHT else 0
    shown = kinds[first : first + _FACES_IN_THE_STRIP]
    figures = (figure_of(copies, screens.gauge, places) for copies in shown)
    return Strip(
        [(f, opens("character", who=f.names)) for f in figures],
        len(kinds) - len(shown),
        None,
        tallies,
    )


def _spotlight(sitting: Sitting) -> Spotlight:
    own, help = own_characters(sitting.view), sitting.screens.help
    if not own:
        return Spotlight(Words([(line,) for line in help.welcome], "aloud"))
    if sitting.kept.recap:
        return Spotlight(Words(sitting.kept.recap))
    return for_a_player(sitting.story, [character.name for character in own], sitting.page, help)


def _as_far_as_the_sheet(view: AnyView) -> AnyView:
    """Without the NPCs and what other players have, which change often and are not on it."""
    game = view.game
    party = {
        key: c
        for key, c in game.characters.items()
        if not c.npc and (view.seat.holds(key) or not view.player_of(key))
    }
    own = [question for question in view.questions if question.options]
    return view._replace(game=replace(game, characters=party), questions=own)


def _sheet(view: AnyView, screens: AnyScreens, character: Character | None) -> Stack:
    own = own_characters(view)
    switching = [Button(c.name, Choose({"playing": c.name}), pressed=c == character) for c in own]
    content: list[Shown] = [Buttons(switching, "segments")] if own[1:] else []
    if character:
        content += [
            *sheet_of(view, screens, character),
            Section("The party's stash", stash_of(view)),
        ]
    title = "Play another character too" if own else "Choose a character"
    others = Section(title, [Buttons(unclaimed(view), "stack"), making_one()], folded=bool(own))
    return Stack([*content, others])
