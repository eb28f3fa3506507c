"""NPCs that play themselves, with the tactics that the forecast assumes."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Rolling
from sixes.engine.game import Event, Prompt
from sixes.fields import About
from sixes.games.vital.rules.attack import Attack
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.damage import ChooseHeart
from sixes.games.vital.rules.game import Game, Member, Play, Scene, Tactics
from sixes.games.vital.rules.initiative import open_round
from sixes.games.vital.rules.scene import RoundPrompt, Unresolved
from sixes.games.vital.rules.turns import Acted, TurnBegan, TurnEnded
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned

MOST_ROUNDS = 100
# What is left of an entry's limit is room for a last turn and a round's initiative.
_MOST_BYTES = limits.ENTRY_BYTES * 3 // 4
_PLAIN_ATTACK = Attack(who="", targets=())
_STOPS = {
    "asked": "The GM plays the NPCs again.",
    "party down": "Nobody on the party's side is left standing.",
    "rounds": f"After {MOST_ROUNDS} rounds nobody has won, so the fight waits for the GM.",
    "length": "That is as much of the fight as one action holds, so it waits for the GM.",
}


class AutoBegan(Event, frozen=True, tag="auto began"):
    tactics: Tactics

    def evolve(self, game: Game) -> Game:
        return game.with_scene(replace(game.running(), auto=self.tactics))

    def tell(self) -> list[Line]:
        return [(Toned("The NPCs play themselves.", "faint"),)]


class AutoStopped(Event, frozen=True, tag="auto stopped"):
    why: Literal["asked", "party down", "rounds", "length"]

    def evolve(self, game: Game) -> Game:
        return game.with_scene(replace(game.running(), auto=None))

    def tell(self) -> list[Line]:
        return [(_STOPS[self.why],)]


class Auto(Rolling, frozen=True, kw_only=True, tag="auto"):
    """Have the NPCs, and any PC who is away, play their own turns in this combat."""

    example = "auto --tactics focus"
    all: Annotated[bool, About("Play the PCs too, to the end of this round.", gm=True)] = False
    to_end: Annotated[bool, About("With all: play on to the end of the fight.")] = False
    tactics: Annotated[Tactics, About("Attack the first enemy who stands, or one at random.")] = (
        "spread"
    )
    stop: Annotated[bool, About("Play the NPCs yourself again.")] = False

    def decide(self, play: Play) -> None:
        scene = play.game.running("combat")
        play.in_the_open("everyone follows the turns")
        if self.ask:
            raise Illegal("Turns that play themselves leave no roll open. Play them yourself.")
        if self.stop:
            if scene.auto is None:
                raise Illegal("The NPCs are not playing themselves.", WayOut("Have them", "auto"))
            play.emit(AutoStopped("asked"))
        elif self.all:
            play.reconsider(_waited_for(play.game))
            play.settle()
            _play(play, self.tactics, everyone=True, one_round=not self.to_end)
        else:
            play.emit(AutoBegan(self.tactics))
            go_on(play)


def _waited_for(game: Game) -> list[Prompt]:
    return [p for p in game.prompts if isinstance(p, RoundPrompt | Unresolved | ChooseHeart)]


def go_on(play: Play) -> None:
    """Take up the NPCs' turns again, once whoever held them up has acted or answered."""
    if play.game.scene and play.game.scene.auto:
        _play(play, play.game.scene.auto)


def _play(play: Play, tactics: Tactics, everyone: bool = False, one_round: bool = False) -> None:
    rounds = turns = size = measured = 0
    while (scene := play.game.scene) and not _waited_for(play.game):
        if not play.game.anyone_standing("friend"):
            play.emit(AutoStopped("party down"))
            return
        size += len(msgspec.json.encode(play.events[measured:]))
        measured = len(play.events)
        if size > _MOST_BYTES or (rounds >= MOST_ROUNDS and scene.current is None):
            play.emit(AutoStopped("length" if size > _MOST_BYTES else "rounds"))
            return
        if member := _next_to_act(play.game, scene):
            if not (everyone or _plays_itself(play, member)):
                return
            turns += not member.acted
            _step(play, member, tactics)
        elif one_round and turns:
            return
        else:
            rounds += 1
            open_round(play, scene.round + 1)
        play.settle()


def _next_to_act(game: Game, scene: Scene) -> Member | None:
    """After the last turn of a round, those who wait have their chance."""
    if scene.current is not None:
        return scene.members[scene.current]
    return next((member for member in game.turn_order() if member.status == "waiting"), None)


def _plays_itself(play: Play, member: Member) -> bool:
    character = play.game.characters[member.id]
    return character.away or (character.npc and play.answers_for(member.id).is_gm)


def _step(play: Play, member: Member, tactics: Tactics) -> None:
    """Begin a turn, attack, or end it. An attack may have to wait for a player's defense."""
    character = play.game.characters[member.id]
    if play.game.running().current is None:
        play.emit(TurnBegan(character.who, interrupts=True))
    elif member.acted:
        play.emit(TurnEnded(character.who, quietly=True))
    else:
        target = _target(play, member, tactics)
        play.emit(Acted(character.who))
        play.bring_in(character, target)
        _PLAIN_ATTACK.roll(play, character, character.weapons()[0], [target])


def _target(play: Play, attacker: Member, tactics: Tactics) -> Character:
    enemies = play.game.standing("friend" if attacker.role == "hostile" else "hostile")
    place = play.dice.pick(len(enemies)) if tactics == "spread" and enemies[1:] else 0
    return play.game.characters[enemies[place].id]
