"""Numbers for prompts. A gap in them would give a secret away, so each audience has a series."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sixes.engine.game import Event, Prompt
from sixes.engine.play import AnyPlay
from sixes.table.sight import PUBLIC

_SERIES_LENGTH = 10**9
_OPEN, _THE_GMS, _FIRST_PCS = range(3)


def series_of(number: int) -> int:
    return number // _SERIES_LENGTH


def numbered_events(play: AnyPlay, last: Mapping[int, int]) -> Iterator[Event]:
    """A play's events, with a number for each new prompt. `last` is each series' last."""
    last = dict(last)
    for event in play.events:
        if isinstance(event, Prompt) and not event.number:
            series = _series_for(event, play)
            last[series] = last.get(series, series * _SERIES_LENGTH) + 1
            yield replace(event, number=last[series])
        else:
            yield event


def _series_for(prompt: Prompt, play: AnyPlay) -> int:
    if PUBLIC.asked(play.game, prompt):
        return _OPEN
    character = play.game.characters.get(prompt.who)
    if character is None or character.npc:
        return _THE_GMS
    party = [other.id for other in play.game.characters.values() if not other.npc]
    return _FIRST_PCS + party.index(character.id)
