"""A fight keeps rounds, and marks who has acted. The order is the GM's."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Actor, Command
from sixes.engine.conditions import pass_round
from sixes.engine.game import Event, minds_masks
from sixes.engine.stage import Staged
from sixes.fields import About
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Fight, Game, Play
from sixes.games.vangogh.rules.talents import Calmed
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned, Who


def _in_the_scene(game: Game) -> list[int]:
    """Time passes for a PC who is away, too."""
    return [key for key, character in game.characters.items() if character.stage != "off"]


class RoundBegan(Event, frozen=True, tag="round began"):
    round: int

    def evolve(self, game: Game) -> Game:
        return replace(game, fight=Fight(self.round), last_rolls={})

    def tell(self) -> list[Line]:
        opening = "The fight begins. " if self.round == 1 else ""
        return [(Toned(f"{opening}Round {self.round}", "strong"),)]


class StartFight(Command, frozen=True, tag="combat start"):
    """Begin a fight in rounds, among everyone on stage."""

    example = "combat start Bandits"
    who: Annotated[tuple[str, ...], About("NPCs to bring on.", "character", positional=True)] = ()

    def decide(self, play: Play) -> None:
        if play.game.fight:
            raise Illegal("A fight is running.", WayOut("End it first", "scene end"))
        play.bring_in(*play.find_all(self.who))
        play.emit(RoundBegan(1))


class NextRound(Command, frozen=True, tag="next"):
    """Begin the next round of the fight."""

    example = "next"

    def decide(self, play: Play) -> None:
        if play.game.fight is None:
            raise Illegal("No fight is running.", WayOut("Begin one", "combat start"))
        following = play.game.fight.round + 1
        pass_round(play, _in_the_scene(play.game))
        play.emit(RoundBegan(following))


class Acted(Event, frozen=True, tag="acted"):
    who: Who

    def evolve(self, game: Game) -> Game:
        assert game.fight
        return replace(game, fight=replace(game.fight, acted=(*game.fight.acted, self.who.id)))


def mark_acted(play: Play, character: Character) -> None:
    fight = play.game.fight
    if fight and character.id not in fight.acted and play.audience == "public":
        play.emit(Acted(play.now(character).who))


class Did(Event, frozen=True, tag="did"):
    who: Who
    deed: str

    def evolve(self, game: Game) -> Game:
        return game if self.who.stage == "off" else replace(game, last_rolls={})

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, f": {self.deed}")]


class Act(Command, frozen=True, tag="act"):
    """Do something that needs no roll. In a fight, it is this round's action."""

    example = 'act Bram "bars the door"'
    for_players = True
    who: Actor
    deed: Annotated[str, About("What they do.")]

    def decide(self, play: Play) -> None:
        character = play.actor(self.who).check_standing()
        mark_acted(play, character)
        play.emit(Did(character.who, self.deed))


class SceneEnded(Event, frozen=True, tag="scene ended"):
    quietly: bool = False

    def evolve(self, game: Game) -> Game:
        return replace(game, fight=None, last_rolls={})

    def tell(self) -> list[Line]:
        return [] if self.quietly else [(Toned("The scene is over.", "strong"),)]


def end_scene(play: Play, quietly: bool = False) -> None:
    play.emit(SceneEnded(quietly))
    pass_round(play, _in_the_scene(play.game), last=True)
    for character in play.game.characters.values():
        if character.stirred:
            play.emit(Calmed(character.who))


class EndScene(Command, frozen=True, tag="scene end"):
    """End the scene and any fight in it, so that Passions give their points again."""

    example = "scene end"
    clear: Annotated[bool, About("Also take the fallen NPCs off stage.")] = False

    def decide(self, play: Play) -> None:
        end_scene(play)
        for character in play.game.characters.values():
            if (
                self.clear
                and character.npc
                and character.out_of_action
                and character.stage != "off"
            ):
                play.emit(Staged(character.who, "off"))
