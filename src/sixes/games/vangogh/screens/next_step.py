"""The GM's next thing to do: say what a hit did, play an NPC, or move time on."""

from msgspec.structs import replace

from sixes.engine.view import View
from sixes.games.vangogh import board
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Fight, Game
from sixes.games.vangogh.screens.sheet import harms
from sixes.games.vangogh.screens.turn import attacking
from sixes.screens.figures import opponents
from sixes.screens.page import Page
from sixes.screens.taps import do, opens
from sixes.screens.views import Button, Buttons, Choice, row
from sixes.story import each


def next_step(view: View[Game], page: Page) -> Choice | None:
    game = view.game
    if hit := next((c for c in game.characters.values() if c.hits and c.stage != "off"), None):
        return _what_it_did(hit)
    if game.fight:
        return _in_a_fight(view, game.fight, page)
    if game.challenges:
        main = Button("Roll an interval", do("interval"), "main", "everyone at work rolls once")
        each_one = [
            Button(c.name, opens("challenge", challenge=c.name)) for c in game.challenges.values()
        ]
        return Choice(
            "interval", ("Time passes",), [Buttons([main], "stack"), Buttons(each_one[:4], "pairs")]
        )
    return None


def _what_it_did(character: Character) -> Choice:
    marked = board.harm(replace(character, wounds=0, hits=character.hits[:1]))[0]
    buttons = Buttons(harms([character.name], marked=True), "pairs")
    return Choice(
        "harm", (character.who, f" is {marked}"), [buttons], "What did it do?", wanted=True
    )


def _in_a_fight(view: View[Game], fight: Fight, page: Page) -> Choice:
    fighters = [c for c in view.game.fighters() if not c.out_of_action]
    facing = {
        c.id: foes for c in fighters if c.stance != "bystander" and (foes := opponents(fighters, c))
    }
    onward = Button("Next round", do("next"))
    interval = Button("Roll an interval", do("interval")) if view.game.challenges else None
    if not facing:
        end = Button("End and clear", do("scene end", clear=True), "main")
        return Choice(
            "won", ("The fight is decided",), [Buttons([end], "stack"), row(onward, interval)]
        )
    left = [c for c in fighters if c.id in facing and c.id not in fight.acted]
    if own := [c for c in left if not view.player_of(c.id)]:
        turn = attacking(view, own[0], facing[own[0].id], page)
        return replace(turn, content=[*turn.content, row(onward, interval)])
    if left:
        return Choice(
            "players", ("Still to act: ", *each(c.who for c in left)), [row(onward, interval)]
        )
    main = Buttons([replace(onward, look="main")], "stack")
    return Choice("round", ("Everyone has acted",), [main, row(interval)])
