"""The GM's next thing to do in a combat, a chase or a race."""

from msgspec.structs import replace

from sixes.engine.view import View
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game, Scene
from sixes.games.vital.screens.turn import choice
from sixes.screens.choices import left_to_a_player
from sixes.screens.figures import kind_of
from sixes.screens.page import Page
from sixes.screens.taps import Toggle, do, opens
from sixes.screens.views import Button, Buttons, Choice, row
from sixes.story import each


def next_step(view: View[Game], page: Page) -> Choice | None:
    game = view.game
    if (scene := game.scene) is None:
        return None
    if not game.anyone_standing() or (
        scene.kind == "combat" and not game.anyone_standing("friend")
    ):
        end = Button("End the scene", do("scene end", clear=True), "main")
        heal = Button("Heal the party", do("heal", who="party"))
        return Choice("defeat", ("The party is down",), [Buttons([end], "stack"), row(heal)])
    current = game.characters.get(scene.current or 0)
    if scene.on_the_move:
        return _on_the_move(scene, current)
    if current is None:
        waiting = [game.who(m.id) for m in game.turn_order() if m.status == "waiting"]
        title = (*each(waiting), " may still interrupt") if waiting else ("The round is over",)
        return Choice(
            "round", title, [Buttons([Button("Next round", do("next"), "main")], "stack")]
        )
    if left_to_a_player(view, current.id):
        return _a_players_turn(view, scene, current)
    if scene.kind != "combat" or not (current.npc or current.away):
        return choice(view, current, page)
    by_hand = Toggle("opened", [f"one by one in {game.bookmark.scene}"])
    if by_hand.names[0] not in page.opened:
        return _the_npcs_are_up(current, by_hand)
    turn, back = choice(view, current, page), Button("Stop playing each turn", by_hand, "quiet")
    return replace(turn, content=[*turn.content, row(back)])


def _a_players_turn(view: View[Game], scene: Scene, character: Character) -> Choice:
    name = character.name
    buttons = row(
        Button("Play for them", opens("turn", who=name)),
        Button("End their turn", do("next", who=name)),
        Button("Take the NPCs back", do("auto", stop=True), "quiet") if scene.auto else None,
    )
    return Choice(
        "player",
        (character.who, "'s turn"),
        [buttons],
        f"Waiting for {view.player_of(character.id)}",
    )


def _the_npcs_are_up(character: Character, by_hand: Toggle) -> Choice:
    play = Button("Play the NPCs' turns", do("auto"), "main", "until a player is needed")
    others = row(Button("One by one", by_hand), Button("Skip", do("next", who=character.name)))
    return Choice(
        "npcs",
        (f"{kind_of(character.name)} is up",),
        [Buttons([play], "stack"), others],
        wanted=True,
    )


def _on_the_move(scene: Scene, current: Character | None) -> Choice:
    roll = f"{scene.kind} roll"
    has_terms = scene.kind == "chase" or scene.tn is not None
    main = Button("Roll the next round", do(roll) if has_terms else opens(roll), "main")
    others = [Button("New terms…", opens(roll))]
    if scene.kind == "chase":
        others += [Button("Caught", do("chase caught")), Button("Roll off", do("chase settle"))]
    if current:
        others.append(Button("Play that turn", opens("turn", who=current.name)))
    title = (current.who, " may act first") if current else (f"The {scene.kind} is on",)
    return Choice(scene.kind, title, [Buttons([main], "stack"), Buttons(others, "pairs")])
