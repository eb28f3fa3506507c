"""The pane that a page has open. It is drawn off the event loop, so it may read the store."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes.refusal import Forbidden, Refusal
from sixes.screens.command_form import CommandForm
from sixes.screens.figures import face_of, kind_of
from sixes.screens.find import Findable, find_pane
from sixes.screens.page import Panel
from sixes.screens.sheet import sheet_of, stash_of
from sixes.screens.taps import opens
from sixes.screens.views import Button, Buttons, Pane, Picture, Shown, Words
from sixes.web import editor, gm_panes, invitation, looking_back, menu
from sixes.web.sitting import Sitting

Opener = Callable[[Sitting, Panel], Shown]
_ALSO_CALLED = {
    "Invite": "players phones code link see as",
    "Open the shared screen": "tv projector",
    "How to play": "help rules",
}


def _character(sitting: Sitting, panel: Panel) -> Pane:
    view = sitting.view
    first, *copies = view.characters(panel.given.all("who") or [""])
    if not copies:
        return Pane(first.name, list(sheet_of(view, sitting.screens, first)), stays=True)
    buttons = [
        Button(
            c.name,
            opens("character", who=c.name),
            face=face_of(c),
            hearts=sitting.screens.gauge(c).hearts,
        )
        for c in (first, *copies)
    ]
    return Pane(kind_of(first.name), [Buttons(buttons, "stack")], stays=True)


def _find(sitting: Sitting, panel: Panel) -> Pane:
    gm = sitting.view.seat.is_gm
    others = [
        Findable(button, _ALSO_CALLED.get(button.label, ""), gm and button.look == "filled")
        for button in menu.places(sitting)
    ]
    scenes = [scene.name for scene in sitting.kept.scenes]
    return find_pane(sitting.view, sitting.screens, panel, sitting.page, others, scenes)


def _help(sitting: Sitting, panel: Panel) -> Pane:
    return replace(
        sitting.screens.help.pane(sitting.view.system.title, panel.given.text("term")), stays=True
    )


def _stash(sitting: Sitting, panel: Panel) -> Pane:
    return Pane("The party's stash", stash_of(sitting.view), stays=True)


def _picture(sitting: Sitting, panel: Panel) -> Pane:
    picture = Picture(panel.given.text("file"), panel.given.text("caption"))
    return Pane(picture.caption or "A handout", [picture], wide=True)


_FOR_EVERYONE: dict[str, Opener] = {
    "character": _character,
    "find": _find,
    "help": _help,
    "stash": _stash,
    "picture": _picture,
    "menu": menu.pane,
    "journal": looking_back.journal,
    "search": looking_back.search,
    "elsewhere": invitation.elsewhere,
}
_FOR_THE_GM: dict[str, Opener] = {"invite": invitation.pane, "write": editor.pane} | gm_panes.PANES
NAMES = (*_FOR_EVERYONE, *_FOR_THE_GM)
# These take long to make, and so are made again only when their own form changes.
_STEADY = ("journal", "search", "elsewhere", "write", "bestiary")


def depends_on(sitting: Sitting) -> object:
    panel = sitting.page.panel
    if panel is None or panel.pane in _STEADY:
        return panel and (panel, sitting.page.form(panel.key))
    live, kept = sitting.visitor.live, sitting.kept
    return (
        sitting.view,
        sitting.page,
        kept.links,
        kept.forecast,
        kept.adventure_forecast,
        live.present,
        live.shows_its_code,
    )


class OpenPane(Shown, frozen=True):
    key: str
    pane: Shown


def pane_of(sitting: Sitting) -> OpenPane | None:
    if (panel := sitting.page.panel) is None:
        return None
    try:
        return OpenPane(panel.key, _opened(sitting, panel))
    except Refusal as refusal:
        return OpenPane(panel.key, Pane("That cannot be shown now", [Words([(str(refusal),)])]))


def _opened(sitting: Sitting, panel: Panel) -> Shown:
    view, screens, name = sitting.view, sitting.screens, panel.pane
    if opener := _FOR_EVERYONE.get(name) or (view.seat.is_gm and _FOR_THE_GM.get(name)):
        return opener(sitting, panel)
    if name in screens.panes:
        return screens.panes[name](view, panel, sitting.page)
    if name not in screens.recipes or not (
        view.seat.is_gm or view.system.commands[name].for_players
    ):
        raise Forbidden("That is the GM's to do.")
    scenes = [scene.name for scene in sitting.kept.scenes]
    form = CommandForm(
        view, view.system.commands[name], screens.recipes[name], panel, sitting.page, scenes
    )
    return form.pane(screens, sitting.visitor.table.folder.offers)
