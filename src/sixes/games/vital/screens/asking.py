"""Each kind of prompt, as the choice that it is."""

from msgspec.structs import replace

from sixes.engine.game import Option, Prompt
from sixes.engine.offers import Offer
from sixes.engine.view import OpenPrompt, View
from sixes.games.vital import offers
from sixes.games.vital.odds.blow import meeting
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.appeal import JudgeAppeal
from sixes.games.vital.rules.character import VITALS, FullSheet
from sixes.games.vital.rules.damage import ChooseHeart
from sixes.games.vital.rules.defense import Defend, RollDamage
from sixes.games.vital.rules.distances import DistanceRoll
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.initiative import RollInitiative
from sixes.games.vital.rules.links import ChooseLinks
from sixes.games.vital.rules.opposed import React
from sixes.games.vital.rules.rolls import RollPrompt
from sixes.games.vital.screens.wording import HELP, effects, explained
from sixes.screens.offering import asked, button_for
from sixes.screens.page import Page
from sixes.screens.taps import do, opens
from sixes.screens.views import Beside, Button, Choice, Number

_EYEBROWS: dict[type[Prompt], str] = {
    Defend: "Defend",
    React: "Resist",
    RollDamage: "A hit",
    RollInitiative: "A new round",
    DistanceRoll: "Run",
    RollPrompt: "The GM asks for a roll",
}


def asking(view: View[Game], question: OpenPrompt, page: Page) -> Choice:
    answers = list(zip(question.options, offers.answers(view, question), strict=True))
    if question.kind is ChooseHeart:
        return _which_heart(view, question, answers)
    if question.kind is JudgeAppeal:
        return _an_appeal(view, question)
    if question.kind is ChooseLinks:
        likely = [button_for(offer, "filled") for option, offer in answers if not option.lesser]
        rest = [button_for(offer) for option, offer in answers if option.lesser]
        return asked(view, question, "Before you play", likely, rest)
    return _a_roll(view, question, answers)


def _a_roll(view: View[Game], question: OpenPrompt, answers: list[tuple[Option, Offer]]) -> Choice:
    (option, offer), *rest = sorted(answers, key=lambda answer: _merit(answer[0]))
    assert isinstance(option.pool, Pool)
    rolls_a_trait = issubclass(question.kind, RollPrompt)
    note = explained(option.pool, option.against) if rolls_a_trait else str(option.pool)
    first = [button_for(offer, "main", note)]
    others = [replace(button_for(other), note=other.pool) for _, other in rest]
    character, above = view.game.characters.get(question.who), []
    if character and rolls_a_trait:
        trait = option.choice.split()[-1]
        tally = character.tally(trait)
        tally = tally.plus("this roll", option.pool.modifier - tally.pool.modifier)
        above = [Beside(tags)] if (tags := effects(tally)) else []
        if trait in VITALS and not view.seat.is_gm:
            suggest = opens("appeal", who=character.name, prompt=question.id)
            others.append(Button("Suggest another", suggest))
    if character and question.kind is Defend and _more_may_come(view, question):
        every = Button("Defend against them all", do("defend", who=character.name), "main")
        first = [replace(every, note="this blow, and any more in this round")]
        others = [replace(button_for(offer, note=note), label="Only this one")]
    eyebrow = next(text for kind, text in _EYEBROWS.items() if issubclass(question.kind, kind))
    return asked(view, question, eyebrow, first, others, above)


def _merit(option: Option) -> tuple[bool, float]:
    """The likeliest to succeed comes first. With the TN unknown, a middling one stands in."""
    assert isinstance(option.pool, Pool)
    return option.lesser, -float(meeting(option.pool, option.against or 4))


def _more_may_come(view: View[Game], question: OpenPrompt) -> bool:
    if view.seat.rolls == "real":
        return False
    own = (one for one in view.questions if one.kind is Defend and one.who == question.who)
    return sum(1 for _ in own) > 1 or bool(view.game.scene and view.game.scene.auto)


def _which_heart(
    view: View[Game], question: OpenPrompt, answers: list[tuple[Option, Offer]]
) -> Choice:
    sheet = view.game.characters[question.who].sheet
    assert isinstance(sheet, FullSheet)
    buttons = []
    for option, offer in answers:
        link = sheet.link_of(option.choice)
        cost = f"a die less for {HELP.traits[option.choice]}" + (
            f", and for {link}" if link else ""
        )
        buttons.append(button_for(offer, "filled", cost))
    return asked(view, question, "Wounded", buttons)


def _an_appeal(view: View[Game], question: OpenPrompt) -> Choice:
    allow = Button("Allow", do("answer", prompt=question.id, choice="allow"), "main")
    decline = Button("Decline", do("answer", prompt=question.id, choice="decline", tn=""))
    return asked(view, question, "Your call", [allow], [decline], [Number("tn", "TN")])
