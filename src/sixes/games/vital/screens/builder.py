"""Making a PC by placing hearts and links, and an NPC from a few numbers."""

from collections.abc import Iterator

from sixes.engine.view import View
from sixes.games.vital.rules.cast import Build
from sixes.games.vital.rules.character import (
    ARMOR,
    HEARTS,
    VITALS,
    Character,
    FullSheet,
    Possession,
)
from sixes.games.vital.rules.game import Game
from sixes.games.vital.screens.wording import HELP
from sixes.screens.form import Form
from sixes.screens.making import arrival, identity, inputs_of
from sixes.screens.page import Page, Panel
from sixes.screens.taps import do
from sixes.screens.views import (
    Beside,
    Button,
    Chips,
    Item,
    Number,
    Option,
    Pane,
    Section,
    Tag,
    Text,
    options,
    remark,
    row,
)

_LINKS = 2
_WANTED = {"hearts": HEARTS, "attack": _LINKS, "defense": _LINKS}
_NUMBERS = {"VCs": 2, "Attack": 3, "Defense": 2, "Health": 2}


def build(view: View[Game], panel: Panel, page: Page) -> Pane:
    form = page.form(panel.key)
    placed = {name: [on for on in form.all(name) if on in VITALS] for name in _WANTED}
    how = (
        "Place three hearts. Each is a life, and a die."
        " Then link two to attack, and two others to defense."
    )
    content = [
        *identity(view),
        Section("Characteristics", [remark(how), *(_placing(trait, placed) for trait in VITALS)]),
        Section("Gear", [*inputs_of(Build, "weapon", "damage", "range", "potions"), _armor()]),
    ]
    missing = next(_missing(placed), "")
    join = Button("Join the party", do("build"), "main", missing, why_not=missing)
    return Pane("Build a character", content, [Beside(_summary(placed, form)), row(join)])


def _armor() -> Chips:
    choices = [Option("none", "None")]
    for kind, modifiers in ARMOR.items():
        effects = ", ".join(f"{trait.title()} {size:+}" for trait, size in modifiers.items())
        choices.append(Option(kind, f"{kind.title()}: {effects}"))
    return Chips("armor", "Armor", ["none"], options=choices)


def _placing(trait: str, placed: dict[str, list[str]]) -> Item:
    name = trait.title()
    hearts = [Option(trait, "♥")] * HEARTS
    chips = [
        Chips("hearts", f"Hearts on {name}", options=hearts, several=True, most=HEARTS, bare=True)
    ]
    for link in "attack", "defense":
        linked = [Option(trait, link.title())]
        chips.append(
            Chips(link, f"Link {name}", options=linked, several=True, most=_LINKS, bare=True)
        )
    dice = 1 + placed["hearts"].count(trait)
    return Item(name, f"{dice}d6 for {HELP.traits[trait]}", chips)


def _missing(placed: dict[str, list[str]]) -> Iterator[str]:
    if len(placed["hearts"]) != HEARTS:
        yield "Place all three hearts first."
    for link in "attack", "defense":
        if len(placed[link]) != _LINKS:
            yield f"Link two characteristics to {link} first."
    for trait in set(placed["attack"]) & set(placed["defense"]):
        yield f"{trait.title()} is linked to both attack and defense. Keep one."


def _summary(placed: dict[str, list[str]], form: Form) -> list[Tag]:
    tags = [Tag(f"{len(placed['hearts'])} of {HEARTS} hearts")]
    armor = Possession(name="armor", modifiers=ARMOR.get(form.text("armor"), {}))
    for link in "attack", "defense":
        if len(placed[link]) == _LINKS:
            pair = (placed[link][0], placed[link][1])
            sheet = FullSheet(tuple(placed["hearts"]), pair, pair)
            pool = Character(name="", sheet=sheet, possessions=(armor,)).pool(link)
            tags.append(Tag(f"{link.title()} {pool}", "good"))
        else:
            tags.append(Tag(f"{link.title()}: link {_LINKS - len(placed[link])} more"))
    return tags


def npc(view: View[Game], panel: Panel, page: Page) -> Pane:
    numbers = [
        Number(name, name, [str(usual)], required=True, low=1) for name, usual in _NUMBERS.items()
    ]
    damage = Text("Damage", "Damage dice", ["1d6"], required=True)
    reach = Chips("reach", "Reach", ["melee"], options=options(["melee", "ranged", "both"]))
    return arrival(view, [*numbers, damage, reach])


def stat_line(form: Form) -> str:
    dice = ", ".join(f"{name} {form.text(name)}d6" for name in ("VCs", "Attack", "Defense"))
    damage = f"Damage {form.text('Damage')} ({form.text('reach')})"
    return f"{form.text('name')}\n{dice}, {damage}, Health {form.text('Health')}"
