"""`portrait`, `backdrop` and `handout`, which put a picture on the web table and in Discord."""

import click

from sixes import limits
from sixes.cli import files
from sixes.cli.session import Session, command
from sixes.table import facts

_FILE = click.argument("file")


def _put_up(session: Session, use: str, file: str, words: str) -> None:
    from sixes.table.pictures import Upload, put_up

    table = session.table()
    with files.reading(file) as opened:
        upload = Upload(file, opened.read(limits.PICTURE_BYTES + 1))
    outcome = put_up(table, use, upload, words)
    session.answer(
        lambda: table.tell(outcome.entry) or [("The backdrop is up.",)],
        lambda: facts.of_action(table, outcome),
    )


@command("portrait", "portrait Jo jo.jpg")
@click.argument("who")
@_FILE
def portrait(session: Session, who: str, file: str) -> None:
    """Give a character, or a group, a portrait."""
    _put_up(session, "portrait", file, who)


@command("backdrop", "backdrop tavern.jpg The Blue Boar")
@_FILE
@click.argument("scene", nargs=-1, metavar="[SCENE]")
def backdrop(session: Session, file: str, scene: tuple[str, ...]) -> None:
    """Put a picture behind the present scene, or begin a new one with it."""
    _put_up(session, "backdrop", file, " ".join(scene))


@command("handout", "handout map.png The smuggler's map")
@_FILE
@click.argument("caption", nargs=-1, metavar="[CAPTION]")
def handout(session: Session, file: str, caption: tuple[str, ...]) -> None:
    """Show the players a picture, and keep it in their journal."""
    _put_up(session, "handout", file, " ".join(caption))
