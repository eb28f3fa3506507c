"""Who is there, as each screen lists them. Numbered copies are one figure."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.game import C, Own
from sixes.screens.taps import Does
from sixes.screens.views import Face, Hearts, Shown, Tag

_HUES = 12
Turn: TypeAlias = Literal["", "current", "done"]


class Gauge(NamedTuple):
    """How a character is doing, in a game's own terms."""

    hearts: Hearts | None = None
    tags: Sequence[Tag] = ()


class Place(NamedTuple):
    """Where a character is in the running scene."""

    turn: Turn = ""
    note: str = ""
    initiative: int | None = None
    distance: int | None = None


class Bar(NamedTuple):
    label: str
    value: int
    full: int
    """0 for a tally with no top."""


class Tally(Shown, frozen=True):
    """A challenge, and how far each side has come."""

    name: str
    bars: Sequence[Bar]
    does: Does
    secret: bool = False


class Running(NamedTuple):
    heading: str
    places: Mapping[int, Place] = {}
    """By character, in the order of their turns."""
    tallies: Sequence[Tally] = ()
    course: Sequence[str] = ()
    """In a chase or a race, the name of each distance from 0 up."""

    @property
    def current(self) -> int | None:
        return next((who for who, place in self.places.items() if place.turn == "current"), None)


class Figure(NamedTuple):
    name: str
    names: Sequence[str]
    """Of everyone that it stands for."""
    face: Face
    standing: int
    hearts: Hearts | None
    tags: Sequence[Tag]
    place: Place
    side: Literal["party", "ally", "foe", "bystander"]
    off_stage: bool = False

    @property
    def down(self) -> int:
        return len(self.names) - self.standing


class Spot(NamedTuple):
    label: str
    figures: Sequence[Figure]


class Track(Shown, frozen=True):
    """A chase or a race, from the farthest distance to the goal."""

    spots: Sequence[Spot]


@lru_cache(maxsize=4096)
def kind_of(name: str) -> str:
    """A copy's name without its number. Players can tell as much of a masked NPC."""
    return re.sub(" [0-9]+$", "", name)


def face_of(character: Character) -> Face:
    kind = kind_of(character.name)
    initial = next((letter for letter in kind if letter.isalnum()), kind[0])
    return Face(initial.upper(), zlib.crc32(kind.encode()) % _HUES, character.portrait)


def tags_of(character: Character) -> list[Tag]:
    """What a character can be in either game."""
    tags = [Tag(condition.name) for condition in character.conditions]
    if character.stage == "masked" and not character.veiled:
        tags.append(Tag("masked", "secret"))
    if character.npc and character.stance != "foe":
        tags.append(Tag(character.stance))
    return [*tags, Tag("away")] if character.away else tags


def copies_in(characters: Mapping[int, C], running: Running | None) -> list[list[C]]:
    """Those in the scene by their turns, then the party, the rest, and those off stage."""
    places = running.places if running else {}
    others = (c for key, c in characters.items() if key not in places)
    ordered = [
        *(characters[key] for key in places),
        *sorted(others, key=lambda c: (c.stage == "off", c.npc)),
    ]
    kinds: dict[object, list[C]] = {}
    for one in ordered:
        place = places.get(one.id)
        alike = (kind_of(one.name), one.stage, one.stance, place and (place.distance,))
        kinds.setdefault(alike if one.npc else one.id, []).append(one)
    return list(kinds.values())


def figure_of(
    copies: Sequence[Character], gauge: Callable[[Own], Gauge], places: Mapping[int, Place]
) -> Figure:
    first, standing = copies[0], [copy for copy in copies if not copy.fallen]
    own = [places[copy.id] for copy in standing or copies if copy.id in places]
    place = min(own, key=lambda one: ("current", "", "done").index(one.turn), default=Place())
    if len(copies) == 1:
        name, (hearts, tags) = first.name, gauge(first)
        tags = [*tags, *tags_of(first)]
    else:
        name, hearts, place = kind_of(first.name), None, place._replace(note="")
        hurt = sum(1 for copy in standing if (its := gauge(copy).hearts) and its.left < its.of)
        tags = [*([Tag(f"{hurt} hurt", "bad")] if hurt else []), *_held_by_all(standing)]
    side = first.stance if first.npc else "party"
    names = [copy.name for copy in copies]
    off_stage = first.stage == "off"
    return Figure(name, names, face_of(first), len(standing), hearts, tags, place, side, off_stage)


def _held_by_all(copies: Sequence[Character]) -> list[Tag]:
    if not copies:
        return []
    lacking = {c.name for c in copies[0].conditions for copy in copies if c not in copy.conditions}
    return [tag for tag in tags_of(copies[0]) if tag.text not in lacking]


def figures_of(
    characters: Mapping[int, Character], gauge: Callable[[Own], Gauge], running: Running | None
) -> list[Figure]:
    places = running.places if running else {}
    return [figure_of(copies, gauge, places) for copies in copies_in(characters, running)]


def track_of(figures: Sequence[Figure], running: Running | None) -> Track | None:
    if not (running and running.course):
        return None
    spots = [
        Spot(label, [figure for figure in figures if figure.place.distance == distance])
        for distance, label in enumerate(running.course)
    ]
    return Track(spots[::-1])


def alike(characters: Iterable[C]) -> list[list[C]]:
    """Copies between whom there is nothing to choose."""
    groups: dict[bytes, list[C]] = {}
    for one in characters:
        groups.setdefault(
            msgspec.json.encode(replace(one, id=0, name=kind_of(one.name))), []
        ).append(one)
    return list(groups.values())


def with_the_party(character: Character) -> bool:
    return not character.npc or character.stance == "ally"


def opponents(characters: Iterable[C], character: Character) -> list[C]:
    """Those on stage and on their feet who are against this one."""
    side = with_the_party(character)
    others = (c for c in characters if with_the_party(c) != side and c.stance != "bystander")
    return [c for c in others if c.stage != "off" and not (c.fallen or c.away)]
