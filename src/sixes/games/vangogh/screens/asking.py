"""A prompt, with its Wager and all else that goes on the roll."""

from collections.abc import Iterator

from sixes.engine.effects import Source
from sixes.engine.game import Option, Prompt
from sixes.engine.view import OpenPrompt, View
from sixes.games.vangogh import offers
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.pool import Pool, Stakes
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.detailed import Resolve, RollDamage
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.interval import Assist, Work
from sixes.games.vangogh.rules.rolls import RollPrompt, talents
from sixes.games.vangogh.rules.simple import RollSimple
from sixes.games.vangogh.screens.stakes import explained, extras, wagers
from sixes.odds.answer import rounded
from sixes.screens.form import Form
from sixes.screens.offering import asked, button_for, pool_tags, prompt_key
from sixes.screens.page import Page
from sixes.screens.taps import do
from sixes.screens.views import Beside, Button, Chips, Choice, Input, Shown, Text, switch

_EYEBROWS: dict[type[Prompt], str] = {
    RollDamage: "A hit",
    Resolve: "Follow it through",
    RollSimple: "How well does it go?",
    Assist: "Lend a hand",
    Work: "This interval",
}


def asking(view: View[Game], question: OpenPrompt, page: Page) -> Choice:
    character = view.game.characters.get(question.who)
    if character is None or not issubclass(question.kind, RollPrompt):
        first, *others = offers.answers(view, question)
        main = button_for(first, "main", first.pool)
        return asked(
            view,
            question,
            "Your call" if question.decision else "Your dice",
            [main],
            list(map(button_for, others)),
        )
    return _Roll(view, question, character, page).choice()


class _Roll:
    def __init__(
        self, view: View[Game], question: OpenPrompt, character: Character, page: Page
    ) -> None:
        self._view, self._question, self._character, self._page = view, question, character, page
        self._inputs = [*extras(character, question.takes), *self._earnable()]
        self._form = self._filled(self._inputs)

    def _filled(self, inputs: list[Input]) -> Form:
        return Form(self._page.values(prompt_key(self._question), inputs))

    def _earnable(self) -> Iterator[Input]:
        earns = {field for option in self._question.options for field in option.earns}
        if "sign" in earns:
            yield switch("sign", "My Sign fits +1D")
        if "description" in earns:
            yield Text("description", "Describe how, for a die more")

    def _brought(self, option: Option) -> list[Source]:
        character, form = self._character, self._form
        ticked = [name for name in form.all("talent") if name in character.talents]
        earned = [(field.capitalize(), 1) for field in option.earns if form.text(field)]
        spent = [("Advantage", character.advantage)] if form.text("spend") else []
        return [*spent, *talents(character, ticked), *earned]

    def _pool(self, option: Option) -> Pool:
        extra = sum(dice for _, dice in self._brought(option))
        return offers.pool_with(option, extra, doubled=bool(self._form.text("drama")))

    def _wagers(self, option: Option) -> Chips | None:
        if "wager" not in self._question.takes or (option.against is None and not option.hidden):
            return None
        pool = self._pool(option)
        if option.against is None:
            return wagers([""] * (2 * pool.rolled + 1))
        return wagers(
            [rounded(step.chance) for step in successes.ladder(pool, Stakes(option.against))]
        )

    def _button(self, option: Option, wager: int | None, main: bool) -> Button:
        pool, needed = self._pool(option), option.against
        needed = None if needed is None else needed + (wager or 0)
        does = do("answer", prompt=self._question.id, choice=option.choice)
        if "sign" not in option.earns:
            does = do("answer", sign="", **does.values)
        note = explained(pool, needed) if main else str(pool)
        chance = offers.chance_of_roll(pool, needed)
        return Button(option.label, does, "main" if main else "plain", note, chance)

    def choice(self) -> Choice:
        first, *others = self._question.options
        ladder = self._wagers(first)
        wager = self._filled([ladder]).number("wager") if ladder else None
        damage = self._question.kind is RollDamage
        sources = self._character.sources(first.choice, damage)
        chips: list[Shown] = [one for one in self._inputs if isinstance(one, Chips)]
        above: list[Shown] = [
            *(one for one in self._inputs if isinstance(one, Text)),
            Beside([*chips, *pool_tags("", sources, "D")]),
            Beside([ladder] if ladder and ladder.options[1:] else []),
        ]
        return asked(
            self._view,
            self._question,
            _EYEBROWS.get(self._question.kind, "The GM asks for a roll"),
            [self._button(first, wager, main=True)],
            [self._button(option, wager, main=False) for option in others],
            above,
        )
