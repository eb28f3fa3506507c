"""Traits, Advantage, Drama Points and harm on a sheet."""

from collections.abc import Iterator, Mapping, Sequence

from sixes.engine.view import View
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.drama import SHAKEN
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.screens.stakes import HELP
from sixes.screens.taps import do, opens
from sixes.screens.views import Beside, Button, Buttons, Item, Section, Shown, Tag, row
from sixes.text import fold

_HARMS = {"out": "Out of the fight", "wound": "A wound", "dazed": "Dazed", "stunned": "Stunned"}


def harms(who: Sequence[str], marked: bool = False) -> list[Button]:
    results = _HARMS | ({"none": "No harm"} if marked else {})
    return [
        Button(label, do("harm", who=who, result=result), "filled" if marked else "plain")
        for result, label in results.items()
    ]


def sheet(view: View[Game], character: Character) -> Iterator[Shown]:
    passives = [Tag(f"{name} {character.difficulty(name)}") for name in character.passive]
    yield Beside([*passives, Tag(f"Armor +{character.armor}")] if character.armor else passives)
    own = view.seat.holds(character.id)
    if own:
        yield Buttons(list(_spending(character)))
    if view.seat.is_gm:
        yield from _for_the_gm(character)
    for title, traits in ("Attributes", character.attributes), ("Skills", character.skills):
        if traits:
            yield Section(title, _traits(view.game, character, traits, own))
    if talents := [Item(name, f"{e.dice:+}D") for name, e in character.talents.items()]:
        yield Section("Talents", talents)
    if passions := list(_passions(character, own)):
        yield Section("Passions", passions)


def _traits(game: Game, character: Character, traits: Mapping[str, int], own: bool) -> list[Item]:
    items = []
    for trait in traits:
        pool, sign = str(game.pool_of(character.id, trait)), character.signs.get(trait)
        roll = opens("check", who=character.name, trait=trait)
        button = Button(pool, roll, "filled", spoken=f"Roll {trait}, {pool}")
        note = f"✦ {sign}" if sign else HELP.traits.get(trait, "")
        items.append(Item(trait, note, [button if own else Tag(pool)]))
    return items


def _spending(character: Character) -> Iterator[Button]:
    who = character.name
    if character.advantage:
        yield Button("Pass the Advantage on", opens("advantage give", who=who))
    if character.drama_points:
        yield Button("Add a detail", opens("drama detail", who=who), note="for a Drama Point")
        if character.wounds:
            yield Button("Ease a wound", do("drama heal", who=who), note="for a Drama Point")
        if any(fold(condition.name) in SHAKEN for condition in character.conditions):
            yield Button("Shake it off", do("drama recover", who=who), note="for a Drama Point")
    if character.skills:
        yield Button("Set a Sign", opens("sign", who=who), "quiet")


def _for_the_gm(character: Character) -> Iterator[Section]:
    who = character.name
    hurt = character.wounds or character.hits or character.out_of_action
    heal = Button("Heal", do("heal", who=who)) if hurt else None
    yield Section("Harm", [row(*harms([who], bool(character.hits)), heal)])
    grants = row(
        Button("Act or attack…", opens("turn", who=who)),
        Button("Drama Point", do("drama give", who=who), spoken="Give a Drama Point"),
        Button("Advantage…", opens("advantage set", who=who, points=character.advantage)),
        Button("Trade it…", opens("advantage trade", who=who)) if character.advantage else None,
        Button("Trait…", opens("trait", who=who)),
        Button("Talent…", opens("talent", who=who)),
    )
    yield Section("The GM's to give", [grants])


def _passions(character: Character, own: bool) -> Iterator[Shown]:
    who = character.name
    for passion, text in character.passions.items():
        spent = "It has given its point in this scene." if passion in character.stirred else ""
        stir = Button(
            "It stirs",
            do("drama passion", who=who, passion=passion),
            why_not=spent,
            spoken=f"{passion} stirs",
        )
        yield Item(passion, text, [stir] if own else [])
    if own and not character.npc:
        yield row(Button("Name a Passion", opens("passion", who=who)))


def for_several(view: View[Game], who: Sequence[str]) -> Iterator[Button]:
    yield Button("Attack", opens("attack", who=who))
    yield Button("Harm", opens("harm", who=who))
    yield Button("Heal", do("heal", who=who))
    yield Button("Drama Point", do("drama give", who=who))
    yield Button("Simple challenge", opens("simple", who=who))
