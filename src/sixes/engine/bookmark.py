"""Where a table is in its adventure. The text and the pictures are files beside the log."""

from typing import Self

from msgspec.structs import replace

from sixes.engine.record import Record


class Bookmark(Record, frozen=True):
    adventure: str = ""
    """Its file."""
    bestiaries: dict[str, str] = {}
    """The file of each, by its title."""
    scene: str = ""
    backdrop: str = ""
    done: tuple[str, ...] = ()
    """The marks of the scenes that were visited, the passages shown and the cues used."""
    pictures: tuple[str, ...] = ()
    """Those that the players have been shown."""

    def marking(self, *marks: str) -> Self:
        return replace(self, done=_with(self.done, marks))

    def showing(self, picture: str) -> Self:
        return replace(self, pictures=_with(self.pictures, (picture,)))

    def at(self, scene: str, backdrop: str) -> Self:
        return replace(self.showing(backdrop), scene=scene, backdrop=backdrop)

    def for_players(self) -> Self:
        return type(self)(scene=self.scene, backdrop=self.backdrop, pictures=self.pictures)


def _with(held: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*held, *filter(None, more))))


NO_ADVENTURE = Bookmark()
