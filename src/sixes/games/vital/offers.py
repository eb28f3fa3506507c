"""A VitalRPG seat's buttons: answers, a turn's moves, and the chances on them."""

from collections.abc import Iterator

from sixes.engine.offers import Offer, Offers
from sixes.engine.view import OpenPrompt, View
from sixes.games.vital.odds.blow import meeting
from sixes.games.vital.odds.forecast_command import AskForecast
from sixes.games.vital.odds.preview import preview
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.initiative import tied_with
from sixes.games.vital.rules.turns import may_cut_in
from sixes.odds.answer import rounded


def chance_of_roll(pool: Pool, tn: int | None) -> str:
    return "" if tn is None else rounded(meeting(pool, tn))


def answers(view: View[Game], question: OpenPrompt) -> Iterator[Offer]:
    for option in question.options:
        pool = option.pool
        yield Offer(
            option.label,
            "answer",
            {"prompt": question.id, "choice": option.choice},
            pool=str(pool or ""),
            chance=chance_of_roll(pool, option.against) if isinstance(pool, Pool) else "",
            whose=view.name_of(question.who),
            main=not option.lesser,
        )


def moves(view: View[Game], focus: int | None = None) -> Iterator[Offer]:
    game, scene = view.game, view.game.scene
    if scene is None or scene.phase != "turns":
        return
    for member in game.turn_order():
        if not view.seat.holds(member.id):
            continue
        name = game.characters[member.id].name
        who: dict[str, str | int] = {"who": name}
        if member.id == scene.current:
            if not (scene.on_the_move or member.moved):
                yield Offer("Move", "move", who, whose=name)
                if not member.acted:
                    yield Offer("Wait", "wait", who, whose=name)
            yield Offer("End turn", "next", who, whose=name, main=member.acted)
        elif may_cut_in(member) and member.id not in scene.turns:
            yield Offer(f"Interrupt with {name}", "interrupt", who, main=True)
        elif focus in (None, member.id) and tied_with(game, member):
            yield Offer(f"Put {name} first in the tie", "initiative first", who)


OFFERS: Offers[Game] = Offers(answers, moves, preview, lambda game: {}, AskForecast)
