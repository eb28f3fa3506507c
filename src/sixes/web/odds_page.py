"""The page of odds: a game's own questions, and the planner."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from sixes.engine.view import AnyView
from sixes.fields import Field
from sixes.games import GameFolder
from sixes.refusal import Forbidden
from sixes.screens.command_form import CommandForm
from sixes.screens.inputs import label_of, typed_input
from sixes.screens.page import Page, Panel
from sixes.screens.recipes import Recipe, only
from sixes.screens.taps import do
from sixes.screens.views import Answer, Button, Input, Shown
from sixes.table.odds_workers import Asker
from sixes.text import unknown
from sixes.web.games_and_visitors import Site, Tap, Visitor
from sixes.web.pages import seats_page
from sixes.web.render import draw
from sixes.web.replies import Reply

_PLANNER = Recipe(
    "Plan an encounter",
    "against chance tactics",
    labels={"against": "The party, as it stands, against"},
    fittings={"against": only(lambda character, draft: character.npc and not character.veiled)},
)


class Question(Shown, frozen=True):
    title: str
    summary: str
    inputs: Sequence[Shown]
    button: Button


async def _seated(request: Request) -> tuple[Visitor, AnyView]:
    visitor = await Site.of(request).admit(request)
    if visitor.role == "guest":
        raise Forbidden("Take a seat first.")
    await visitor.live.catch_up()
    return visitor, visitor.table.view(visitor.seat)


async def show(request: Request) -> Response:
    visitor, view = await _seated(request)
    declared = await Site.of(request).workers.questions(view.system.key)
    questions = [
        Question(
            one.title,
            one.summary,
            [_input(field) for field in one.fields.values() if field.name != "seed"],
            Button("Work it out", do(f"odds {name}"), "main"),
        )
        for name, one in declared.items()
    ]
    return seats_page(
        "odds", visitor, questions=[*_planner(visitor.table.folder, view), *questions]
    )


def _input(field: Field) -> Input:
    """Typed ones start blank, so that the game's house rules stand in for what is left out."""
    given = typed_input(field, label_of(field))
    return given if field.choices else replace(given, default=(), hint=field.about.help)


def _planner(game: GameFolder, view: AnyView) -> Iterator[Question]:
    forecast = game.offers.forecast
    if forecast.fields().keys() >= set(_PLANNER.first.split()):
        inputs = CommandForm(view, forecast, _PLANNER, Panel("forecast"), Page()).content
        yield Question(
            _PLANNER.title,
            forecast.summary(),
            inputs,
            Button("Forecast", do("odds forecast"), "main"),
        )


async def ask(request: Request, tap: Tap) -> Reply:
    visitor, view = await _seated(request)
    workers, game, name = (
        Site.of(request).workers,
        visitor.table.folder,
        tap.command.removeprefix("odds "),
    )
    asker = Asker(visitor.table.game.id, visitor.holder, request.is_disconnected)
    if name == "forecast":
        told = await workers.forecast(asker, view, tap.form.fill(game.offers.forecast.fields()))
    elif name in game.questions:
        fields = (await workers.questions(game.key))[name].fields
        rules = {
            k: value for k, value in game.offers.odds_options(view.game).items() if k in fields
        }
        told = await workers.ask(asker, name, rules | tap.form.fill(fields), game.key)
    else:
        raise unknown(name, game.questions, "question")
    return Reply(html=str(draw(Answer(told.lines, told.picture, told.assumes))))
