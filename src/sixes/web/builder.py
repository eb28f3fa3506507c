"""What the character builder shows of a draft."""

from contextlib import suppress

from sixes.refusal import Refusal
from sixes.vangogh.cast import Build
from sixes.vital.character import HEARTS, VITALS, FullSheet
from sixes.web.form import Form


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


def bought(form: Form) -> tuple[dict[str, int], dict[str, int]]:
    """A Van Gogh draft's attributes and skills. What is half typed counts for nothing yet."""
    build = Build()
    with suppress(Refusal):
        build = Build.read(form.fill(Build.fields()))
        return build.attributes, build.bought
    return build.attributes, {}
