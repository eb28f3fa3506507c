"""What the GM's, a player's and the shared screen are made of. A part comes before those in it."""

from collections.abc import Iterator
from typing import Any

from sixes.engine.seat import SCREEN
from sixes.table import offers
from sixes.table.access import knock_code
from sixes.table.log import chapter
from sixes.table.sight import Sight
from sixes.table.view import View
from sixes.vangogh.game import Game as VanGoghGame
from sixes.vital import board
from sixes.vital.game import Game as VitalGame
from sixes.vital.turns import may_cut_in
from sixes.web.parts import Knobs, Part, part
from sixes.web.room import Room

_CHAPTERS = {"gm": 30, "player": 20, "screen": 6}


def parts(role: str, view: View, room: Room, knobs: Knobs) -> Iterator[Part]:
    game, key, gm = view.game, view.system.key, view.seat.is_gm
    characters = game.characters
    mine = [c for c in characters.values() if view.seat.holds(c.id)]
    focus = _focus(view, mine, knobs)
    yield part("asks", "table.asks", view.questions, key, _asked(view), knobs.form("asks"), gm)
    yield part("cast", "table.cast", tuple(characters), role)
    players = {held: seat.name for seat in view.seats.values() for held in seat.characters}
    for character in characters.values():
        chosen = character is focus if view.seat.holds(character.id) else None
        yield part(f"c{character.id}", f"{key}.card", character, players.get(character.id), chosen)
    if isinstance(game, VitalGame):
        yield from _vital(view, game, focus, knobs)
    elif isinstance(game, VanGoghGame):
        yield from _vangogh(view, game, focus, knobs)
    yield from _log(role, view, room, knobs)
    if role == "screen":
        return
    yield part("settings", "table.settings", view.seat.rolls)
    yield part("builder", f"builder.{key}", knobs.form("builder"), gm)
    if gm:
        yield part("rewind", "table.rewind", view.undo, view.redo)
        yield part("invitation", "table.invitation", knobs.links, view.seats, knobs.home)
        knocks = [
            (knock_code(holder), place.seat)
            for holder, place in room.door.passes
            if place.role == "knock"
        ]
        yield part(
            "knocks",
            "table.knocks",
            [(code, view.seats[seat].name) for code, seat in knocks if seat in view.seats],
        )
        yield part(
            "forecast",
            "table.forecast",
            knobs.forecast
            if getattr(game, "scene", None) or getattr(game, "challenges", None)
            else None,
        )
        seated = [seat.name for seat in view.seats.values() if not seat.is_gm]
        yield part("manage", f"{key}.manage", focus, seated, knobs.home)
    else:
        free = [c for c in characters.values() if not c.npc and c.id not in players]
        yield part("welcome", "table.welcome", [(c.name, c.description) for c in free], bool(mine))
        yield part("manage", "table.own", focus, knobs.home)


def _focus(view: View, mine: list[Any], knobs: Knobs) -> Any:
    """The character whose sheet shows. It follows the turn, until someone taps another."""
    scene = getattr(view.game, "scene", None)
    turn = scene and scene.current
    if turn != knobs.turn and any(character.id == turn for character in mine):
        knobs.focus = turn or 0
    knobs.turn = turn
    return next((c for c in mine if c.id == knobs.focus), mine[0] if mine else None)


def _asked(view: View) -> dict[int, tuple[str, int]]:
    """The name of each who is being asked, and the Advantage that they could spend."""
    asked = (view.game.characters.get(question.who) for question in view.questions)
    return {c.id: (c.name, getattr(c, "advantage", 0)) for c in asked if c}


def _vital_scene(view: View, game: VitalGame, focus: Any) -> Iterator[Part]:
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
        place = member.id == scene.current, board.standing_of(game, member)
        yield part(
            f"m{member.id}",
            "vital_scene.member",
            scene.kind,
            member,
            characters[member.id],
            *place,
            gm,
        )
    mover = scene.members.get(scene.current or 0)
    turn = (
        (characters[mover.id].name, view.seat.holds(mover.id), mover.acted)
        if mover
        else ("", False, False)
    )
    yield part("turn", "vital_scene.turn", *turn, list(offers.turn(view, focus.id if focus else 0)))


def _vital(view: View, game: VitalGame, focus: Any, knobs: Knobs) -> Iterator[Part]:
    yield from _vital_scene(view, game, focus)
    if view.seat == SCREEN:
        return
    gm, scene, form = view.seat.is_gm, game.scene, knobs.form("sheet")
    member = scene.members.get(focus.id) if scene and focus else None
    in_turn = not (scene and member) or scene.current == member.id or may_cut_in(member)
    free = bool(focus and focus.vp) and (gm or in_turn)
    others = [c for c in game.characters.values() if c is not focus]
    yield part(
        "sheet", "vital.sheet", focus, free, bool(member), [c.name for c in others], form, gm
    )
    present = game.running().members if member else game.characters
    targets = [c for c in others if free and c.vp and c.id in present]
    grouped = any(focus.group and c.group == focus.group for c in targets)
    yield part("targets", "vital.targets", focus, targets, grouped, form, gm)
    if gm:
        cast = [(c.name, c.npc, c.stage != "off") for c in game.characters.values() if c.vp]
        yield part("tools", "vital_scene.tools", cast, scene is None)


def _vangogh(view: View, game: VanGoghGame, focus: Any, knobs: Knobs) -> Iterator[Part]:
    gm, characters = view.seat.is_gm, game.characters
    yield part("scene", "vangogh_scene.scene", tuple(game.challenges), bool(game.interval), gm)
    names = {c.id: c.name for c in characters.values()}
    own = focus and (focus.id, focus.name, tuple(focus.traits))
    for challenge in game.challenges.values():
        linked = game.challenges.get(getattr(challenge, "wears_down", 0))
        yield part(
            f"x{challenge.id}",
            "vangogh_scene.challenge",
            challenge,
            linked,
            names,
            own,
            gm,
            game=game,
        )
    if view.seat == SCREEN:
        return
    form, others = knobs.form("sheet"), [c for c in characters.values() if c is not focus]
    yield part("sheet", "vangogh.sheet", focus, game.cap, [c.name for c in others], form, gm)
    if focus:
        forms = form, knobs.form("attack"), knobs.form("wager"), knobs.form("detailed")
        yield part("targets", "vangogh.ventures", focus, others, game.cap, *forms, gm, view=view)
    if gm:
        cast = [(c.name, c.npc, tuple(c.traits)) for c in characters.values()]
        upkeep = [c.name for c in game.challenges.values() if c.kind == "Maintenance"]
        yield part("tools", "vangogh_scene.tools", cast, upkeep, game.cap)


def _log(role: str, view: View, room: Room, knobs: Knobs) -> Iterator[Part]:
    sight, before, knobs.log = Sight(view.seat), knobs.log, {}
    shown: list[Part] = []
    for action, entries in reversed(room.actions.items()):
        key = len(entries), view.seat.characters
        if action not in before or before[action][0] != key:
            told = chapter(list(entries), sight)
            before[action] = key, told and part(f"a{action}", "table.chapter", told)
        _, one = knobs.log[action] = before[action]
        if one and len(shown) < _CHAPTERS[role]:
            shown.append(one)
    yield Part(
        "log",
        ids := [one.id for one in shown],
        lambda: "".join(f'<div id="{name}" data-part></div>' for name in ids),
    )
    yield from shown
