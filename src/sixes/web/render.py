"""Templates, and dressing a line as HTML. Users' text is escaped on every path."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from sixes.dice import faces_of
from sixes.odds.answer import percent
from sixes.pools import vangogh
from sixes.story import Die, Faces, Line, Part, Toned, Who
from sixes.table import chances, offers
from sixes.table.systems import TITLES
from sixes.table.view import View
from sixes.vangogh import board as vangogh_board
from sixes.vangogh import character as standard
from sixes.vangogh.extended import terms
from sixes.vital import board as vital_board
from sixes.vital.character import HEARTS, VITALS
from sixes.vital.pace import FARTHEST
from sixes.web import builder
from sixes.web.form import Form

_DIE_WORDS = {0: ("", ""), 1: (" kept", ", counts"), 2: (" kept twice", ", counts twice")}
_LONGEST_CHAIN = 8


@lru_cache(maxsize=256)
def _die(die: Die) -> str:
    faces, (style, spoken) = faces_of(die.total), _DIE_WORDS[die.counts]
    drawn = "".join(f'<svg><use href="#d{face}"/></svg>' for face in faces[-_LONGEST_CHAIN:])
    total = f"<b>{die.total}</b>" if len(faces) > _LONGEST_CHAIN else ""
    label = " plus ".join(map(str, faces)) + spoken
    return f'<span class="die{style}" role="img" aria-label="{label}">{drawn}{total}</span>'


def _dressed(part: Part) -> str:
    match part:
        case Who():
            return f'<b class="{"npc" if part.npc else "pc"}">{escape(part.name)}</b>'
        case Toned():
            return f'<span class="{part.tone}">{escape(part.text)}</span>'
        case Faces():
            return " ".join(map(_die, part.dice))
    return str(escape(part))


def dress(line: Line) -> Markup:
    return Markup("".join(map(_dressed, line)))


def _attribute(values: dict[str, object]) -> str:
    return json.dumps({key: value for key, value in values.items() if value is not None})


def _asked(view: View, command: str, who: str, *forms: Form) -> dict[str, object]:
    """The values that a button would send, for working out its chance."""
    fields = view.system.commands[command].fields()
    return {key: value for form in forms for key, value in form.fill(fields).items()} | {"who": who}


def _labelled(character: Any) -> tuple[str, str]:
    name, stage = character if isinstance(character, tuple) else (character.name, character.stage)
    return name, name + " (off stage)" * (stage == "off")


def _slots(prefix: str, ids: Iterable[object]) -> Markup:
    """Places for parts. The ids are the program's own, and a long list is drawn often."""
    return Markup("".join(f'<div id="{prefix}{key}" data-part></div>' for key in ids))


def _qr(link: str) -> Markup:
    return Markup(
        segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True, title="QR code")
    )


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {
    "dress": dress,
    "labelled": _labelled,
    "values": _attribute,
    "qr": _qr,
    "percent": percent,
}
_templates.globals |= {
    "VITALS": VITALS,
    "HEARTS": HEARTS,
    "FARTHEST": FARTHEST,
    "TITLES": TITLES,
    "VanGoghPool": vangogh.Pool,
    "asked": _asked,
    "builder": builder,
    "chances": chances,
    "offers": offers,
    "standard": standard,
    "plight": vital_board.plight,
    "gauge": vangogh_board.gauge,
    "rivalry": vangogh_board.rivalry,
    "slots": _slots,
    "terms": terms,
}


@cache
def macros(name: str) -> Callable[..., Markup]:
    """`vital.card` is the macro `card` of `parts/vital.html`."""
    template, _, macro = name.partition(".")
    found: Callable[..., Markup] = getattr(
        _templates.get_template(f"parts/{template}.html").module, macro
    )
    return found


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{name}.html").render(values), status)
