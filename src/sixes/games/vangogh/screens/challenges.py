"""One Extended challenge: its terms, who is at work, and what can be done about it."""

from collections.abc import Iterator

from sixes.engine.view import View
from sixes.games.vangogh import board
from sixes.games.vangogh.rules.challenges import Challenge, Opposed
from sixes.games.vangogh.rules.extended import terms
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.screens.running import tally
from sixes.games.vangogh.screens.stakes import HELP
from sixes.screens.page import Page, Panel
from sixes.screens.taps import do, opens
from sixes.screens.views import Button, Buttons, Item, Pane, Section, Shown, remark, row


def pane(view: View[Game], panel: Panel, page: Page) -> Pane:
    challenge = view.game.challenge(panel.given.text("challenge"))
    join = Button(
        "Put someone to work" if view.seat.is_gm else "Work on it",
        opens("challenge join", challenge=challenge.name),
    )
    content: list[Shown] = [
        tally(view.game, challenge),
        remark(f"{challenge.kind}: {terms(view.game, challenge)}"),
        Section("At work", [*_workers(view, challenge), row(join)]),
    ]
    if isinstance(challenge, Opposed) and challenge.standing[2:]:
        content.append(Section("Sides", list(_rivals(view, challenge))))
    if view.seat.is_gm:
        content.append(Section("The GM's to do", [Buttons(list(_running_it(challenge)))]))
    return Pane(
        challenge.name, [*content, *HELP.terms_in([challenge.kind, "Interval"])], stays=True
    )


def _workers(view: View[Game], challenge: Challenge) -> Iterator[Item]:
    for who, worker in challenge.workers.items():
        name = view.name_of(who)
        side = challenge.sides[worker.side].name if isinstance(challenge, Opposed) else ""
        assists = who in challenge.crew(worker.side)[1]
        notes = [
            worker.trait,
            side,
            "assists" if assists else "",
            "has stepped away" if worker.away else "",
        ]
        leave = do("challenge leave", who=[name], challenge=challenge.name)
        buttons = row(
            Button(
                "Return",
                do("challenge join", who=name, challenge=challenge.name),
                spoken=f"{name} returns",
            )
            if worker.away
            else Button("Step away", leave, spoken=f"{name} steps away"),
            Button(
                "Give up",
                do("challenge leave", give_up=True, **leave.values),
                "quiet",
                spoken=f"{name} gives up",
            ),
        )
        yield Item(name, " · ".join(filter(None, notes)), [buttons] if view.seat.holds(who) else [])


def _rivals(view: View[Game], challenge: Opposed) -> Iterator[Item]:
    rivals = challenge.rivals(challenge.tallies)
    for index in challenge.standing:
        side = challenge.sides[index].name
        leads = view.seat.is_gm or any(map(view.seat.holds, challenge.crew(index)[0]))
        others = (challenge.sides[other].name for other in challenge.standing if other != index)
        buttons = [
            Button(
                rival,
                do("challenge oppose", challenge=challenge.name, side=side, rival=rival),
                spoken=f"{side} opposes {rival}",
            )
            for rival in others
        ]
        yield Item(
            side,
            board.rivalry(challenge, index, rivals[index]),
            [Buttons(buttons)] if leads else [],
        )


def _running_it(challenge: Challenge) -> Iterator[Button]:
    name = challenge.name
    yield Button("Bonus dice…", opens("challenge bonus", challenge=name))
    yield Button("Set its numbers…", opens("challenge set", challenge=name))
    yield Button("Roll this one alone", do("interval", challenges=[name]))
    if challenge.hidden or challenge.hide_difficulty:
        yield Button(
            "Reveal it" if challenge.hidden else "Reveal its difficulty",
            do("challenge reveal", challenge=name),
        )
    if not challenge.hidden:
        yield Button("Hide it", do("challenge hide", challenge=name))
    if not challenge.hide_difficulty:
        yield Button("Hide its difficulty", do("challenge hide", challenge=name, difficulty=True))
    if isinstance(challenge, Opposed):
        yield Button("Eliminate a side…", opens("challenge eliminate", challenge=name))
    yield Button("End it…", opens("challenge end", challenge=name), "danger")
