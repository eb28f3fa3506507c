"""Running the table under uvicorn."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from sixes.refusal import Illegal
from sixes.store import Store
from sixes.table import access
from sixes.web.address import Address, read_public_url
from sixes.web.app import create_app

# Browsers refuse ports 6665 to 6669, so the search stops short of them.
_PORTS = range(6660, 6665)
_SOCKET_MESSAGE_BYTES = 128 * 1024


def _listen(share: bool, port: int | None) -> socket.socket:
    interface = "0.0.0.0" if share else "127.0.0.1"
    for candidate in [*_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server((interface, candidate))
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                raise Illegal(
                    f"Cannot listen on port {candidate}: {os.strerror(error.errno or 0)}."
                    " Choose another with --port."
                ) from None
        else:
            # Connections inherit this. asyncio sets it only on sockets that it has opened itself.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Illegal("No port is free. Close something, and try again.")


def open_browser(link: str) -> None:
    # With no display, Linux would start a text browser on top of the server's terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _run(store: Store, address: Address, listener: socket.socket) -> bool:
    """Serve until stopped. True if that was the host, asking to let phones in."""
    asked = False

    def share() -> None:
        nonlocal asked
        asked = server.should_exit = True

    config = uvicorn.Config(
        create_app(store, address, share),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=_SOCKET_MESSAGE_BYTES,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    server.run([listener])
    return asked


def serve(
    store: Store,
    port: int | None,
    share: bool,
    public_url: str | None,
    announce: Callable[[str], None],
) -> None:
    public = public_url and read_public_url(public_url)
    # uvicorn raises the signal again once it has stopped. As Ctrl-C, it lets the store close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(share, port) as listener:
        address = Address(listener.getsockname()[1], share, public)
        # The secret follows a #, which browsers never send, so it reaches no log.
        origin = public or f"http://localhost:{address.port}"
        announce(f"{origin}/enter#{access.link(store, access.HOST)}")
        if _run(store, address, listener):
            # Open pages reconnect by themselves, as after any lost connection.
            with _listen(True, address.port) as wider:
                _run(store, address._replace(share=True), wider)
