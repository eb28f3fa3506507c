"""How a command reads as a form. Its fields come from its declaration, and this orders them."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.view import AnyView
from sixes.screens.views import Chips, Input, Option, options


class Draft(NamedTuple):
    """A form as far as it has been filled in."""

    view: AnyView
    chosen: list[Character]
    """Whom its `who` names."""


Fitting: TypeAlias = Callable[[Input, Draft], Iterable[Input]]
"""Changes the input that a field would have."""


class Recipe(NamedTuple):
    title: str
    first: str = ""
    """The fields in sight, beside those that are required. The rest are folded away."""
    verb: str = ""
    labels: Mapping[str, str] = {}
    fittings: Mapping[str, Fitting] = {}
    usual: bool = False
    """Whether it is listed before anything is typed."""
    asks: str = ""


def preset(*values: str) -> Fitting:
    return lambda given, draft: [replace(given, default=values)]


def the_party(given: Input, draft: Draft) -> Iterable[Input]:
    party = (c for c in draft.view.game.characters.values() if c.in_party and not c.fallen)
    return [replace(given, default=[character.name for character in party])]


def also(*values: str) -> Fitting:
    def fit(given: Input, draft: Draft) -> Iterable[Input]:
        assert isinstance(given, Chips)
        more = (Option(value, value.capitalize()) for value in values)
        return [replace(given, options=[*given.options, *more])]

    return fit


def only(fits: Callable[[Character, Draft], bool]) -> Fitting:
    def fit(given: Input, draft: Draft) -> Iterable[Input]:
        assert isinstance(given, Chips)
        unfit = {c.name for c in draft.view.game.characters.values() if not fits(c, draft)}
        return [replace(given, options=[o for o in given.options if o.value not in unfit])]

    return fit


def left_out(given: Input, draft: Draft) -> Iterable[Input]:
    return []


def _players(given: Input, draft: Draft) -> Iterable[Input]:
    players = options(seat.name for seat in draft.view.seats.values() if not seat.is_gm)
    if given.required:
        return [Chips(given.name, given.label, required=True, options=players)]
    now = [draft.view.player_of(character.id) for character in draft.chosen]
    return [Chips(given.name, given.label, now, options=[Option("", "The GM"), *players])]


def _as_it_is(read: Callable[[Character], str]) -> Fitting:
    return lambda given, draft: [replace(given, default=list(map(read, draft.chosen[:1])))]


NPCS = only(lambda character, draft: character.npc)
_PCS = only(lambda character, draft: not character.npc)
_STASH = also("stash")

SHARED = {
    "adventure go": Recipe("Go to a scene", "scene keep", "Go there", fittings={"new": left_out}),
    "cancel": Recipe("Call off what is asked", "who", "Call it off", {"who": "Of whom"}),
    "remove": Recipe("Remove from the game", verb="Remove"),
    "rename": Recipe("Rename", fittings={"name": _as_it_is(lambda c: c.name)}),
    "describe": Recipe("Describe", fittings={"description": _as_it_is(lambda c: c.description)}),
    "note": Recipe("Add a secret note", "text clear", labels={"text": "For your eyes alone"}),
    "revise": Recipe("Revise a sheet", verb="Revise", labels={"sheet": "The new figures"}),
    "stage": Recipe("Show, mask or hide NPCs", "show", "Do it", fittings={"who": NPCS}),
    "stance": Recipe("Change NPCs' side", verb="Do it", fittings={"who": NPCS}),
    "away": Recipe("Away, or back", "back", "Do it", fittings={"who": _PCS}),
    "possession pass": Recipe(
        "Hand something over",
        "count",
        "Hand it over",
        {"who": "From"},
        {"who": _STASH, "to": _STASH},
    ),
    "possession drop": Recipe(
        "Spend or drop something", "count", "Part with it", fittings={"who": _STASH}
    ),
    "encounter prepare": Recipe(
        "Prepare an encounter",
        verb="Prepare",
        fittings={"who": only(lambda character, draft: character.stage == "off")},
    ),
    "scene end": Recipe("End the scene", "clear"),
    "evening end": Recipe("End the evening", "text", labels={"text": "Where things stand"}),
    "seat add": Recipe("Seat a player"),
    "seat claim": Recipe(
        "Take or hand over a character",
        "player",
        "Do it",
        {"player": "Played by"},
        {"who": _PCS, "player": _players},
    ),
    "seat remove": Recipe(
        "Remove a player",
        fittings={"player": _players},
        asks="Remove this player from the table? That cannot be undone.",
    ),
}


def giving(first: str) -> Recipe:
    return Recipe("Add a possession", first, "Add it", {"name": "What"}, {"who": _STASH})


def adding(first: str = "") -> Recipe:
    return Recipe(
        "Paste a character",
        f"count stage {first}",
        "Add",
        {"sheet": "A stat line, a sheet, or a published page", "count": "Copies"},
        usual=True,
    )
