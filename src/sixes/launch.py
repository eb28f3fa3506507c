"""The commands that start another face."""

import os
import re
import sys
from importlib.util import find_spec

import click

from sixes.cli.session import Session, command
from sixes.refusal import Illegal


@command("serve", "serve --share")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: 6660, or the next that is free."
)
@click.option(
    "--share/--no-share",
    default=None,
    help="Let phones in, or not. It is remembered for this network.",
)
@click.option("--no-browser", is_flag=True, help="Print the host's link without opening it.")
@click.option(
    "--public-url", metavar="URL", help="The address of a proxy in front: https://dice.example"
)
def serve(
    session: Session, port: int | None, share: bool | None, no_browser: bool, public_url: str | None
) -> None:
    """Start the web table."""
    from sixes.web import server

    def announce(link: str, shared: bool) -> None:
        advice = "Players join from Invite, in a game."
        if shared and share is None:
            advice = "Phones on this network can join, as last time. --no-share keeps them out."
        elif not (shared or public_url):
            advice = "Only this computer can reach it. To let phones in, use Invite, or --share."
        lines = [
            ("The host's link, which is yours alone:",),
            (f"  {link}",),
            (advice,),
            ("Ctrl-C stops it. Every action is saved.",),
        ]
        if "JOURNAL_STREAM" in os.environ and not sys.stdout.isatty() and not session.json:
            # Under systemd this goes to a log, where no secret belongs.
            lines = [(f"Serving {link.partition('/enter')[0]}. The host's link: sixes link host",)]
        session.answer(lambda: lines, lambda: {"link": link})
        if not no_browser:
            server.open_browser(link)

    server.serve(session.store, port, share, public_url, announce)


@command("discord", "discord")
def discord(session: Session) -> None:
    """Start the Discord bot, with its token in DISCORD_TOKEN."""
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise Illegal(
            "DISCORD_TOKEN is not set. Make an application at"
            " https://discord.com/developers/applications, and set it to the token on its Bot page."
        )
    if not re.fullmatch("[A-Za-z0-9._-]+", token):
        raise Illegal("DISCORD_TOKEN holds more than a token. Set it without quotes or spaces.")
    if find_spec("discord") is None:
        raise Illegal(
            "The bot needs the discord extra. In the checkout, run: pip install '.[discord]'"
        )
    from sixes.discord import start

    def announce(link: str) -> None:
        lines = [("Invite the bot to your server:",), (f"  {link}",), ("Ctrl-C stops it.",)]
        session.answer(lambda: lines, lambda: {"link": link})

    start.run(session.store, token, announce)
