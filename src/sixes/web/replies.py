"""What the server answers to a tap."""

import logging
from collections.abc import Mapping

import msgspec
from starlette.responses import Response

from sixes.refusal import DiceWanted, Forbidden, GMCall, Refusal, StoreFault
from sixes.screens.taps import Value
from sixes.web.games_and_visitors import TooLarge
from sixes.web.guard import TooFast

_STATUS: dict[type, int] = {
    Forbidden: 403,
    TooLarge: 413,
    TooFast: 429,
    StoreFault: 503,
    DiceWanted: 200,
}
_log = logging.getLogger(__name__)


class Reply(msgspec.Struct, omit_defaults=True):
    request: str = ""
    notice: str = ""
    refusal: str = ""
    anyway: bool = False
    """Whether the GM can allow what was refused."""
    again: bool = False
    """Whether the same tap may yet go through."""
    dice: Mapping[str, object] | None = None
    """The real dice that it waits for."""
    go: str = ""
    html: str = ""
    path: str = ""
    """What a text can call the picture that was sent."""
    page: Mapping[str, Value | None] = {}
    """What changes on the reader's own page."""

    def response(self, status: int = 200) -> Response:
        return Response(msgspec.json.encode(self), status, media_type="application/json")


def status_of(refusal: Refusal) -> int:
    return next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 422)


def reply_to(refusal: Refusal) -> Reply:
    if isinstance(refusal, DiceWanted):
        return Reply(
            dice={"what": refusal.what, "count": refusal.count, "explodes": refusal.explodes}
        )
    if isinstance(refusal, StoreFault):
        # Its message names the host's files and servers, which are no visitor's business.
        _log.error("%s", refusal)
        message = "The game's store did not answer, so that may not have counted."
        advice = "Try again: it will not count twice. The host's terminal has the cause."
        return Reply(refusal=f"{message} {advice}", again=True)
    return Reply(refusal=str(refusal), anyway=isinstance(refusal, GMCall))
