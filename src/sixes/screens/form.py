"""The values of a form, as a browser sends them: a list of texts under each name."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from sixes import limits
from sixes.engine.sheet import is_toml
from sixes.fields import Field


class Form(NamedTuple):
    values: Mapping[str, list[str]] = {}

    def all(self, name: str) -> list[str]:
        return [value for value in self.values.get(name, ()) if value.strip()]

    def text(self, name: str, default: str = "") -> str:
        return next(iter(self.all(name)), default)

    def number(
        self, name: str, default: int | None = None, most: int = limits.NUMBER
    ) -> int | None:
        """For drawing a chance while someone types, so what is no number yet is no error."""
        with suppress(ValueError):
            if abs(number := int(self.text(name)[:20])) <= most:
                return number
        return default

    def fill(self, fields: Mapping[str, Field]) -> dict[str, object]:
        """The values that a command takes. One form may serve several commands."""
        filled: dict[str, object] = {}
        for name, field in fields.items():
            values = self.all(name)
            if field.many and field.about.holds == "sheet":
                values = [
                    one
                    for text in values
                    for one in ([text] if is_toml(text) else text.splitlines())
                ]
            if values:
                filled[name] = (
                    [value for value in values if value.strip()] if field.many else ",".join(values)
                )
        return filled
