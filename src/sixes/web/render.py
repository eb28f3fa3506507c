"""Templates, and dressing a line as HTML. Users' text is escaped on every path."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache

import msgspec
import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from sixes.dice import faces_of
from sixes.odds.answer import percent
from sixes.screens.taps import Does
from sixes.story import Die, Faces, Line, Part, Toned, Who

_DIE_WORDS = {0: ("", ""), 1: (" kept", ", counts"), 2: (" kept twice", ", counts twice")}
_LONGEST_CHAIN = 4
_LARGEST_KEPT = 4096
_ENCODER = msgspec.msgpack.Encoder(enc_hook=repr)
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT_WORDS = re.compile(
    rf"{_RIGHT_TO_LEFT}++(?:[\W0-9]{{1,9}}?{_RIGHT_TO_LEFT}++)*+[?!]*"
)
_IN_AN_ATTRIBUTE = str.maketrans({"&": "&amp;", "'": "&#39;", "<": "&lt;"})


def text(words: str) -> Markup:
    """Words that run from right to left are set apart, so that they turn nothing else round."""
    safe = escape(words)
    return (
        safe
        if words.isascii()
        else Markup(_RIGHT_TO_LEFT_WORDS.sub(r"<bdi>\g<0></bdi>", str(safe)))
    )


@lru_cache(maxsize=256)
def die(one: Die) -> Markup:
    faces, (style, spoken) = faces_of(one.total), _DIE_WORDS[one.counts]
    drawn = "<b>+</b>".join(f'<i class="f{face}"></i>' for face in faces[-_LONGEST_CHAIN:])
    total = f"<b>{one.total}</b>" if len(faces) > _LONGEST_CHAIN else ""
    label = " plus ".join(map(str, faces)) + spoken
    return Markup(f'<span class="die{style}" role="img" aria-label="{label}">{drawn}{total}</span>')


def _dressed(part: Part) -> str:
    match part:
        case Who():
            return f"<b>{text(part.name)}</b>"
        case Toned():
            return f'<span class="{part.tone}">{text(part.text)}</span>'
        case Faces():
            return " ".join(map(die, part.dice))
    return text(str(part))


def dress(line: Line) -> Markup:
    return Markup("".join(map(_dressed, line)))


def _does(does: Does) -> Markup:
    return Markup(f"data-does='{msgspec.json.encode(does).decode().translate(_IN_AN_ATTRIBUTE)}'")


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, title="QR code"))


def draw(shown: object) -> Markup:
    """Lay a view out with the macro of its name."""
    if shown is None:
        return Markup()
    likeness = _Likeness(type(shown), _ENCODER.encode(shown), shown)
    return _lay_out(likeness) if len(likeness.data) > _LARGEST_KEPT else _lay_out_once(likeness)


@dataclass(slots=True, unsafe_hash=True)
class _Likeness:
    """Views hold lists, which cannot be hashed, so they are told apart by their bytes."""

    kind: type
    data: bytes
    shown: object = field(compare=False)


def _lay_out(likeness: _Likeness) -> Markup:
    return _macros()[likeness.kind.__name__](likeness.shown)


# Most of a part that has changed is as it was: its buttons, its faces, the sections of a sheet.
_lay_out_once = lru_cache(maxsize=2048)(_lay_out)


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {
    "does": _does,
    "die": die,
    "dress": dress,
    "percent": percent,
    "qr": _qr,
    "text": text,
}
_templates.globals |= {"draw": draw}


@cache
def _macros() -> dict[str, Callable[[object], Markup]]:
    names = _templates.list_templates(filter_func=lambda name: name.startswith("views/"))
    modules = (vars(_templates.get_template(name).module) for name in names)
    return {
        name: macro for module in modules for name, macro in module.items() if name[0].isupper()
    }


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{name}.html").render(values), status)
