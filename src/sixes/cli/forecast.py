"""`sixes forecast`."""

from sixes.cli import parameters
from sixes.cli.odds import answer
from sixes.cli.parameters import Typing
from sixes.cli.session import Session
from sixes.table.declarations import forecasts


def _forecast(session: Session, /, **typed: Typing) -> None:
    table = session.table()
    kind = table.folder.offers.forecast
    asked = kind.read(parameters.given(kind.fields(), typed))
    answer(session, lambda: table.folder.forecast(table.view(), asked))


_DECLARED = forecasts()
forecast = parameters.declared_command(
    "forecast",
    _DECLARED.summaries(),
    _DECLARED.fields(),
    sorted(kind.example for kind in _DECLARED.by_title.values()),
    _forecast,
)
