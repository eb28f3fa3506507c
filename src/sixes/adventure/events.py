"""What an adventure leaves in the log. Each event holds what was shown, so needs no text."""

from msgspec.structs import replace

from sixes.engine.bookmark import Bookmark
from sixes.engine.game import AnyGame, Event, Memory, Throws
from sixes.story import Die, Faces, Line, Picture, Toned, Who


class Bookmarked(Event, frozen=True):
    def moved(self, bookmark: Bookmark) -> Bookmark:
        raise NotImplementedError

    def evolve(self, game: AnyGame) -> AnyGame:
        return replace(game, bookmark=self.moved(game.bookmark))


class Loaded(Bookmarked, frozen=True, tag="adventure loaded"):
    bookkeeping = True
    file: str
    title: str
    bestiary: bool = False
    again: bool = False
    carried: tuple[str, ...] = ()
    """The new marks of what was done, and has been reworded."""

    def moved(self, bookmark: Bookmark) -> Bookmark:
        if self.bestiary:
            return replace(bookmark, bestiaries=bookmark.bestiaries | {self.title: self.file})
        return replace(bookmark.marking(*self.carried), adventure=self.file)

    def tell(self) -> list[Line]:
        what = "bestiary" if self.bestiary else "adventure"
        return [(f"The {what} {self.title} is {'updated' if self.again else 'loaded'}.",)]


class Went(Bookmarked, frozen=True, tag="went"):
    in_journal = True
    scene: str
    backdrop: str = ""
    mark: str = ""

    def moved(self, bookmark: Bookmark) -> Bookmark:
        return bookmark.marking(self.mark).at(self.scene, self.backdrop)

    def reveals(self) -> bool:
        return True

    def tell(self) -> list[Line]:
        return [("Scene: ", Toned(self.scene, "strong"))]

    def recall(self) -> Memory:
        return Memory(self.tell()[0])


class Redressed(Bookmarked, frozen=True, tag="redressed"):
    """The scene that the table is at has another name or backdrop."""

    bookkeeping = True
    scene: str
    backdrop: str = ""

    def moved(self, bookmark: Bookmark) -> Bookmark:
        return bookmark.at(self.scene, self.backdrop)


class PassageShown(Bookmarked, frozen=True, tag="passage shown"):
    in_journal = True
    paragraphs: tuple[str, ...]
    mark: str = ""

    def moved(self, bookmark: Bookmark) -> Bookmark:
        return bookmark.marking(self.mark)

    def reveals(self) -> bool:
        return True

    def tell(self) -> list[Line]:
        return [(Toned(paragraph, "aloud"),) for paragraph in self.paragraphs]


class HandoutShown(Bookmarked, frozen=True, tag="handout shown"):
    in_journal = True
    picture: Picture

    def moved(self, bookmark: Bookmark) -> Bookmark:
        return bookmark.showing(self.picture.file)

    def reveals(self) -> bool:
        return True

    def tell(self) -> list[Line]:
        return [("The GM shows ", self.picture)]


class CueUsed(Bookmarked, frozen=True, tag="cue used"):
    bookkeeping = True
    mark: str

    def moved(self, bookmark: Bookmark) -> Bookmark:
        return bookmark.marking(self.mark)


class TableRolled(Event, frozen=True, tag="table rolled"):
    title: str
    result: str
    dice: tuple[int, ...] = ()

    def tell(self) -> list[Line]:
        faces = (" ", Faces(tuple(Die(face, 1) for face in self.dice))) if self.dice else ()
        return [(Toned(self.title, "strong"), *faces, f": {self.result}")]

    def facts(self) -> dict[str, object]:
        return {"dice": self.dice, "result": self.result}

    def thrown(self) -> Throws | None:
        return Throws(None, self.dice) if self.dice else None


class PortraitSet(Event, frozen=True, tag="portrait set"):
    bookkeeping = True
    who: Who
    portrait: str

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], portrait=self.portrait))

    def tell(self) -> list[Line]:
        return [(self.who, " has a new portrait." if self.portrait else " has no portrait.")]


class LeftAsItWas(Event, frozen=True, tag="left as it was"):
    """A newer text gives figures that the rules do not let this character take."""

    bookkeeping = True
    who: Who
    why: str

    def tell(self) -> list[Line]:
        return [(self.who, f" keeps the old figures. {self.why}")]
