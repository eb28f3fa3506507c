"""The parts of a VitalRPG table."""

from collections.abc import Iterator

from sixes.table import offers
from sixes.table.view import View
from sixes.vital import board
from sixes.vital.character import Character
from sixes.vital.game import Game
from sixes.vital.turns import has_the_floor, within_reach
from sixes.web.parts import Knobs, Part, part


def scene(view: View, game: Game, focus: Character | None) -> Iterator[Part]:
    gm, scene, characters = view.seat.is_gm, game.scene, game.characters
    if scene is None:
        yield part("scene", "vital_scene.scene", None, [], [], gm)
        yield part("turn", "vital_scene.turn", "", False, False, [])
        return
    order = board.in_order(game)
    outside = [c.name for c in characters.values() if gm and c.id not in scene.members and c.vp]
    heading = scene.kind, board.heading(scene), scene.phase, scene.current is None, scene.traits
    yield part("scene", "vital_scene.scene", heading, [member.id for member in order], outside, gm)
    for member in order:
        shown = characters[member.id], member.id == scene.current, board.standing_of(game, member)
        yield part(f"m{member.id}", "vital_scene.member", scene.kind, member, *shown, gm)
    name, mine, acted = "", False, False
    if mover := scene.members.get(scene.current or 0):
        name, mine, acted = characters[mover.id].name, view.seat.holds(mover.id), mover.acted
    moves = list(offers.turn(view, focus.id if focus else 0))
    yield part("turn", "vital_scene.turn", name, mine, acted, moves)


def sheet(view: View, game: Game, focus: Character | None, knobs: Knobs) -> Iterator[Part]:
    gm, form = view.seat.is_gm, knobs.form("sheet")
    if focus is None:
        yield part("sheet", "vital.sheet", None, False, False, [], form, gm)
        return
    free = not focus.out_of_action and (gm or has_the_floor(game, focus))
    in_scene = bool(game.scene and focus.id in game.scene.members)
    names = [c.name for c in game.characters.values() if c is not focus]
    yield part("sheet", "vital.sheet", focus, free, in_scene, names, form, gm)
    targets = within_reach(game, focus) if free else []
    foes = [c for c in targets if c.npc != focus.npc and c.stage != "off"]
    weapons = focus.weapons()
    chosen = (w for w in weapons if w.possession and w.possession.name == form.text("weapon"))
    damage = next(chosen, weapons[0]).damage
    modifier, cover = (
        form.number(key) or 0 if gm else 0 for key in ("modifier", "defense_modifier")
    )
    attack = focus.pool("attack").plus(modifier)
    group = gm and any(c.group == focus.group for c in targets) and focus.group
    choices = [(c.name, c.stage) for c in targets]
    shown = focus.id, focus.name, attack, damage, weapons, [c.id for c in foes], choices, group
    yield part("targets", "vital.targets", *shown)
    for foe in foes:
        yield part(f"t{focus.id}-{foe.id}", "vital.target", focus.name, attack, damage, foe, cover)


def tools(game: Game) -> Part:
    cast = [(c.name, c.npc, c.stage != "off") for c in game.characters.values() if c.vp]
    return part("tools", "vital_scene.tools", cast, game.scene is None)
