"""Making a PC by buying dice, and an NPC from a few numbers."""

from contextlib import suppress

from sixes.engine.view import View
from sixes.games.vangogh.rules.cast import Build
from sixes.games.vangogh.rules.character import (
    ATTRIBUTE_DICE,
    PASSIONS,
    PASSIVES,
    SKILL_POINTS,
    SKILLS,
    skill_points,
)
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.screens.stakes import HELP
from sixes.refusal import Refusal
from sixes.screens.form import Form
from sixes.screens.making import arrival, identity, inputs_of
from sixes.screens.page import Page, Panel
from sixes.screens.taps import do
from sixes.screens.views import Beside, Button, Number, Pane, Section, Shown, Tag, Text, remark, row

_NUMBERS = {"Fighting": 3, "Might": 2, "Defense": 2, "Toughness": 2}


def build(view: View[Game], panel: Panel, page: Page) -> Pane:
    attributes, skills = _bought(page.form(panel.key))
    signs = [Text("signs", f"Sign of {skill}", prefix=f"{skill}=") for skill in skills]
    passions = [
        Text("passions", f"What stirs their {name}", prefix=f"{name}=") for name in PASSIONS
    ]
    content: list[Shown] = [
        *identity(view),
        remark("A skill's die costs 1 point up to its attribute, and 2 above it."),
        *map(_buying, SKILLS),
        Text("skills", "Skills of your own", hint="Such as: Juggling 2, Lore 1"),
        Section(
            "Signs", signs or [remark("Each skill that you buy can have one.")], "how a skill shows"
        ),
        Section("Passive attributes", inputs_of(Build, *map(str.lower, PASSIVES))),
        Section(
            "Gear, Talents and Passions",
            [*inputs_of(Build, "weapon", "damage", "armor", "talents"), *passions],
            folded=True,
        ),
    ]
    budget = [
        _spent(sum(attributes.values()), ATTRIBUTE_DICE, "attribute dice"),
        _spent(skill_points(attributes, skills), SKILL_POINTS, "skill points"),
    ]
    over = any(spent.look == "bad" for spent in budget)
    asks = "That is more than a new character gets. Join all the same?" if over else ""
    join = Button("Join the party", do("build"), "main", asks=asks)
    return Pane("Build a character", content, [Beside(budget), row(join)])


def _buying(attribute: str) -> Section:
    skills = [
        Number("skills", s, hint=HELP.traits[s], prefix=f"{s} ", high=9) for s in SKILLS[attribute]
    ]
    dice = Number(attribute.lower(), attribute, ["2"], HELP.traits[attribute], low=1, high=9)
    return Section(attribute, [dice, *skills])


def _spent(points: int, of: int, what: str) -> Tag:
    return Tag(
        f"{points} of {of} {what}", "plain" if points < of else "good" if points == of else "bad"
    )


def _bought(form: Form) -> tuple[dict[str, int], dict[str, int]]:
    """What is half typed counts for nothing yet."""
    build = Build()
    with suppress(Refusal):
        build = Build.read(form.fill(Build.fields()))
        return build.attributes, build.bought
    return build.attributes, {}


def npc(view: View[Game], panel: Panel, page: Page) -> Pane:
    numbers = [Number(name, name, [str(usual)], required=True) for name, usual in _NUMBERS.items()]
    return arrival(
        view, [*numbers, Text("more", "Other traits", hint="Such as: Notice 3D, Nerve 2")]
    )


def stat_line(form: Form) -> str:
    traits = (f"{name} {form.text(name)}{'' if name in PASSIVES else 'D'}" for name in _NUMBERS)
    return f"{form.text('name')}\n{', '.join([*traits, *form.all('more')])}"
