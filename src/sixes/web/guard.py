"""What every request must pass, and what every response carries."""

import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixes.refusal import PastLimit
from sixes.web.address import Address

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_MOST_TRACKED = 10_000


class Guard:
    """Turns away other sites' requests, by their Host and Origin."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", caching)
            await send(message)

        if scope["type"] == "lifespan" or self._welcome(scope):
            await self._app(scope, receive, stamped)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = "Sixes does not answer under this name, or to other sites."
            await PlainTextResponse(refusal, 403)(scope, receive, stamped)

    def _welcome(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin", "")
        if not self._address.accepts(host):
            return False
        reads = scope.get("method") in ("GET", "HEAD")
        return reads or origin in (f"http://{host}", f"https://{host}", self._address.public)


class TooFast(PastLimit):
    pass


class RateLimiter:
    """A token bucket for each sender."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate, self._burst = per_second, burst
        self._buckets: dict[str, tuple[float, float]] = {}

    def check(self, sender: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(sender, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        self._buckets[sender] = left - (left >= 1), now
        if len(self._buckets) > _MOST_TRACKED:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise TooFast("That is too many requests. Wait a moment, and try again.")
