"""A VitalRPG game as pictures in text: hearts, the turn order and the tracks."""

from collections.abc import Container, Sequence

from sixes.engine.board import remarks
from sixes.fields import Holds
from sixes.games.vital.rules.character import VITALS, Character, FullSheet, Possession
from sixes.games.vital.rules.distances import FARTHEST
from sixes.games.vital.rules.game import Game, Member, Scene
from sixes.games.vital.rules.scene import round_name, scene_name
from sixes.games.vital.rules.turns import may_cut_in
from sixes.games.vital.sheet import possession_table
from sixes.story import Line, Toned, Typed, columns, each

_MOST_HEARTS_DRAWN = 12


def describe(character: Character) -> dict[str, object]:
    return {
        "vp": character.vp,
        "health": character.health,
        "out_of_action": character.out_of_action,
        "dead": character.dead,
        "attack": str(character.pool("attack")),
        "defense": str(character.pool("defense")),
        "damage": str(character.weapons()[0].damage),
        "characteristics": {trait: str(character.pool(trait)) for trait in VITALS},
        "hearts": character.unlost(),
        "possessions": list(map(describe_possession, character.possessions)),
    }


def describe_possession(possession: Possession) -> dict[str, object]:
    return possession_table(possession) | {"count": possession.held}


def house_rules(game: Game) -> dict[str, tuple[object, str]]:
    return {"ties": (game.rules.ties, f"Ties go to the {game.rules.ties}.")}


def names(game: Game, characters: Sequence[Character], holds: Holds) -> list[str]:
    if holds == "possession":
        return [p.name for held in (*(c.possessions for c in characters), game.stash) for p in held]
    return list(VITALS) if holds == "trait" else []


def _hearts(character: Character) -> Line:
    if character.veiled:
        return ()
    if character.health > _MOST_HEARTS_DRAWN:
        return (Toned(f"♥ {character.vp}/{character.health}", "bad"),)
    return (Toned("♥" * character.vp, "bad"), Toned("♡" * len(character.lost), "faint"))


def plight(character: Character) -> str:
    if character.dead:
        return "dead"
    return "out of action" if character.out_of_action else ""


def _row(character: Character) -> list[Line]:
    pools = [
        f"attack {character.pool('attack')}",
        f"defense {character.pool('defense')}",
        f"damage {character.weapons()[0].damage}",
    ]
    shown = [() if character.veiled else (pool,) for pool in pools]
    return [(character.who,), _hearts(character), *shown, remarks(character, plight(character))]


def draw_cast(game: Game) -> list[Line]:
    return columns(map(_row, game.characters.values()))


def draw_sheet(character: Character) -> list[Line]:
    lines = columns([_row(character)])
    if character.veiled:
        return lines
    sheet, rows = character.sheet, []
    for trait in VITALS:
        row: list[Line] = [(f"  {trait.title()}",), (str(character.pool(trait)),)]
        if isinstance(sheet, FullSheet):
            held, lost = character.unlost().count(trait), character.lost.count(trait)
            link = sheet.link_of(trait)
            row += [(Toned("♥" * held, "bad"), Toned("♡" * lost, "faint")), (Toned(link, "faint"),)]
        rows.append(row)
    return [*lines, *columns(rows)]


def standing_of(game: Game, member: Member) -> str:
    """Where a member is in the round, in a word or two."""
    scene = game.running()
    if fallen := plight(game.characters[member.id]):
        return fallen
    if member.id == scene.current:
        return "acted" if member.acted else ""
    if member.id in scene.turns:
        return "interrupted"
    if may_cut_in(member):
        return "waiting" if member.status == "waiting" else "may act at any time"
    return "done" if member.status == "done" else ""


def in_order(game: Game) -> list[Member]:
    """Every member: those with a turn first."""
    order = {member.id: member for member in game.turn_order()}
    return list((order | game.running().members).values())


def heading(scene: Scene) -> str:
    words = [scene_name(scene).title()]
    if scene.round or not scene.on_the_move:
        words.append(round_name(scene.round).lower())
    if scene.tn is not None:
        words.append(f"TN {scene.tn}")
    return ", ".join(words)


def _track(member: Member, goal: str) -> Line:
    if member.role == "target":
        return (Toned("· " * FARTHEST, "faint"), Toned(goal, "strong"), " flees")
    spots = range(FARTHEST, 0, -1)
    track = "".join("● " if spot == member.distance else "· " for spot in spots)
    return (f"{track}{goal if member.distance else '●'} {member.distance}",)


def draw_scene(game: Game) -> list[Line]:
    scene = game.scene
    if scene is None:
        return []
    rows = []
    for member in in_order(game):
        character = game.characters[member.id]
        marker = Toned("▶" if member.id == scene.current else " ", "strong")
        place: Line = (f"[{member.initiative}]" if member.initiative else "[ ]",)
        if scene.on_the_move:
            place = _track(member, "⚑" if scene.kind == "race" else "◆")
        standing = (Toned(standing_of(game, member), "faint"),)
        rows.append([(marker, " ", *place), (character.who,), _hearts(character), standing])
    return [(Toned(heading(scene), "strong"),), *columns(rows)]


def standing(character: Character, gained: Container[str]) -> list[str]:
    if character.npc and character.out_of_action:
        return []
    hurt = f"{character.vp} of {character.health} VPs" if character.lost else ""
    gains = (
        f"has {possession}"
        for possession in character.possessions
        if possession.name in gained and not possession.spent
    )
    return list(filter(None, [plight(character) or hurt, *gains]))


def unfinished(game: Game) -> dict[str, Line]:
    return {"scene": (f"Still under way: {heading(game.scene)}.",)} if game.scene else {}


def beat(game: Game) -> object:
    if (scene := game.scene) is None:
        return None
    acted = scene.current and scene.members[scene.current].acted
    return scene.kind, scene.round, scene.phase, scene.turns, acted


def whose_move(game: Game, for_the_gm: bool) -> Line:
    scene = game.scene
    if scene is None or scene.phase != "turns":
        return ()
    if scene.current is None:
        waiting = [game.who(m.id) for m in game.turn_order() if m.status == "waiting"]
        if waiting:
            return (*each(waiting), " may still interrupt. Then the GM's move: ", Typed("next"))
        return ("The GM's move: ", Typed(f"{scene.kind} roll" if scene.on_the_move else "next"))
    who = game.who(scene.current)
    if not scene.members[who.id].acted:
        if scene.on_the_move:
            return (who, "'s turn (or on to the next round: ", Typed(f"{scene.kind} roll"), ").")
        return (who, "'s turn.")
    if not for_the_gm:
        # Only the GM can act for the next one before this turn is ended.
        return (who, " has acted, and has yet to end the turn.")
    following = game.up_next()
    then = (
        (game.who(following.id), " is next.")
        if following
        else ("End the round with: ", Typed("next"))
    )
    return (who, " has acted. ", *then)
