"""Templates, and dressing a line as HTML. Users' text is escaped on every path."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from sixes.dice import faces_of
from sixes.engine.character import Character
from sixes.games import GAMES, TITLES
from sixes.odds.answer import percent
from sixes.story import Die, Faces, Line, Part, Toned, Who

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


def _labelled(character: Character | tuple[str, str]) -> tuple[str, str]:
    name, stage = character if isinstance(character, tuple) else (character.name, character.stage)
    return name, f"{name} (off stage)" if stage == "off" else name


def _slots(prefix: str, ids: Iterable[object]) -> Markup:
    """Places for parts. The ids are the program's own, and a long list is drawn often."""
    return Markup("".join(f'<div id="{prefix}{key}" data-part></div>' for key in ids))


def _qr(link: str) -> Markup:
    return Markup(
        segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True, title="QR code")
    )


_templates = Environment(
    loader=ChoiceLoader(
        [
            PackageLoader(__package__),
            PrefixLoader(
                {key: PackageLoader(game.package, "screens") for key, game in GAMES.items()}
            ),
        ]
    ),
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


@cache
def macros(name: str) -> Callable[..., Markup]:
    """`table.log` is the macro `log` of `parts/table.html`. A game's own begin with its key."""
    template, _, macro = name.partition(".")
    path = f"{template}.html" if "/" in template else f"parts/{template}.html"
    found: Callable[..., Markup] = getattr(_templates.get_template(path).module, macro)
    return found


_templates.globals |= {"TITLES": TITLES, "slots": _slots, "macros": macros}
for _game in GAMES.values():
    _templates.globals |= _game.screens.helpers


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{name}.html").render(values), status)
