"""What could go in a command's field, from what one seat may see."""

from collections.abc import Mapping
from contextlib import suppress

from sixes.engine.encounters import prepared
from sixes.engine.seat import GM
from sixes.engine.view import AnyView
from sixes.fields import Field
from sixes.refusal import Refusal
from sixes.table.table import Table


def scene_names(table: Table, seat: int, field: Field) -> list[str]:
    """These come from the adventure, so only the GM gets any."""
    if seat != GM.id or field.about.holds not in ("scene", "encounter"):
        return []
    scenes = table.book().scenes(table.state.game)
    return [scene.name for scene in scenes if scene.npcs or field.about.holds == "scene"]


def suggestions(view: AnyView, field: Field, given: Mapping[str, object]) -> list[str]:
    """`given` holds the fields that are filled in already."""
    characters = [c for c in view.game.characters.values() if not c.veiled]
    with suppress(Refusal):
        if isinstance(who := given.get("who"), str) and field.about.holds != "passive":
            characters = [c for c in characters if c.id == view.character(who).id]
    names: list[str] = list(field.choices)
    if field.about.holds in ("character", "side"):
        everyone = list(view.game.characters.values())
        if field.name == "who":
            everyone.sort(key=lambda character: not view.seat.holds(character.id))
        groups = [c.group for c in everyone if c.group not in ("", c.name)]
        names += [*(c.name for c in everyone), *(f"{group}s" for group in groups), "party"]
    if field.about.holds == "encounter":
        names += prepared(view.game)
    if field.about.holds == "choice":
        names += [option.choice for question in view.questions for option in question.options]
    names[:0] = view.system.board.names(view.game, characters, field.about.holds)
    return list(dict.fromkeys(names))
