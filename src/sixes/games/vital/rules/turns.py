"""Turns: movement, a full action and Free Actions, waiting and interrupting."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Actor, Command, Rolling
from sixes.engine.game import Event, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game, Member, Play
from sixes.games.vital.rules.scene import Unresolved, round_prompts
from sixes.refusal import Forbidden, GMCall, Illegal, WayOut
from sixes.story import Line, Toned, Who

Anyway = Annotated[bool, About("Overrule the turn order or the reach.", gm=True)]
Current = Annotated[str, About("Whose turn it is.", "character", positional=True)]


class TurnBegan(Event, frozen=True, tag="turn began"):
    who: Who
    interrupts: bool = False

    def evolve(self, game: Game) -> Game:
        game = game.with_member(replace(game.member(self.who), status="ready"))
        return game.with_scene(replace(game.running(), turns=(*game.running().turns, self.who.id)))

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " cuts in, and takes their turn.")] if self.interrupts else []


class TurnEnded(Event, frozen=True, tag="turn ended"):
    who: Who
    waits: bool = False
    quietly: bool = False

    def evolve(self, game: Game) -> Game:
        game = game.with_member(
            replace(game.member(self.who), status="waiting" if self.waits else "done")
        )
        return game.with_scene(
            replace(
                game.running(), turns=tuple(t for t in game.running().turns if t != self.who.id)
            )
        )

    @minds_masks
    def tell(self) -> list[Line]:
        if self.waits:
            return [(self.who, " waits.")]
        return [] if self.quietly else [(self.who, "'s turn ends.")]


class Acted(Event, frozen=True, tag="acted"):
    who: Who

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), acted=True))


class Overruled(Event, frozen=True, tag="overruled"):
    who: Who
    call: str

    @minds_masks
    def tell(self) -> list[Line]:
        return [(Toned("GM's call: ", "strong"), self.who, f" {self.call}.")]


def overrule(play: Play, character: Character, anyway: bool, refusal: str, call: str) -> None:
    """The rules hold unless the GM says otherwise, and the log shows it when the GM does."""
    if not anyway:
        if play.seat.is_gm:
            raise GMCall(refusal, WayOut("You can allow it", option="anyway"))
        raise Illegal(refusal)
    play.emit(Overruled(character.who, call))


def may_cut_in(member: Member) -> bool:
    return member.status == "waiting" or (member.early and member.status == "ready")


def _follows_on(play: Play, member: Member) -> bool:
    """Whether the GM, by acting for this member, simply moves on from a finished turn."""
    scene = play.game.running()
    finished = scene.current is not None and scene.members[scene.current].acted
    return play.seat.is_gm and finished and play.game.up_next() == member


def each_in_turn(play: Play, group: list[Character], anyway: bool) -> Iterator[Character]:
    """Give each of a group the turn, until someone else's comes. Each acts before the next."""
    left, scene = {character.id: character for character in group}, play.game.scene
    if scene and scene.current is not None and not round_prompts(play.game):
        for key in scene.current, *play.game.turns_to_come():
            scene = play.game.running()
            current = scene.members[scene.turns[-1]]
            if play.game.characters[key].out_of_action or (key == current.id and current.acted):
                continue
            if key not in left or not (key == current.id or current.acted):
                break
            if key != current.id:
                _pass_turn(play, key)
            if not scene.members[key].acted:
                yield left.pop(key)
    # The rest are outside the scene, or out of turn, which their action then refuses or notes.
    none_acted = len(left) == len(group)
    for character in left.values():
        if anyway or none_acted or not (scene and character.id in scene.members):
            yield character


def _pass_turn(play: Play, to: int) -> None:
    play.emit(TurnEnded(play.game.who(play.game.running().turns[-1]), quietly=True))
    if play.game.running().current is None:
        play.emit(TurnBegan(play.game.who(to)))


def _cut_in(play: Play, character: Character) -> None:
    scene = play.game.running()
    if scene.phase != "turns":
        raise Illegal("Initiative is still being rolled. Wait for it.")
    if any(isinstance(prompt, Unresolved) for prompt in play.game.prompts):
        raise Illegal("An action has been rolled, so it is too late to interrupt. Let it finish.")
    play.emit(TurnBegan(character.who, interrupts=True))


def _take_turn(play: Play, character: Character, anyway: bool) -> bool:
    """Make it this character's turn if it may be. False if they act outside any turn."""
    scene = play.game.scene
    if scene is None or (member := scene.members.get(character.id)) is None:
        return False
    if scene.current == member.id:
        return True
    if scene.current is not None and _follows_on(play, member):
        play.emit(TurnEnded(play.game.who(scene.current), quietly=True))
        play.settle()
        return True
    if may_cut_in(member) and member.id not in scene.turns and not anyway:
        _cut_in(play, character)
        return True
    current = None if scene.current is None else play.game.characters[scene.current]
    if current and play.knows(current):
        refusal = f"It is {current.name}'s turn, not {character.name}'s."
    else:
        refusal = f"It is not {character.name}'s turn."
    first = "End that turn first." if current else "Begin the next round first."
    way_out = first if play.seat.is_gm else "Wait for it."
    overrule(play, character, anyway, f"{refusal} {way_out}", "acts out of turn")
    return False


class Action(Rolling, frozen=True, kw_only=True):
    """Something that a character does, which in a scene needs their turn."""

    for_players = True
    free: Annotated[bool, About("Make it a free action.")] = False
    anyway: Anyway = False

    def begin(self, play: Play, character: Character, free: bool = False) -> None:
        character.check_standing()
        if not _take_turn(play, character, self.anyway) or free:
            return
        if self.free:
            play.emit(FreeAction(character.who))
        elif play.game.member(character).acted:
            refusal = f"{character.name} has taken a full action this turn. End the turn first."
            overrule(play, character, self.anyway, refusal, "takes another full action")
        else:
            play.emit(Acted(character.who))


class Hostile(Action, frozen=True, kw_only=True):
    """An action against someone."""

    def engage(
        self, play: Play, actor: Character, targets: list[Character], free: bool = False
    ) -> None:
        if self.free and not play.seat.is_gm:
            raise Forbidden("Acting against someone is a full action. Ask the GM to make it free.")
        members = play.game.scene.members if play.game.scene else {}
        if actor.check_standing().id not in members and any(t.id in members for t in targets):
            refusal = f"{actor.name} is not in the scene. The GM can bring them in."
            overrule(play, actor, self.anyway, refusal, "acts from outside the scene")
        self.begin(play, actor, free)
        play.bring_in(actor, *targets)


class FreeAction(Event, frozen=True, tag="free action"):
    who: Who

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " takes a free action.")]


class Did(Event, frozen=True, tag="did"):
    who: Who
    deed: str

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, f": {self.deed}")]


class Act(Action, frozen=True, tag="act"):
    """Take a full or free action that needs no roll."""

    example = 'act Jo "bars the door" --free'
    who: Actor
    deed: Annotated[str, About("What they do.")]

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        self.begin(play, character)
        play.emit(Did(character.who, self.deed))


class Moved(Event, frozen=True, tag="moved"):
    who: Who
    where: str = ""

    def evolve(self, game: Game) -> Game:
        return game.with_member(replace(game.member(self.who), moved=True))

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, f" moves {self.where}".rstrip(), ".")]


class Move(Command, frozen=True, tag="move"):
    """Take a turn's movement."""

    example = 'move Jo "behind the altar"'
    for_players = True
    who: Actor
    where: Annotated[str, About("Where to.", positional=True)] = ""
    anyway: Anyway = False

    def decide(self, play: Play) -> None:
        character = play.actor(self.who).check_standing()
        member, scene = play.game.member(character), play.game.running()
        if member.moved or scene.on_the_move:
            refusal = f"{character.name} has had this round's movement."
            overrule(play, character, self.anyway, refusal, "moves again")
        _take_turn(play, character, self.anyway)
        play.emit(Moved(character.who, self.where))


def current_character(play: Play, name: str) -> Character:
    """The character whose turn it is. A name guards against a turn that has moved on."""
    scene = play.game.running()
    named = play.actor(name) if name else None
    if scene.current is None:
        raise Illegal("It is nobody's turn.", WayOut("Move the scene on", "next"))
    if named and named.id != scene.current:
        raise Illegal(f"It is not {named.name}'s turn.", WayOut("See whose it is", "show"))
    if not play.seat.holds(scene.current):
        raise Illegal("It is not your turn. Wait for it.")
    return play.game.characters[scene.current]


class Wait(Command, frozen=True, tag="wait"):
    """Hold a turn, to take it later in the round."""

    example = "wait"
    for_players = True
    who: Current = ""

    def decide(self, play: Play) -> None:
        scene = play.game.running()
        if scene.on_the_move:
            raise Illegal(
                f"Nobody waits in a {scene.kind}.", WayOut("Act, or give up the turn", "next")
            )
        named = play.actor(self.who) if self.who else None
        if named and scene.current and _follows_on(play, play.game.member(named)):
            _take_turn(play, named, anyway=False)
        character = current_character(play, self.who)
        member = play.game.member(character)
        if member.acted or member.moved:
            raise Illegal(
                f"{character.name} has begun their turn, so cannot wait.", WayOut("End it", "next")
            )
        play.emit(TurnEnded(character.who, waits=True))


class Interrupt(Command, frozen=True, tag="interrupt"):
    """Take a turn that was held, even in the middle of another's."""

    example = "interrupt Jo"
    for_players = True
    who: Actor

    def decide(self, play: Play) -> None:
        character = play.actor(self.who).check_standing()
        if not may_cut_in(play.game.member(character)) or character.id in play.game.running().turns:
            raise Illegal(f"{character.name} is not waiting. Only those who wait can interrupt.")
        _cut_in(play, character)


def carry_on(play: Play) -> None:
    """End the turns of the fallen, and begin the next one."""
    turns = play.game.running().turns
    fallen = [member for member in turns if play.game.characters[member].out_of_action]
    if (turns and not fallen) or round_prompts(play.game):
        return
    for member in fallen:
        play.emit(TurnEnded(play.game.who(member), quietly=True))
    if play.game.running().current is None and (following := play.game.up_next()):
        play.emit(TurnBegan(play.game.who(following.id)))
