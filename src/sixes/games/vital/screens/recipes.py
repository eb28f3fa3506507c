"""VitalRPG's commands as forms."""

from sixes.screens.recipes import (
    SHARED,
    Recipe,
    adding,
    also,
    giving,
    left_out,
    only,
    preset,
    the_party,
)

_TRAIT = {"trait": "Characteristic"}
_SHORTLIST = {"trait": "They choose from"}
_STANDING = only(lambda character, draft: not character.fallen)
_DAMAGE = {"pool": "Damage dice"}

RECIPES = SHARED | {
    "check": Recipe("Roll", "tn modifier why", labels=_TRAIT, usual=True),
    "request": Recipe(
        "Ask for a roll",
        "tn modifier why hide_tn",
        "Ask",
        _SHORTLIST,
        {"who": the_party},
        usual=True,
    ),
    "attack": Recipe("Attack", "weapon", fittings={"targets": _STANDING}, usual=True),
    "oppose": Recipe(
        "Opposed action",
        verb="Roll",
        labels={"trait": "With", "target": "Against", "reaction": "Who resists with"},
        fittings={"target": _STANDING},
        usual=True,
    ),
    "appeal": Recipe(
        "Appeal to the GM",
        "trait detail",
        "Ask the GM",
        {"trait": "Roll this instead", "detail": "Why, or what you hope is so"},
        usual=True,
    ),
    "act": Recipe("Act without a roll", "free", "Do it", {"deed": "What"}, usual=True),
    "possession use": Recipe(
        "Use a possession", "on", "Use it", {"name": "What", "on": "On someone else"}, usual=True
    ),
    "move": Recipe("Move", "where"),
    "wait": Recipe("Wait, and act later", verb="Wait"),
    "interrupt": Recipe("Interrupt"),
    "next": Recipe("End the turn"),
    "defend": Recipe("Roll every defense"),
    "group": Recipe(
        "Group roll",
        "tn counts",
        "Ask",
        _SHORTLIST | {"counts": "The roll that stands"},
        {"who": the_party},
        usual=True,
    ),
    "rolloff": Recipe("Roll off", labels=_SHORTLIST),
    "hazard": Recipe(
        "Hazard",
        "tn",
        "Spring it",
        _DAMAGE | {"tn": "TN to defend"},
        {"pool": preset("1d6")},
        usual=True,
    ),
    "damage": Recipe("Roll damage", labels=_DAMAGE, fittings={"pool": preset("1d6")}),
    "wound": Recipe("Lose hearts", "count lose", labels={"lose": "From"}),
    "heal": Recipe("Heal", "count", fittings={"who": the_party}, usual=True),
    "fate": Recipe(
        "Decide a fate", verb="So be it", fittings={"who": only(lambda c, draft: c.fallen)}
    ),
    "heart": Recipe("Grant a further heart", labels={"trait": "On"}),
    "condition": Recipe(
        "Condition",
        "modifier bonus on rounds once",
        "Set it",
        {"condition": "Its name", "bonus": "Dice", "on": "Only on"},
        {"on": also("attack", "defense", "damage")},
        usual=True,
    ),
    "possession give": giving("count"),
    "add": adding()._replace(
        fittings={"ask": preset("true"), "attack": left_out, "defense": left_out}
    ),
    "combat start": Recipe(
        "Start a combat",
        "who together surprise",
        "Roll initiative",
        {
            "who": "Who fights, if not all on stage",
            "surprise": "A bonus round for",
            "ally": "On the party's side",
        },
        {"together": preset("true")},
        usual=True,
    ),
    "initiative start": Recipe("Take turns, with no fight", "who", "Roll initiative"),
    "encounter start": Recipe(
        "Start a scene's fight", "name show no_fight", "Bring them on", {"name": "Scene"}
    ),
    "auto": Recipe("Have the NPCs play themselves", "tactics all to_end stop", "Play"),
    "initiative set": Recipe("Set initiative"),
    "initiative first": Recipe("Go first in a tie"),
    "scene join": Recipe("Bring into the scene", "ally target", "Join"),
    "scene leave": Recipe("Take out of the scene", verb="Leave"),
    "scene distance": Recipe("Set a distance"),
    "chase start": Recipe(
        "Start a chase",
        "trait distance",
        "Begin the chase",
        {"target": "Who flees", "chasers": "Who follows", "trait": "On"},
        {"chasers": the_party},
        usual=True,
    ),
    "chase roll": Recipe(
        "Next round of the chase", "trait target_trait hold", "Roll", {"trait": "On"}
    ),
    "chase caught": Recipe("End the chase with a catch"),
    "chase settle": Recipe("Settle the chase by a roll off", "trait", "Roll off", {"trait": "On"}),
    "race start": Recipe(
        "Start a race",
        "trait distance tn",
        "Begin the race",
        {"racers": "Who races", "trait": "On"},
        {"racers": the_party, "tn": preset("4")},
        usual=True,
    ),
    "race roll": Recipe("Next round of the race", "tn trait hold", "Roll", {"trait": "On"}),
    "rules ties": Recipe("House rule: ties", verb="Set it", labels={"winner": "A tie goes to the"}),
}
