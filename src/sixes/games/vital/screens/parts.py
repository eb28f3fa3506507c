"""The parts of a VitalRPG table."""

from collections.abc import Iterator

from sixes.engine.view import View
from sixes.games.vital import board, offers
from sixes.games.vital.rules.character import HEARTS, VITALS, FullSheet
from sixes.games.vital.rules.distances import FARTHEST
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.turns import has_the_floor, within_reach
from sixes.screens.form import Form
from sixes.screens.parts import Choices, PagePart, Screens, part


def scene(view: View[Game], choices: Choices) -> Iterator[PagePart]:
    game = view.game
    gm, scene, characters = view.seat.is_gm, game.scene, game.characters
    if scene is None:
        yield part("scene", "vital/scene.scene", None, [], [], gm)
        yield part("turn", "vital/scene.turn", "", False, False, [])
        return
    order = board.in_order(game)
    outside = [c.name for c in characters.values() if gm and c.id not in scene.members and c.vp]
    heading = scene.kind, board.heading(scene), scene.phase, scene.current is None, scene.traits
    yield part("scene", "vital/scene.scene", heading, [member.id for member in order], outside, gm)
    for member in order:
        shown = characters[member.id], member.id == scene.current, board.standing_of(game, member)
        yield part(f"m{member.id}", "vital/scene.member", scene.kind, member, *shown, gm)
    name, mine, acted = "", False, False
    if mover := scene.members.get(scene.current or 0):
        name, mine, acted = characters[mover.id].name, view.seat.holds(mover.id), mover.acted
    moves = list(offers.moves(view, choices.focus))
    yield part("turn", "vital/scene.turn", name, mine, acted, moves)


def sheet(view: View[Game], choices: Choices) -> Iterator[PagePart]:
    game, focus = view.game, view.game.characters.get(choices.focus)
    gm, form = view.seat.is_gm, choices.form("sheet")
    if focus is None:
        yield part("sheet", "vital/character.sheet", None, False, False, [], form, gm)
        return
    free = not focus.out_of_action and (gm or has_the_floor(game, focus))
    in_scene = bool(game.scene and focus.id in game.scene.members)
    names = [c.name for c in game.characters.values() if c is not focus]
    yield part("sheet", "vital/character.sheet", focus, free, in_scene, names, form, gm)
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
    others = [(c.name, c.stage) for c in targets]
    shown = focus.id, focus.name, attack, damage, weapons, [c.id for c in foes], others, group
    yield part("targets", "vital/character.targets", *shown)
    for foe in foes:
        yield part(
            f"t{focus.id}-{foe.id}",
            "vital/character.target",
            focus.name,
            attack,
            damage,
            foe,
            cover,
            game.rules,
        )


def tools(game: Game) -> PagePart:
    cast = [(c.name, c.npc, c.stage != "off") for c in game.characters.values() if c.vp]
    return part("tools", "vital/scene.tools", cast, game.scene is None)


def draft(form: Form) -> tuple[dict[str, list[str]], dict[str, str]]:
    """What has been placed so far, and the pools that it gives."""
    placed = {
        key: [on for on in form.all(key) if on in VITALS] for key in ("hearts", "attack", "defense")
    }
    sheet = FullSheet(*map(tuple, placed.values()))  # type: ignore[arg-type]
    traits = [*VITALS, *(key for key in ("attack", "defense") if len(placed[key]) == 2)]
    return placed, {trait: str(sheet.tally(trait, ()).pool) for trait in traits}


def complete(placed: dict[str, list[str]]) -> bool:
    return list(map(len, placed.values())) == [HEARTS, 2, 2]


SCREENS: Screens[Game] = Screens(
    scene,
    sheet,
    tools,
    whose_turn=lambda game: game.scene.current if game.scene else None,
    helpers={
        "VITALS": VITALS,
        "HEARTS": HEARTS,
        "FARTHEST": FARTHEST,
        "plight": board.plight,
        "chance_of_tn": offers.chance_of_roll,
        "chance_of_attack": offers.chance_of_attack,
        "draft": draft,
        "complete": complete,
    },
)
