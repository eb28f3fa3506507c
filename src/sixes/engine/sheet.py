"""Reading a TOML sheet as people type it, whichever game it is for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict, TypeVar

from sixes import limits
from sixes.refusal import Unreadable
from sixes.text import clean, clean_name, fold, quoted, unknown

if TYPE_CHECKING:
    from sixes.engine.character import Possession

T = TypeVar("T")
P = TypeVar("P", bound="Possession")
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list"}
_HINTS = {
    r"= ?[“”‘’]": "It has curly quotes. Type straight ones.",
    "```": "Remove the lines of backticks around it.",
    "\xa0": "It has no-break spaces. Type plain ones.",
}
_TEXT_OR_COMMENT = (
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?|#.*"
)


def check_size(size: int) -> None:
    limits.at_most(-(-size // 1024), limits.SHEET_BYTES // 1024, "KB for a sheet")


def decode(data: bytes, name: str) -> str:
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(f"{quoted(name)} is not UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise Unreadable(f"{quoted(name)} is empty. Name a file that holds a sheet.")
    return text


def is_toml(text: str) -> bool:
    """Whether this is a sheet rather than a stat line."""
    check_size(len(text))
    return bool(re.search(r"""(?im)(^|\r)[ \t\ufeff"']*(game|name)[ \t\xa0"']*=""", text))


class Identity(TypedDict):
    """What every character's sheet has."""

    name: str
    description: str
    npc: bool


class Counted(TypedDict):
    """What every possession on a sheet has."""

    name: str
    count: int
    description: str


class Section:
    """A table of a sheet. Letter case and spaces in its keys do not count."""

    def __init__(self, table: object, where: str, keys: Iterable[str] | None = None) -> None:
        """With no `keys`, any name will do, and is taken as it is spelled."""
        if not isinstance(table, Mapping):
            raise Unreadable(f"In the sheet, {where} must be a table, such as {{ a = 1 }}.")
        limits.at_most(len(table), limits.ITEMS, f"entries in {where}")
        self.where = where
        self.names: list[str] = []
        self._values: dict[str, object] = {}
        for key, value in table.items():
            name = clean_name(key, f"A key of {where}")
            folded = "defense" if keys and fold(name) == "defence" else fold(name)
            if folded in self._values:
                raise Unreadable(f"The sheet gives {quoted(name)} twice in {where}. Keep one.")
            if keys is not None and folded not in keys:
                raise unknown(name, keys, f"key of {where} named")
            self.names.append(name)
            self._values[folded] = value

    @classmethod
    def read(
        cls,
        text: str,
        game: tuple[str, str],
        keys: Iterable[str],
        stat_line: Callable[[str], object],
    ) -> "Section":
        """A sheet, or a stat line as the table that one would hold. `game` is a key and a title."""
        return (
            cls._load(text, game, keys) if is_toml(text) else cls(stat_line(text), "the stat line")
        )

    @classmethod
    def _load(cls, text: str, game: tuple[str, str], keys: Iterable[str]) -> "Section":
        import tomllib

        text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
        # tomllib takes time and memory by the square of a key's depth.
        if re.search(r"(?:\.[ \t]*[\w-]++[ \t]*){32}", re.sub(_TEXT_OR_COMMENT, "_", text)):
            raise Unreadable("The sheet has a key of more than 32 dotted parts. None needs over 2.")
        # TOML alone takes only lower-case true and false.
        text = re.sub(
            rf"{_TEXT_OR_COMMENT}|((?<==)[ \t]{{0,40}}(?i:true|false)\b)",
            lambda found: found[1].lower() if found[1] else found[0],
            text,
        )
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            hint = next((hint for marks, hint in _HINTS.items() if re.search(marks, text)), "")
            raise Unreadable(f"The sheet is not valid TOML: {error}. {hint}".strip()) from None
        key, title = game
        named = cls(table, "the sheet").get("game", str, key)
        if fold(named) not in (key, fold(title)):
            raise Unreadable(
                f"This is a {clean(named, 'The game')} sheet, and a {key} one is needed."
            )
        return cls(table, "the sheet", ("game", "name", "description", "npc", *keys))

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def raw(self, key: str) -> object:
        key = fold(key)
        if key not in self._values:
            raise Unreadable(f"{quoted(key)} is missing from {self.where}. Add it.")
        return self._values[key]

    def need(self, key: str, kind: type[T]) -> T:
        value = self.raw(key)
        if (
            kind is int
            and isinstance(value, str)
            and re.fullmatch(r"\s*[+-]?[0-9]{1,99}\s*", value)
        ):
            value = int(value)
        if type(value) is not kind:
            raise Unreadable(f"In {self.where}, {quoted(key)} must be {_KINDS[kind]}.")
        return value

    def scalar(self, key: str) -> str:
        """Dice, which may be given as text or as a bare count."""
        value = self.raw(key)
        small = type(value) is int and abs(value) < 10**9
        return str(value) if small else self.need(key, str).strip()

    def get(self, key: str, kind: type[T], default: T) -> T:
        return self.need(key, kind) if key in self else default

    def number(self, key: str, low: int, high: int) -> int:
        return limits.within(self.need(key, int), low, high, f"In {self.where}, {quoted(key)}")

    def section(self, key: str, keys: Iterable[str] | None = None) -> "Section":
        return Section(self._values.get(key, {}), key, keys)

    def possessions(self, read: Callable[[object], P]) -> tuple[P, ...]:
        tables = self.get("possessions", list, [])
        limits.at_most(len(tables), limits.ITEMS, "possessions")
        possessions = tuple(read({"name": t} if isinstance(t, str) else t) for t in tables)
        if len({fold(possession.name) for possession in possessions}) < len(possessions):
            raise Unreadable("Two possessions have the same name. Rename one, or give it a count.")
        return possessions

    def counted(self) -> Counted:
        return Counted(
            name=clean_name(self.need("name", str), "A possession's name"),
            count=self.number("count", 1, limits.COUNT) if "count" in self else 1,
            description=clean(self.get("description", str, ""), "A description"),
        )

    def identity(self) -> Identity:
        return Identity(
            name=clean_name(self.need("name", str)),
            description=clean(self.get("description", str, ""), "The description"),
            npc=self.get("npc", bool, False),
        )


def write(table: Mapping[str, object]) -> str:
    """A sheet as TOML, without its empty entries."""
    import tomli_w

    return tomli_w.dumps({key: value for key, value in table.items() if value})


def check_fits(sheet: str) -> None:
    """A sheet that has outgrown the limit could be saved, and then not be read."""
    check_size(len(sheet.encode()))


def split_heading(text: str, holds_figures: Callable[[str, bool], bool]) -> tuple[str, str, str]:
    """A stat line's name and description, where they have lines of their own, and the rest.

    `holds_figures` is also told whether its line is the first, which may be a name like Rat 2.
    """
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    first = next((at for at, line in enumerate(lines) if holds_figures(line, at == 0)), 0)
    name, _, described = (lines[0] if first else "").partition(": ")
    return name.rstrip(":"), " ".join([described, *lines[1:first]]), "\n".join(lines[first:])


def is_pasted(text: str) -> bool:
    """Whether a text has more to it than one plain stat line: headings, lists or bold words."""
    marks = r"(?im)#(\s|$)|^\s*[-*•](\s|$)|^\W{0,9}(n?pc\b|possessions)|\*\*|^={3}"
    text = text.replace("\r", "\n")
    several = len(re.findall(r"(?im)^[^:\n]{1,80}: [^\W0-9].{0,30}?[0-9] ?d", text)) > 1
    return several or bool(re.search(marks, text))


def only_one(characters: Sequence[T]) -> T:
    if len(characters) > 1:
        raise Unreadable(f"That holds {len(characters)} characters, and this takes one.")
    return characters[0]
