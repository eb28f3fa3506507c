"""The parts of a Van Gogh table."""

from collections.abc import Iterator

from sixes.table.view import View
from sixes.vangogh.character import Character
from sixes.vangogh.game import Game
from sixes.web.parts import Knobs, Part, part


def scene(view: View, game: Game, focus: Character | None) -> Iterator[Part]:
    gm, names = view.seat.is_gm, {c.id: c.name for c in game.characters.values()}
    yield part("scene", "vangogh_scene.scene", tuple(game.challenges), bool(game.interval), gm)
    own = focus and (focus.id, focus.name, tuple(focus.traits))
    for key, challenge in game.challenges.items():
        shown = challenge, game.challenges.get(getattr(challenge, "wears_down", 0)), names, own
        yield part(f"x{key}", "vangogh_scene.challenge", *shown, gm, game=game)


def sheet(view: View, game: Game, focus: Character | None, knobs: Knobs) -> Iterator[Part]:
    gm, others = view.seat.is_gm, [c for c in game.characters.values() if c is not focus]
    forms = list(map(knobs.form, ("sheet", "attack", "wager", "detailed")))
    yield part("sheet", "vangogh.sheet", focus, game.cap, [c.name for c in others], forms[0], gm)
    if focus:
        yield part("targets", "vangogh.ventures", focus, others, game.cap, *forms, gm, view=view)


def tools(game: Game) -> Part:
    cast = [(c.name, c.npc, tuple(c.traits)) for c in game.characters.values()]
    upkeep = [c.name for c in game.challenges.values() if c.kind == "Maintenance"]
    return part("tools", "vangogh_scene.tools", cast, upkeep, game.cap)
