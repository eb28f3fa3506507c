"""How far a long question has come, for whoever is waiting on it."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda share: None)


def report(share: float) -> None:
    listener.get()(min(1.0, share))
