"""A table's pictures: putting one up, and handing one to a seat that may see it."""

import re
from contextlib import suppress
from typing import NamedTuple

from sixes import limits
from sixes.adventure import pictures
from sixes.adventure.events import HandoutShown, PortraitSet, Redressed
from sixes.adventure.parts import Scene
from sixes.adventure.pictures import Size
from sixes.adventure.running import arrive
from sixes.engine.command import Command
from sixes.engine.play import AnyPlay
from sixes.engine.seat import GM
from sixes.engine.view import AnyView
from sixes.refusal import StoreFault
from sixes.store.files import name_of
from sixes.story import Picture
from sixes.table.table import Outcome, Table
from sixes.text import clean, clean_name, pick


class _PuttingUp(Command, frozen=True):
    brings_files = True
    file: str
    words_for_it: str


class _Portrait(_PuttingUp, frozen=True, tag="portrait"):
    for_players = True

    def decide(self, play: AnyPlay) -> None:
        for character in play.actors(self.words_for_it):
            play.emit(PortraitSet(character.who, self.file))

    def check_player_may(self) -> None:
        """For their own character."""


class _Backdrop(_PuttingUp, frozen=True, tag="backdrop"):
    def decide(self, play: AnyPlay) -> None:
        if self.words_for_it:
            name = clean_name(self.words_for_it, "The scene's name")
            # A picture is no reason to end a fight or a challenge.
            arrive(play, Scene(name=name, mark="", backdrop=self.file), keep=play.game.in_scene)
        else:
            play.emit(Redressed(play.game.bookmark.scene, self.file))


class _Handout(_PuttingUp, frozen=True, tag="handout"):
    def decide(self, play: AnyPlay) -> None:
        caption = clean(self.words_for_it, "The caption", limits.NAME)
        play.emit(HandoutShown(Picture(self.file, caption)))


USES: dict[str, type[_PuttingUp]] = {
    "portrait": _Portrait,
    "backdrop": _Backdrop,
    "handout": _Handout,
}


class Upload(NamedTuple):
    name: str
    data: bytes


def put_up(
    table: Table,
    use: str,
    upload: Upload,
    words: str = "",
    seat: int = GM.id,
    request: str | None = None,
) -> Outcome:
    """`words` are whose portrait it is, the name of a new scene, or a handout's caption."""
    kind = pick(use, USES, "use of a picture")
    body = pictures.to_store(upload.data, upload.name)
    command = kind(file=name_of(body), words_for_it=words)
    return table.act(command, seat, request=request, files=[body])


def may_see(view: AnyView, file: str) -> bool:
    if view.seat.is_gm or file in view.game.bookmark.pictures:
        return True
    return any(character.portrait == file for character in view.game.characters.values())


def picture_for(table: Table, seat: int, file: str, size: Size) -> bytes | None:
    """None for one that the seat may not see, just as for one that is not there."""
    files, game = table.store.files, table.game.id
    if not (re.fullmatch("[0-9a-f]{32}", file) and may_see(table.view(seat), file)):
        return None
    if size != "large" and (made := files.made_from(game, file, size)):
        return made
    stored = files.get(game, file)
    if stored is None or stored[8:12] != b"WEBP":
        return None
    if size == "large":
        return stored
    smaller = pictures.in_size(stored, size)
    with suppress(StoreFault), table.store.writing(game):
        files.keep_made(game, file, size, smaller)
    return smaller
