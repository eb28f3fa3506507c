"""Van Gogh's commands as forms."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sixes.games.vangogh.rules.challenges import HIGHEST_RATING
from sixes.games.vangogh.rules.character import Character
from sixes.screens.figures import with_the_party
from sixes.screens.recipes import (
    SHARED,
    Draft,
    Recipe,
    adding,
    also,
    giving,
    only,
    preset,
    the_party,
)
from sixes.screens.views import Chips, Input, Menu, Option, Text, options, switch

_HIGHEST_RUNG = 6


def _held_advantage(given: Input, draft: Draft) -> Iterable[Input]:
    view = draft.view
    held = (c for c in view.game.characters.values() if view.seat.holds(c.id))
    holders = (c for c in held if isinstance(c, Character) and c.advantage)
    return [
        switch(given.name, f"Spend {c.name}'s {c.advantage} Advantage", c.name) for c in holders
    ]


def _drama(given: Input, draft: Draft) -> Iterable[Input]:
    has_one = any(isinstance(c, Character) and c.drama_points for c in draft.chosen)
    return [given] if has_one else []


def _crew(given: Input, draft: Draft) -> Iterator[Input]:
    """A menu of traits for each who is there."""
    view = draft.view
    for character in view.game.characters.values():
        if character.stage != "off" and not (character.fallen or character.away):
            traits = options(view.system.board.names(view.game, [character], "trait"))
            choices = [Option("", "Stays out"), *traits]
            yield Menu(given.name, character.name, prefix=f"{character.name}=", options=choices)


def _sides(given: Input, draft: Draft) -> Iterator[Input]:
    yield from _crew(given, draft)
    yield Text(given.name, "Sides with dice of their own", hint="Such as: Raiders=4D, Navy=3D")


def _ladder(given: Input, draft: Draft) -> Iterator[Input]:
    for successes in range(_HIGHEST_RUNG, 0, -1):
        yield Text(given.name, f"Outcome at {successes}", prefix=f"{successes}=")


def _anyones_trait(given: Input, draft: Draft) -> Iterable[Input]:
    assert isinstance(given, Chips)
    game = draft.view.game
    traits = draft.view.system.board.names(game, list(game.characters.values()), "trait")
    return [replace(given, options=options(traits))]


def _ratings(given: Input, draft: Draft) -> Iterable[Input]:
    dice = options(f"{rating}D" for rating in range(1, HIGHEST_RATING + 1))
    return [Chips(given.name, "Challenge dice", ["2D"], options=dice)]


_VENTURE = {"spend": _held_advantage, "drama": _drama}
_STAKES = "wager spend drama talent"
_TEAMMATES = only(
    lambda c, draft: all(with_the_party(c) == with_the_party(o) for o in draft.chosen)
)
_SHORTLIST = {"trait": "They choose from", "skills": "They choose from"}

RECIPES = SHARED | {
    "check": Recipe("Roll", f"difficulty {_STAKES} why", fittings=_VENTURE, usual=True),
    "request": Recipe(
        "Ask for a roll",
        "difficulty bonus why hide_difficulty",
        "Ask",
        _SHORTLIST,
        {"who": the_party, "difficulty": preset("2")},
        usual=True,
    ),
    "attack": Recipe(
        "Attack",
        f"weapon {_STAKES}",
        labels={"then_wager": "Wager on the damage"},
        fittings=_VENTURE | {"targets": only(lambda c, draft: not c.fallen)},
        usual=True,
    ),
    "detailed": Recipe(
        "Set one roll up with another",
        f"then_who assist {_STAKES}",
        "Roll",
        {
            "trait": "First",
            "then": "Then",
            "then_difficulty": "Its difficulty",
            "then_who": "Made by someone else",
            "then_wager": "Wager on the second roll",
        },
        _VENTURE
        | {"then": _anyones_trait, "difficulty": preset("1"), "then_difficulty": preset("2")},
        usual=True,
    ),
    "simple": Recipe(
        "Simple challenge",
        "rung difficulty",
        "Set it",
        _SHORTLIST | {"difficulty": "Or one difficulty"},
        {"rung": _ladder, "ask": preset("true")},
        usual=True,
    ),
    "act": Recipe("Act without a roll", verb="Do it", labels={"deed": "What"}, usual=True),
    "advantage give": Recipe(
        "Pass Advantage on", verb="Pass it", fittings={"to": _TEAMMATES}, usual=True
    ),
    "advantage trade": Recipe("Trade Advantage", verb="Trade", labels={"benefit": "For"}),
    "advantage set": Recipe("Set Advantage"),
    "advantage clear": Recipe("Clear Advantage", fittings={"who": the_party}),
    "drama give": Recipe(
        "Give Drama Points", "points", "Give", fittings={"who": the_party}, usual=True
    ),
    "drama set": Recipe("Set Drama Points"),
    "drama reroll": Recipe("Roll again, for a Drama Point", verb="Roll again"),
    "drama heal": Recipe("Ease a wound, for a Drama Point", verb="Spend it"),
    "drama recover": Recipe("Shake off a daze, for a Drama Point", verb="Spend it"),
    "drama detail": Recipe("Add a detail, for a Drama Point", verb="Offer it"),
    "drama passion": Recipe("A Passion stirs", verb="Take its point"),
    "passion": Recipe("Name a Passion", labels={"text": "What stirs it"}),
    "sign": Recipe("Set a Sign", labels={"text": "How it shows"}),
    "talent": Recipe("Give a Talent"),
    "trait": Recipe("Set a trait", "rating sign"),
    "harm": Recipe("Record harm", labels={"result": "What it did"}),
    "heal": Recipe("Heal", "count", fittings={"who": the_party}),
    "condition": Recipe(
        "Condition",
        "bonus on rounds once",
        "Set it",
        {"condition": "Its name", "bonus": "Dice", "on": "Only on"},
        {"on": also("Defense", "Toughness", "damage")},
        usual=True,
    ),
    "possession give": giving("count"),
    "add": adding(),
    "combat start": Recipe("Start a fight", "who", labels={"who": "Also bring on"}, usual=True),
    "encounter start": Recipe(
        "Bring a scene's NPCs on", "name show fight", "Bring them on", {"name": "Scene"}
    ),
    "next": Recipe("Next round"),
    "building": Recipe(
        "Building challenge",
        "goal team wears_down per_die",
        "Begin",
        {"per_die": "Successes a die"},
        {"team": _crew},
        usual=True,
    ),
    "maintenance": Recipe(
        "Maintenance challenge",
        "challenge start max team",
        "Begin",
        {"max": "Maximum"},
        {"team": _crew, "challenge": _ratings, "start": preset("5")},
        usual=True,
    ),
    "opposed": Recipe(
        "Opposed challenge", "goal tug_of_war", "Begin", fittings={"sides": _sides}, usual=True
    ),
    "interval": Recipe("Roll an interval", "challenges spend", fittings={"spend": _held_advantage}),
    "challenge join": Recipe(
        "Work on a challenge", "trait side", "Get to work", {"trait": "With", "side": "For"}
    ),
    "challenge leave": Recipe("Step away from a challenge", "give_up", "Step away"),
    "challenge oppose": Recipe("Choose a side's rival", verb="Oppose them"),
    "challenge bonus": Recipe(
        "Grant bonus dice",
        "count advantage reason",
        "Grant",
        {"advantage": "From the Advantage of"},
    ),
    "challenge set": Recipe(
        "Set a challenge's numbers", "side tally goal rating difficulty", "Set"
    ),
    "challenge hide": Recipe("Hide a challenge", "difficulty"),
    "challenge reveal": Recipe("Reveal a challenge"),
    "challenge eliminate": Recipe("Eliminate a side"),
    "challenge end": Recipe("End a challenge", "outcome", "End it"),
    "cap": Recipe("House rule: Die Cap", verb="Set it"),
}
