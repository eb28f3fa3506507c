"""What Discord suggests for an option, as far as this seat could give it. This reads the store."""

from collections.abc import Mapping

from sixes.discord.playing import defaults_to_ones_own
from sixes.discord.seats import Sitting
from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.view import AnyView
from sixes.fields import Field
from sixes.table.suggest import scene_names, suggestions


def suggested(sitting: Sitting, words: str, field: Field, given: Mapping[str, object]) -> list[str]:
    table, view = sitting.table, sitting.view()
    if kind := table.commands.get(words):
        if field.name not in kind.fields() or not (view.seat.is_gm or kind.for_players):
            return []
        if (fitting := _characters(view, kind, field)) is not None:
            return [character.name for character in fitting]
        own = view.seat.characters
        if len(own) == 1 and defaults_to_ones_own(kind):
            given = {"who": view.name_of(own[0]), **given}
    return [*suggestions(view, field, given), *scene_names(table, view.seat.id, field)]


def _characters(view: AnyView, kind: type[Command], field: Field) -> list[Character] | None:
    """None where anyone may be named."""
    everyone = view.game.characters.values()
    if view.seat.is_gm:
        return None
    if field.name == "who" and kind.words() == "seat claim":
        return [one for one in everyone if not (one.npc or view.player_of(one.id))]
    if field.name == "who" and defaults_to_ones_own(kind):
        return [one for one in everyone if view.seat.holds(one.id)]
    if field.name == "targets":
        return [one for one in everyone if not (one.fallen or view.seat.characters == (one.id,))]
    return None
