"""The commands that start another face."""

import click

from sixes.cli.session import Session, command


@command("serve", "serve --share")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: 6660, or the next that is free."
)
@click.option("--share", is_flag=True, help="Let phones on this network in.")
@click.option("--no-browser", is_flag=True, help="Print the host's link without opening it.")
@click.option(
    "--public-url", metavar="URL", help="The address of a proxy in front: https://dice.example"
)
def serve(
    session: Session, port: int | None, share: bool, no_browser: bool, public_url: str | None
) -> None:
    """Start the web table."""
    from sixes.web import server

    def announce(link: str) -> None:
        advice = "Players join from Invite, in a game."
        if not (share or public_url):
            advice = "Only this computer can reach it. To let phones in, start it with --share."
        lines = [
            ("The host's link, which is yours alone:",),
            (f"  {link}",),
            (advice,),
            ("Ctrl-C stops it. Every action is saved.",),
        ]
        session.answer(lambda: lines, lambda: {"link": link})
        if not no_browser:
            server.open_browser(link)

    server.serve(session.store, port, share, public_url, announce)
