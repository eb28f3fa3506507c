"""Any command as a form. A roll is put together here, with its pool and chance by its button."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.offers import AnyOffers
from sixes.engine.view import AnyView
from sixes.fields import Field
from sixes.refusal import Forbidden, Refusal
from sixes.screens.form import Form
from sixes.screens.game import AnyScreens
from sixes.screens.inputs import input_for, label_of
from sixes.screens.page import Page, Panel
from sixes.screens.recipes import Draft, Recipe
from sixes.screens.taps import Do, Upload
from sixes.screens.views import (
    Answer,
    Beside,
    Button,
    Chips,
    Input,
    Pane,
    Section,
    Shown,
    remark,
    row,
)
from sixes.text import listed

# The table supplies these: real dice by its pad, and the GM's leave after a refusal.
_NEVER_ASKED = ("dice", "anyway", "prompt", "seed")
# A form that was opened for one of these is about it, and does not ask again.
_SUBJECTS = ("character", "challenge", "side", "cue", "scene")
_MOST_ODDS_LINES = 4


class CommandForm:
    def __init__(
        self,
        view: AnyView,
        kind: type[Command],
        recipe: Recipe,
        panel: Panel,
        page: Page,
        scenes: Sequence[str] = (),
    ) -> None:
        self._view, self._kind, self._recipe = view, kind, recipe
        self._panel, self._page, self._scenes = panel, page, scenes
        self.fixed = self._fixed()
        self.values = dict(self.fixed)
        """What its button would send."""
        self.in_sight: list[Input] = []
        self.folded: list[Input] = []
        self.changed_in_the_fold = False
        for field in self._asked():
            self._add(field)

    def _fixed(self) -> dict[str, list[str]]:
        fields = self._kind.fields()
        fixed = {
            name: values
            for name, values in self._panel.values.items()
            if name in fields and (fields[name].about.holds in _SUBJECTS or name in _NEVER_ASKED)
        }
        own = [self._view.name_of(who) for who in self._view.seat.characters]
        if len(own) == 1 and "who" in fields and "who" not in self._recipe.fittings:
            fixed.setdefault("who", own)
        return fixed

    def _asked(self) -> Iterator[Field]:
        fields, gm = self._kind.fields(), self._view.seat.is_gm
        required = (name for name, field in fields.items() if field.required)
        for name in dict.fromkeys((*required, *self._recipe.first.split(), *fields)):
            field, settled = fields[name], name in self.fixed or name in _NEVER_ASKED
            the_gms = field.about.gm or (name == "audience" and not self._kind.players_may_hide)
            if not settled and (gm or not the_gms):
                yield field

    def _draft(self) -> Draft:
        with suppress(Refusal):
            return Draft(self._view, self._view.characters(self.values.get("who", ())))
        return Draft(self._view, [])

    def _add(self, field: Field) -> None:
        draft, label = self._draft(), self._recipe.labels.get(field.name, label_of(field))
        inputs = [input_for(field, label, draft, self._scenes)]
        if fit := self._recipe.fittings.get(field.name):
            inputs = list(fit(inputs[0], draft))
        if field.name in self._panel.values:
            inputs = [replace(one, default=self._panel.values[field.name]) for one in inputs]
        inputs = [one for one in inputs if one.required or not _offers_nothing(one)]
        held = self._page.values(self._panel.key, inputs)
        self.values |= held
        if field.required or field.name in (*self._recipe.first.split(), *self._panel.values):
            self.in_sight += inputs
        else:
            self.folded += inputs
            self.changed_in_the_fold |= _filled(held) != _filled(Page().values("", inputs))

    @property
    def content(self) -> list[Shown]:
        more = Section("More options", self.folded, folded=not self.changed_in_the_fold)
        return [*self.in_sight, *([more] if self.folded else [])]

    def pane(self, screens: AnyScreens, offers: AnyOffers) -> Pane:
        recipe, kind = self._recipe, self._kind
        subjects = [*self.fixed.get("who", ()), *self.fixed.get("challenge", ())]
        title = f"{recipe.title}: {listed(subjects, most=3)}" if subjects else recipe.title
        submit = Button(
            recipe.verb or recipe.title, Do(kind.words(), self.fixed), "main", asks=recipe.asks
        )
        has_a_sheet = any(field.about.holds == "sheet" for field in kind.fields().values())
        from_a_file = Button("Open a file", Upload("sheet")) if has_a_sheet else None
        rules = screens.help.terms_in([recipe.title, *(one.label for one in self.in_sight)])
        by_the_button, below = self._odds(screens, offers)
        return Pane(
            title, [*self.content, *below, *rules], [*by_the_button, row(submit, from_a_file)]
        )

    def _odds(self, screens: AnyScreens, offers: AnyOffers) -> tuple[list[Shown], list[Shown]]:
        """What goes by the button, and the chart that goes with it."""
        brief: list[Shown] = []
        if not self._kind.has_odds:
            return [], []
        try:
            command = self._kind.read(Form(self.values).fill(self._kind.fields()))
            brief.append(Beside(screens.pool(self._view, command)))
            odds = offers.preview(self._view, command)
        except Forbidden as refusal:
            return [*brief, remark(str(refusal))], []
        except Refusal:
            return brief, []
        chart = [Answer((), odds.picture)] if odds.picture else []
        return [*brief, Answer(odds.lines[:_MOST_ODDS_LINES])], [*chart]


def _offers_nothing(one: Input) -> bool:
    return isinstance(one, Chips) and not any(option.value for option in one.options)


def _filled(held: dict[str, list[str]]) -> set[str]:
    return {value for values in held.values() for value in values if value}
