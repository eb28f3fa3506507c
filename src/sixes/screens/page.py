"""What someone has chosen on their own page. The browser keeps it, and tells the server."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from sixes.screens.form import Form
from sixes.screens.views import Chips, Input


class Panel(Struct, frozen=True):
    """An open pane."""

    pane: str
    values: dict[str, list[str]] = {}

    @property
    def key(self) -> str:
        """What its draft is kept under."""
        return f"{self.pane} {msgspec.json.encode(self.values, order='sorted').decode()}"

    @property
    def given(self) -> Form:
        return Form(self.values)


class Page(Struct, frozen=True):
    revision: int = 0
    panel: Panel | None = None
    drafts: dict[str, dict[str, list[str]]] = {}
    """The values of each form that has been touched."""
    playing: str = ""
    """Which of a player's characters is in front."""
    reading: str | None = None
    """The scene that the GM is looking at. None follows the table, and "" is the introduction."""
    picked: list[str] = []
    opened: list[str] = []
    seen: str = ""
    """The roll that a player has moved on from."""
    learned: list[str] = []
    muted: list[str] = []

    def form(self, key: str) -> Form:
        return Form(self.drafts.get(key, {}))

    def values(self, key: str, inputs: Iterable[Input]) -> dict[str, list[str]]:
        """What these inputs hold: their defaults until the form is touched."""
        if key not in self.drafts:
            held: dict[str, list[str]] = {}
            for one in inputs:
                held.setdefault(one.name, []).extend(one.prefix + value for value in one.default)
            return held
        return {one.name: self._held(key, one) for one in inputs}

    def _held(self, key: str, one: Input) -> list[str]:
        values = self.drafts[key].get(one.name, [])
        if isinstance(one, Chips) and not one.several:
            # An option that has gone since it was chosen leaves the default, as on the page.
            offered = {option.value for option in one.options}
            return [value for value in values if value in offered] or list(one.default)
        return values
