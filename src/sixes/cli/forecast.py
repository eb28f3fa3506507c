"""`sixes forecast`."""

from typing import Any

import click

from sixes.cli import parameters
from sixes.cli.odds import answer
from sixes.cli.session import Command, Session
from sixes.table import forecasts
from sixes.table.foresight import Forecast


def _forecast(session: Session, /, **typed: Any) -> None:
    view, asked = session.table().view(), Forecast.read(parameters.given(Forecast.fields(), typed))
    answer(session, lambda: forecasts.forecast(view, asked))


forecast = Command(
    "forecast",
    params=list(map(parameters.parameter, Forecast.fields().values())),
    callback=click.pass_obj(_forecast),
    help=parameters.help_text([Forecast.summary()], Forecast.fields().values()),
    examples=["forecast", "forecast 'Ghoul 1' --chance 75%"],
)
