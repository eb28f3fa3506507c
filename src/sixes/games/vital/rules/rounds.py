"""Running a scene of any kind: moving it on, joining, leaving and ending it."""

from typing import Annotated

from sixes.adventure.commands import Opening
from sixes.engine.command import Command, OneOrGroup, Rolling, Several
from sixes.engine.stage import Staged
from sixes.fields import About
from sixes.games.vital.rules import chase, groups, initiative, race, turns
from sixes.games.vital.rules.combat import StartCombat, Together, fighter
from sixes.games.vital.rules.distances import FARTHEST, DistanceSet, runners
from sixes.games.vital.rules.game import Member, Play
from sixes.games.vital.rules.initiative import roll_initiative
from sixes.games.vital.rules.scene import (
    Joined,
    check_between_rolls,
    end_scene,
    leave,
    round_prompts,
)
from sixes.games.vital.rules.turns import Current, TurnEnded, current_character
from sixes.refusal import Illegal, WayOut

_RULES = {"combat": initiative, "initiative": initiative, "chase": chase, "race": race}


def carry_on(play: Play) -> None:
    """Do whatever follows by itself from where the game stands."""
    groups.carry_on(play)
    _check_end(play)
    scene = play.game.scene
    if scene is None or scene.phase == "roll off":
        return
    if scene.phase == "turns":
        turns.carry_on(play)
    elif not round_prompts(play.game):
        with play.heard_by(scene.audience):
            _RULES[scene.kind].carry_on(play)


def on_moving_on(play: Play) -> None:
    if play.game.scene:
        end_scene(play, "called")
    # A group roll that is called off has no result, even if some have rolled.
    for gathering in play.game.gatherings.values():
        play.emit(groups.Gathered(gathering.id, gathering.counts, audience=gathering.audience))


def _check_end(play: Play) -> None:
    scene = play.game.scene
    if scene is None:
        return
    if scene.kind == "chase":
        chase.check_end(play)
    elif scene.kind == "combat" and not play.game.anyone_standing("hostile"):
        end_scene(play, "hostiles down")
    elif not scene.members or (scene.kind == "race" and not play.game.anyone_standing()):
        end_scene(play, "empty")


class Next(Rolling, frozen=True, tag="next"):
    """End the turn. After the last one, begin the next round."""

    example = "next"
    for_players = True
    who: Current = ""

    def decide(self, play: Play) -> None:
        scene = check_between_rolls(play.game.running())
        if scene.current is not None or self.who or not play.seat.is_gm:
            play.emit(TurnEnded(current_character(play, self.who).who))
            play.settle()
            # Those who wait get a last chance, and the GM sets the terms of a chase or race.
            waiting = any(member.status == "waiting" for member in play.game.standing())
            if play.game.running().current is not None or (
                (waiting or scene.on_the_move) and not (self.dice and play.seat.is_gm)
            ):
                return
        if not play.game.standing():
            raise Illegal(
                "Everyone is out of action.", WayOut("Heal someone, or end the scene", "scene end")
            )
        if scene.on_the_move:
            _RULES[scene.kind].open_round(play)
        else:
            initiative.open_round(play, scene.round + 1)


class Join(Rolling, frozen=True, tag="scene join"):
    """Bring characters into the running scene."""

    example = "scene join Sexton"
    who: Annotated[tuple[str, ...], About("Who joins. A runner can be Jo@3.", "character")]
    ally: Annotated[bool, About("NPCs join on the party's side.")] = False
    target: Annotated[bool, About("They join those who flee.")] = False
    together: Together = False

    def decide(self, play: Play) -> None:
        scene = play.game.running()
        play.in_the_open("everyone sees who is in the scene")
        if self.target and scene.kind != "chase":
            raise Illegal("Only a chase has targets. Let them join as anyone else does.")
        if (self.ally or self.together) and scene.on_the_move:
            raise Illegal(f"A {scene.kind} has neither allies nor initiative dice. Just name them.")
        joining = [member for member in self._members(play) if member.id not in scene.members]
        if not joining:
            raise Illegal("They are in the scene already.")
        for member in joining:
            play.bring_in(play.game.characters[member.id])
            play.emit(Joined(play.game.who(member.id), member))
        if scene.round and not scene.on_the_move:
            roll_initiative(play, joining)

    def _members(self, play: Play) -> list[Member]:
        scene = play.game.running()
        kind, start = scene.kind, scene.start or max(m.distance for m in scene.members.values())
        if kind == "race":
            return list(runners(play, self.who, "racer", start, FARTHEST).values())
        if kind == "chase" and not self.target:
            return list(runners(play, self.who, "chaser", start, chase.FARTHEST_START).values())
        characters = play.game.able(play.find_all(self.who))
        if kind == "chase":
            return [Member(character.id, "target") for character in characters]
        hostile = kind == "combat" and not self.ally
        return [fighter(c, hostile and c.npc, self.together) for c in characters]


class StartEncounter(Opening, frozen=True, tag="encounter start"):
    """Bring the NPCs of a scene or a prepared encounter on stage, and into a combat."""

    example = "encounter start Belfry --show open"
    together: Together = False
    no_fight: Annotated[bool, About("Only bring them on stage.")] = False

    def decide(self, play: Play) -> None:
        if self.together and self.no_fight:
            raise Illegal("With no fight there is no initiative to share. Choose one of the two.")
        npcs, in_an_adventure = self.bring_on(play)
        if not self.no_fight and any(npc.stance == "foe" for npc in npcs):
            names = tuple(npc.name for npc in npcs if npc.stance != "bystander")
            fight = Join if play.game.scene else StartCombat
            fight(who=names, together=self.together or in_an_adventure).decide(play)
        if not play.events:
            raise Illegal("They are on stage already.")


class Leave(Command, frozen=True, tag="scene leave"):
    """Take characters out of the running scene."""

    example = "scene leave Reis"
    who: Several

    def decide(self, play: Play) -> None:
        characters, members = play.find_all(self.who), play.game.running().members
        for character in [c for c in characters if c.id in members] or characters:
            leave(play, play.game.member(character).id)


class SetDistance(Command, frozen=True, tag="scene distance"):
    """Set a chaser's or a racer's distance."""

    example = "scene distance Jo 2"
    who: OneOrGroup
    distance: Annotated[int, About("The distance.", low=1, high=FARTHEST)]

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            if play.game.member(character).role not in ("chaser", "racer"):
                raise Illegal(f"{character.name} has no distance. Only chasers and racers do.")
            play.emit(DistanceSet(character.who, self.distance))


class End(Command, frozen=True, tag="scene end"):
    """End the running scene, and close its prompts."""

    example = "scene end"
    clear: Annotated[bool, About("Also take the fallen NPCs off stage.")] = False

    def decide(self, play: Play) -> None:
        npcs = (c for c in play.game.characters.values() if c.npc and c.stage != "off")
        fallen = [npc for npc in npcs if npc.out_of_action] if self.clear else []
        # A combat that is won has ended by itself, and still leaves its fallen.
        if play.game.scene or not fallen:
            end_scene(play, "called")
        for npc in fallen:
            play.emit(Staged(npc.who, "off"))
