"""A game in Sixes' own words, for someone who has never played it."""

import re
from collections.abc import Iterable
from importlib.resources import files

import msgspec

from sixes.screens.taps import opens
from sixes.screens.views import Button, Buttons, Pane, Section, Shown, Words


class Help(msgspec.Struct, frozen=True):
    welcome: list[str]
    """The game in three lines."""
    lessons: dict[str, str]
    """What the first roll of each kind says of itself."""
    traits: dict[str, str]
    """What each is for."""
    terms: dict[str, list[str]]

    def terms_in(self, texts: Iterable[str], but: str = "") -> list[Shown]:
        """A way to the rules of each term that these texts use."""
        text = " ".join(texts)
        used = [t for t in self.terms if t != but and re.search(rf"(?i)\b{re.escape(t)}", text)]
        return [Section("Rules", [_term_buttons(used)])] if used else []

    def pane(self, title: str, term: str) -> Pane:
        if paragraphs := self.terms.get(term):
            everything = Button("All the rules", opens("help"), "quiet")
            related = self.terms_in(paragraphs, but=term)
            return Pane(term, [_prose(paragraphs), *related, Buttons([everything])])
        terms = Section("Every term", [_term_buttons(self.terms)])
        return Pane(f"How to play {title}", [_prose(self.welcome), terms])


def read_help(package: str) -> Help:
    return msgspec.toml.decode((files(package) / "help.toml").read_bytes(), type=Help)


def _prose(paragraphs: Iterable[str]) -> Words:
    return Words([(paragraph,) for paragraph in paragraphs], "aloud")


def _term_buttons(terms: Iterable[str]) -> Buttons:
    return Buttons([Button(term, opens("help", term=term), "quiet") for term in terms])
