"""What just happened, large: a roll, a passage or a handout."""

from collections.abc import Sequence

from sixes.screens.deeds import Deed, Throw
from sixes.screens.help import Help
from sixes.screens.page import Page
from sixes.screens.taps import Choose, Does, opens
from sixes.screens.views import Picture, Shown, Words
from sixes.story import Line
from sixes.story import Picture as ShownPicture

_MOST_OTHER_THROWS = 2
_THE_GMS = ("scene", "passage", "handout")


class StoryLine(Shown, frozen=True):
    id: str
    deed: Deed
    remark: str = ""
    undone: bool = False
    secret: bool = False
    at: int = 0
    """Its time, if some has passed since the line before."""

    @property
    def version(self) -> str:
        """A deed that gains a roll is news again."""
        return f"{self.id} {len(self.deed.throws)}"


class RollCard(Shown, frozen=True):
    version: str
    main: Throw
    others: Sequence[Throw]
    gist: Line
    secret: bool = False
    lesson: str = ""
    moves_on: Does | None = None


class Handout(Shown, frozen=True):
    picture: Picture
    does: Does


class Spotlight(Shown, frozen=True):
    main: Shown | None = None
    news: Line = ()
    """The latest line of the story, if that is something else."""


def roll_card(line: StoryLine, own: Sequence[str] = ()) -> RollCard:
    """The reader's own dice are the large ones, or else the first that can be seen."""
    throws = line.deed.throws
    main = min(throws, key=lambda throw: (not throw.dice, throw.by not in own))
    others = [throw for throw in throws if throw is not main][-_MOST_OTHER_THROWS:]
    return RollCard(line.version, main, others, line.deed.gist, line.secret)


def latest_roll(story: Sequence[StoryLine]) -> RollCard | None:
    for line in reversed(story):
        if line.deed.kind == "scene":
            break
        if line.deed.throws and not line.undone:
            return roll_card(line)
    return None


def for_the_room(story: Sequence[StoryLine]) -> Spotlight:
    standing = [line for line in story if not line.undone]
    new_round = False
    for line in reversed(standing):
        if line.deed.throws:
            return Spotlight(roll_card(line), _news(standing, line))
        if line.deed.kind in _THE_GMS:
            return Spotlight(None if new_round else _shown(line.deed), _news(standing, line))
        new_round |= line.deed.kind == "heading"
    return Spotlight(None, _news(standing, None))


def for_a_player(
    story: Sequence[StoryLine], own: Sequence[str], page: Page, help: Help
) -> Spotlight:
    """Their own roll stays until they move on, or until the GM shows something."""
    standing = [line for line in story if not line.undone]
    own_first = _their_own(standing, own, page, help)
    latest = standing[-1] if standing else None
    if own_first.main is None and latest and latest.deed.throws and not latest.deed.concerns(own):
        # With nothing of their own to look at, they watch whoever rolls.
        return Spotlight(roll_card(latest))
    return own_first


def _their_own(
    standing: Sequence[StoryLine], own: Sequence[str], page: Page, help: Help
) -> Spotlight:
    moved_on = new_round = False
    for line in reversed(standing):
        if line.deed.kind in _THE_GMS:
            return Spotlight(None if new_round else _shown(line.deed), _news(standing, line))
        if line.deed.throws and not moved_on and line.deed.concerns(own):
            if line.version != page.seen:
                return Spotlight(_own_card(line, own, page, help), _news(standing, line))
            moved_on = True
        new_round |= line.deed.kind == "heading"
    return Spotlight(None, _news(standing, None))


def _own_card(line: StoryLine, own: Sequence[str], page: Page, help: Help) -> RollCard:
    card, kind = roll_card(line, own), line.deed.lesson
    lesson = "" if kind in page.learned else help.lessons[kind]
    moves_on = Choose({"seen": line.version, "learned": sorted({*page.learned, kind})})
    return RollCard(card.version, card.main, card.others, card.gist, card.secret, lesson, moves_on)


def _shown(deed: Deed) -> Shown | None:
    if isinstance(picture := deed.gist[0], ShownPicture):
        enlarge = opens("picture", file=picture.file, caption=picture.caption)
        return Handout(Picture(*picture), enlarge)
    return Words([deed.gist, *deed.details], "aloud") if deed.kind == "passage" else None


def _news(story: Sequence[StoryLine], shown: StoryLine | None) -> Line:
    for line in reversed(story):
        if line is shown or line.deed.kind == "heading":
            break
        if line.deed.kind in ("deed", "chat"):
            return line.deed.gist
    return ()
