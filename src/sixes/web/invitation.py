"""Handing round the code, seeing who is there, and taking a seat to another device."""

from collections.abc import Iterator

from sixes.refusal import Illegal
from sixes.screens.page import Panel
from sixes.screens.taps import Visit, do
from sixes.screens.views import Address, Button, Item, Pane, Section, Shown, Words, remark, row
from sixes.store.keys import Place
from sixes.table import access
from sixes.text import listed
from sixes.web.sitting import Links, Sitting


def pane(sitting: Sitting, panel: Panel) -> Pane:
    links = sitting.kept.links
    renew = Button(
        "Renew the invitation and the screen's link",
        do("renew"),
        asks="The old links will stop working, for good. Seated players stay. Renew them?",
    )
    more = [
        Address("GM of this game alone. Keep it secret", links.to(links.gm)),
        row(renew),
    ]
    players: list[Shown] = [*_players(sitting)] or [remark("Nobody has joined yet.")]
    content = [
        *_code(links, sitting.visitor.live.shows_its_code),
        Section("Players", players),
        Address("Shared screen, for a TV", links.to(links.screen)),
        Section("More links", more, folded=True),
    ]
    return Pane("Invite", content, stays=True)


def _code(links: Links, on_the_screen: bool) -> Iterator[Shown]:
    link = links.to(links.invitation)
    if not links.shared:
        yield Words([("Only this computer can reach the table. Nobody gets in without a link.",)])
        yield row(Button("Let phones in", do("share"), "main"))
        yield Address("Invitation, for this computer only", link)
        return
    yield Address("Invitation", link, as_code=True)
    if others := links.origins()[1:]:
        yield remark(f"If phones cannot reach it, begin the link with {listed(others, 'or')}.")
    show = Button(
        "Show it on the shared screen", do("show code", on=not on_the_screen), pressed=on_the_screen
    )
    shut = Button(
        "Shut phones out",
        do("stop sharing"),
        "quiet",
        asks="Every phone will lose the table, until you let them in again. Shut them out?",
    )
    yield row(show, shut if links.address.share else None)


def _players(sitting: Sitting) -> Iterator[Item]:
    view, home = sitting.view, sitting.visitor.home
    for seat in view.seats.values():
        if not seat.is_gm:
            here = "connected" if seat.id in sitting.visitor.live.present else "not connected"
            plays = listed(filter(None, map(view.name_of, seat.characters)))
            buttons = row(
                Button(
                    "See as",
                    Visit(f"{home}?as={seat.id}", new_tab=True),
                    "quiet",
                    spoken=f"See as {seat.name}",
                ),
                Button(
                    "Remove",
                    do("seat remove", player=seat.name),
                    "quiet",
                    asks=f"Remove {seat.name} from the table? That cannot be undone.",
                    spoken=f"Remove {seat.name}",
                ),
            )
            yield Item(seat.name, " · ".join(filter(None, [plays, here])), [buttons])


def elsewhere(sitting: Sitting, panel: Panel) -> Pane:
    visitor = sitting.visitor
    if visitor.role != "player":
        raise Illegal("Only a player can take their own seat elsewhere.")
    secret = access.link(visitor.table.store, Place(visitor.table.game.id, "player", visitor.seat))
    how = (
        "Scan it or open it on another device, or give it to /game join in Discord. It works once."
    )
    return Pane(
        "Use this seat elsewhere",
        [remark(how), Address("Your seat", sitting.kept.links.to(secret), as_code=True)],
    )
