"""The parts of a Van Gogh table."""

from collections.abc import Iterator
from contextlib import suppress

from sixes.engine.view import View
from sixes.games.vangogh import board, offers
from sixes.games.vangogh.rules import character
from sixes.games.vangogh.rules.cast import Build
from sixes.games.vangogh.rules.extended import terms
from sixes.games.vangogh.rules.game import Game
from sixes.refusal import Refusal
from sixes.screens.form import Form
from sixes.screens.parts import Choices, PagePart, Screens, part


def scene(view: View[Game], choices: Choices) -> Iterator[PagePart]:
    game, focus = view.game, view.game.characters.get(choices.focus)
    gm, names = view.seat.is_gm, {c.id: c.name for c in game.characters.values()}
    yield part("scene", "vangogh/scene.scene", tuple(game.challenges), bool(game.interval), gm)
    own = focus and (focus.id, focus.name, tuple(focus.traits))
    for key, challenge in game.challenges.items():
        shown = challenge, game.linked_with(challenge)[0], names, own
        yield part(f"x{key}", "vangogh/scene.challenge", *shown, gm, game=game)


def sheet(view: View[Game], choices: Choices) -> Iterator[PagePart]:
    game, focus = view.game, view.game.characters.get(choices.focus)
    gm, others = view.seat.is_gm, [c for c in game.characters.values() if c is not focus]
    forms = list(map(choices.form, ("sheet", "attack", "wager", "detailed")))
    yield part(
        "sheet",
        "vangogh/character.sheet",
        focus,
        game.cap,
        [c.name for c in others],
        forms[0],
        gm,
        game=game,
    )
    if focus:
        yield part(
            "targets", "vangogh/character.ventures", focus, others, game.cap, *forms, gm, view=view
        )


def tools(game: Game) -> PagePart:
    cast = [(c.name, c.npc, tuple(c.traits)) for c in game.characters.values()]
    upkeep = [c.name for c in game.challenges.values() if c.kind == "Maintenance"]
    return part("tools", "vangogh/scene.tools", cast, upkeep, game.cap)


def bought(form: Form) -> tuple[dict[str, int], dict[str, int]]:
    """A Van Gogh draft's attributes and skills. What is half typed counts for nothing yet."""
    build = Build()
    with suppress(Refusal):
        build = Build.read(form.fill(Build.fields()))
        return build.attributes, build.bought
    return build.attributes, {}


def _asked(view: View[Game], command: str, who: str, *forms: Form) -> dict[str, object]:
    """The values that a button would send, for working out its chance."""
    fields = view.system.commands[command].fields()
    return {key: value for form in forms for key, value in form.fill(fields).items()} | {"who": who}


SCREENS: Screens[Game] = Screens(
    scene,
    sheet,
    tools,
    whose_turn=lambda game: None,
    helpers={
        "standard": character,
        "asked": _asked,
        "bought": bought,
        "chance_of_difficulty": offers.chance_of_roll,
        "steps_of": offers.steps_of,
        "wager_offers": offers.wagers,
        "gauge": board.gauge,
        "rivalry": board.rivalry,
        "terms": terms,
    },
)
