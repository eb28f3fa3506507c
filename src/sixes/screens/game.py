"""What a game puts on the web table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.game import AnyGame, Own
from sixes.engine.view import OpenPrompt, View
from sixes.screens.deeds import Teller
from sixes.screens.figures import Gauge, Running
from sixes.screens.form import Form
from sixes.screens.help import Help
from sixes.screens.page import Page, Panel
from sixes.screens.recipes import Recipe
from sixes.screens.taps import Do
from sixes.screens.views import Button, Choice, Pane, Shown, Tag

G = TypeVar("G", bound=AnyGame)
C = TypeVar("C", bound=Character)


class Screens(NamedTuple, Generic[G, C]):
    help: Help
    tell: Teller
    gauge: Callable[[C], Gauge]
    running: Callable[[G], Running | None]

    asking: Callable[[View[G], OpenPrompt, Page], Choice]
    choice: Callable[[View[G], C, Page], Choice]
    """What a character can do while no prompt waits for them."""
    next_step: Callable[[View[G], Page], Choice | None]
    """The GM's, where the rules give one."""
    fight: Callable[[str], Do]
    """What starts the fight of a scene with this name."""
    fight_here: Do
    """What starts one with whoever is on stage."""

    sheet: Callable[[View[G], C], Iterable[Shown]]
    uses: Callable[[C, Own], Button | None]
    """The button that uses a possession."""
    for_several: Callable[[View[G], Sequence[str]], Iterable[Button]]
    """What the GM can do to those who are picked."""

    recipes: Mapping[str, Recipe]
    pool: Callable[[View[G], Command], Sequence[Tag]]
    """What a command would roll first, and every effect on it."""
    panes: Mapping[str, Callable[[View[G], Panel, Page], Pane]]
    stat_line: Callable[[Form], str]
    """Of an NPC that was made in the pane `npc`."""


AnyScreens: TypeAlias = Screens[AnyGame, Character]
