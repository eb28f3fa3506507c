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

from sixes.refusal import Illegal, WayOut
from sixes.store import Store
from sixes.table import access
from sixes.web.address import Address, present_network, read_public_url
from sixes.web.app import create_app
from sixes.web.games_and_visitors import MESSAGE_BYTES

# Browsers refuse ports 6665 to 6669, so the search stops short of them.
_PORTS = range(6660, 6665)


def _listen(share: bool, port: int | None) -> socket.socket:
    interface = "0.0.0.0" if share else "127.0.0.1"
    for candidate in [*_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server((interface, candidate))
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                raise Illegal(
                    f"Cannot listen on port {candidate}: {os.strerror(error.errno or 0)}.",
                    WayOut("Choose another", option="port"),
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


def _sharing_setting() -> str:
    return f"{socket.gethostname()} shares on {present_network()}"


def _run(store: Store, address: Address, listener: socket.socket) -> bool | None:
    """Serve until stopped. If the host stopped it to let phones in or shut them out, say which."""
    wanted = None

    def share(choice: bool) -> None:
        nonlocal wanted
        wanted, server.should_exit = choice, True

    config = uvicorn.Config(
        create_app(store, address, share),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    server.run([listener])
    return wanted


def serve(
    store: Store,
    port: int | None,
    share: bool | None,
    public_url: str | None,
    announce: Callable[[str, bool], None],
) -> None:
    """With `share` None, it does as it did last time on this network."""
    public = public_url and read_public_url(public_url)
    # uvicorn raises the signal again once it has stopped. As Ctrl-C, it lets the store close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    announced = False
    with suppress(KeyboardInterrupt):
        while True:
            if share is None:
                share = not public and store.setting(_sharing_setting()) == "yes"
            else:
                store.set_setting(_sharing_setting(), "yes" if share else "no")
            with _listen(share, port) as listener:
                port = listener.getsockname()[1]
                if not announced:
                    # The secret follows a #, which browsers never send, so it reaches no log.
                    origin, secret = (
                        public or f"http://localhost:{port}",
                        access.link(store, access.HOST),
                    )
                    announce(f"{origin}/enter#{secret}", share)
                    announced = True
                # Open pages reconnect by themselves, as after any lost connection.
                if (share := _run(store, Address(port, share, public), listener)) is None:
                    return
