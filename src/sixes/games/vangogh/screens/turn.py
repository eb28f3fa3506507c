"""What a character can do now: attack in a fight, work on a challenge, or roll a trait."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from sixes.engine.view import View
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.odds.preview import preview
from sixes.games.vangogh.odds.successes import Step
from sixes.games.vangogh.offers import steps_of
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.detailed import Attack
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.reroll import Reroll
from sixes.games.vangogh.screens.stakes import HELP, extras, first_throw, wagers
from sixes.odds.answer import NEVER, rounded
from sixes.refusal import Refusal
from sixes.screens.figures import opponents
from sixes.screens.form import Form
from sixes.screens.offering import more, pool_tags, targets
from sixes.screens.page import Page
from sixes.screens.taps import do, opens
from sixes.screens.views import Beside, Button, Buttons, Chips, Choice, Input, Shown, options, row
from sixes.story import Line

_TILES, _MOST_JOINS = 6, 2


def choice(view: View[Game], character: Character, page: Page) -> Choice:
    game, foes = view.game, opponents(view.game.characters.values(), character)
    if character.out_of_action:
        return Choice("fallen", (character.who, " is out of the fight"), [row(more(character))])
    again = _reroll(view, character)
    if game.fight and foes:
        if character.id not in game.fight.acted:
            return attacking(view, character, foes, page)
        attack = Button("Attack again…", opens("attack", who=character.name))
        return Choice("acted", (character.who, " has acted"), [row(again, attack, more(character))])
    if game.challenges:
        return _at_work(game, character, again)
    attack = Button("Attack…", opens("attack", who=character.name))
    wager = Button("Wager…", opens("check", who=character.name))
    return Choice(
        "free",
        (),
        [_traits(game, character), row(again, attack if foes else wager, more(character))],
    )


def _traits(game: Game, character: Character) -> Buttons:
    best = sorted(character.traits, key=lambda trait: -character.dice(trait))[:_TILES]
    tiles = [
        Button(
            trait,
            do("check", who=character.name, trait=trait),
            "filled",
            HELP.traits.get(trait, ""),
            str(game.pool_of(character.id, trait)),
        )
        for trait in best
    ]
    return Buttons(tiles, "pairs")


def _reroll(view: View[Game], character: Character) -> Button | None:
    last = view.game.last_rolls.get(character.id)
    if not (character.drama_points and last) or last.throw.roll.success:
        return None
    chance = None
    with suppress(Refusal):
        chance = preview(view, Reroll(who=character.name)).figures.get("chance")
    again = do("drama reroll", who=character.name)
    return Button(
        "Roll again",
        again,
        "plain",
        f"{last.throw.trait}, for a Drama Point",
        "" if chance is None else rounded(chance),
    )


def _at_work(game: Game, character: Character, again: Button | None) -> Choice:
    working = [c for c in game.challenges.values() if character.id in c.at_work()]
    others = [
        Button(
            f"Work on {challenge.name}",
            opens("challenge join", who=character.name, challenge=challenge.name),
            "plain" if working else "filled",
        )
        for challenge in game.challenges.values()
        if challenge not in working
    ]
    title: Line = ("Lend a hand?",)
    step_away = None
    if working:
        trait = working[0].workers[character.id].trait
        title = (character.who, f" works on {working[0].name}, with {trait}")
        step_away = Button("Step away", do("challenge leave", who=[character.name]))
    return Choice("work", title, [row(again, *others[:_MOST_JOINS], step_away, more(character))])


def attacking(view: View[Game], character: Character, foes: list[Character], page: Page) -> Choice:
    assert view.game.fight
    key = f"attack of {character.name} in round {view.game.fight.round}"
    inputs: list[Input] = [*_arms(character), *extras(character, Attack.fields())]
    values = Form(page.values(key, inputs)).fill(Attack.fields()) | {"who": character.name}
    content: list[Shown] = []
    # Someone with no skill to fight with is left the rest.
    with suppress(Refusal):
        made = first_throw(view, Attack.read(values | {"targets": foes[0].name}))
        ladder = wagers([""] * (2 * made.roll.pool.rolled + 1))
        wager = Form(page.values(key, [ladder])).number("wager") or 0
        tags = pool_tags(f"{made.trait} {made.roll.pool}", made.sources, "D")
        aim = partial(_aim, view, values, wager)
        content = [
            Beside([*tags, *inputs]),
            Beside([ladder]),
            targets(character, foes, aim, page, key),
        ]
    others = row(
        Button("Roll…", opens("check", who=character.name)),
        Button("Act…", opens("act", who=character.name)),
        more(character),
    )
    named = view.seat.is_gm or view.seat.characters[1:]
    title: Line = (character.who, " can act") if named else ("You can act",)
    return Choice(key, title, [*content, others], wanted=True)


def _arms(character: Character) -> list[Chips]:
    weapons = [held.name for held in character.possessions if held.damage]
    if weapons[1:]:
        return [Chips("weapon", "Weapon", weapons[:1], options=options(weapons), bare=True)]
    skills: list[str] = [skill for skill in ("Fighting", "Shooting") if skill in character.traits]
    if weapons or skills == ["Fighting"]:
        return []
    skills = skills or list(character.attributes or character.traits)
    return [Chips("skill", "Skill", skills[:1], options=options(skills), bare=True)]


def _aim(
    view: View[Game], values: dict[str, object], wager: int, foe: Character, button: Button
) -> Button:
    if not (steps := steps_of(view, "attack", values | {"targets": foe.name})):
        return button
    step = steps[wager] if wager < len(steps) else Step(wager, NEVER, NEVER, NEVER)
    best = successes.best(steps).wager
    star = "★ best Wager for damage" if best == wager else f"best Wager for damage: {best}"
    note = f"{rounded(step.chance)} to hit · {star}"
    return replace(button, note=note, chance=f"{rounded(step.then or NEVER)} to hurt")
