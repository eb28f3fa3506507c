"""A Van Gogh game as pictures in text: traits, held Advantage and tallies."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from sixes.engine.board import remarks
from sixes.fields import Holds
from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed
from sixes.games.vangogh.rules.character import Character, Possession
from sixes.games.vangogh.rules.die_cap import CapSet
from sixes.games.vangogh.rules.extended import terms
from sixes.games.vangogh.rules.game import Fight, Game
from sixes.games.vangogh.sheet import possession_table
from sixes.story import Line, Toned, Typed, aside, columns, each, plain
from sixes.text import counted, listed

_BAR = 20


def describe(character: Character) -> dict[str, object]:
    return {
        "attributes": {name: f"{dice}D" for name, dice in character.attributes.items()},
        "skills": {name: f"{dice}D" for name, dice in character.skills.items()},
        "signs": character.signs,
        "passive": character.passive,
        "advantage": character.advantage,
        "bonus": character.bonus,
        "drama": character.drama_points,
        "talents": {name: f"{effect.dice}D" for name, effect in character.talents.items()},
        "passions": character.passions,
        "possessions": list(map(describe_possession, character.possessions)),
        "armor": character.armor,
        "hits": [mark.margin for mark in character.hits],
        "wounds": character.wounds,
        "out_of_action": character.out_of_action,
    }


def describe_possession(possession: Possession) -> dict[str, object]:
    return possession_table(possession) | {"count": possession.count}


def house_rules(game: Game) -> dict[str, tuple[object, str]]:
    return {"cap": (game.cap, plain(CapSet(game.cap).tell()[0]))}


def harm(character: Character) -> list[str]:
    marks = [counted(character.wounds, "wound level")] if character.wounds else []
    marks += ["hit" if by is None else f"hit by a margin of {by}" for by, _ in character.hits]
    return [*marks, "out of the fight"] if character.out_of_action else marks


def names(game: Game, characters: Sequence[Character], holds: Holds) -> list[str]:
    challenges = game.challenges.values()
    held = (*(character.possessions for character in characters), game.stash)
    return {
        "possession": [possession.name for each_one in held for possession in each_one],
        "talent": [talent for character in characters for talent in character.talents],
        "trait": [trait for character in characters for trait in character.traits],
        "passive": [trait for character in characters for trait in character.passive],
        "challenge": [challenge.name for challenge in challenges],
        "side": [side.name for c in challenges if isinstance(c, Opposed) for side in c.sides],
    }.get(holds, [])


def _row(character: Character) -> list[Line]:
    passive = ", ".join(f"{name} {character.difficulty(name)}" for name in character.passive)
    passive += f", armor +{character.armor}" if character.armor else ""
    held = [f"{character.advantage} Advantage"] if character.advantage else []
    held += [f"+{character.bonus}D next interval"] if character.bonus else []
    held += [counted(character.drama_points, "Drama Point")] if character.drama_points else []
    good = Toned(", ".join(held), "good")
    return [(character.who,), (passive,), (good,), remarks(character, *harm(character))]


def _ratings(traits: dict[str, int]) -> str:
    return ", ".join(f"{name} {dice}D" for name, dice in traits.items())


def draw_cast(game: Game) -> list[Line]:
    characters = game.characters.values()
    lines = []
    for character, row in zip(characters, columns(map(_row, characters)), strict=True):
        ratings = filter(None, map(_ratings, (character.attributes, character.skills)))
        lines += [row, *((Toned(f"  {text}", "faint"),) for text in ratings)]
    return lines


def draw_sheet(character: Character) -> list[Line]:
    rows: list[list[Line]] = [
        [(f"  {name}",), (f"{dice}D",), (Toned(character.signs.get(name, ""), "faint"),)]
        for name, dice in character.traits.items()
    ]
    talents = [(f"  Talent: {name} {e.dice:+}D",) for name, e in character.talents.items()]
    passions = [(f"  {name}: {text}",) for name, text in character.passions.items()]
    return [*columns([_row(character)]), *columns(rows), *talents, *passions]


def gauge(game: Game, challenge: Building | Maintenance) -> int:
    """The tally at which a challenge's bar is full, or 0 if it has no top."""
    if isinstance(challenge, Building):
        return game.goal(challenge)
    return challenge.goal or challenge.maximum or 0


def _bar(tally: int, full: int) -> Line:
    if not full:
        return (Toned("█" * min(tally, _BAR), "good"), f" {tally}")
    cells = min(full, _BAR)
    filled = min(cells, tally * cells // full)
    return (Toned("█" * filled, "good"), Toned("░" * (cells - filled), "faint"), f" {tally}/{full}")


def _crew(game: Game, challenge: Challenge, side: int = 0) -> Line:
    return each(game.who(who) for who in challenge.at_work(side))


def rivalry(challenge: Opposed, side: int, rival: int) -> str:
    unnamed = "" if challenge.sides[side].opposes == rival else " by default"
    return f"opposes {challenge.sides[rival].name}{unnamed}"


def _draw(game: Game, challenge: Challenge) -> list[Line]:
    title = (Toned(challenge.name, "strong"), f"  {challenge.kind}", *aside(terms(game, challenge)))
    if not isinstance(challenge, Opposed):
        bar = _bar(challenge.tally, gauge(game, challenge))
        return [title, ("  ", *bar, "  ", *(_crew(game, challenge) or ("nobody at work",)))]
    rows: list[list[Line]] = []
    rivals = challenge.rivals(challenge.tallies)
    for index, side in enumerate(challenge.sides):
        notes = [f"{side.dice}D" if side.dice else "", f"+{side.bonus}D" if side.bonus else ""]
        if side.eliminated:
            notes = ["eliminated"]
        elif len(challenge.standing) > 2:
            notes.append(rivalry(challenge, index, rivals[index]))
        note = Toned(", ".join(filter(None, notes)), "faint")
        rows.append(
            [
                (f"  {side.name}",),
                _bar(side.tally, challenge.goal),
                _crew(game, challenge, index),
                (note,),
            ]
        )
    return [title, *columns(rows)]


def draw_scene(game: Game) -> list[Line]:
    challenges = [line for c in game.challenges.values() for line in _draw(game, c)]
    return _draw_fight(game, game.fight) + challenges if game.fight else challenges


def _draw_fight(game: Game, fight: Fight) -> list[Line]:
    rows: list[list[Line]] = [
        [("✓ " if c.id in fight.acted else "  ", c.who), remarks(c, *harm(c))]
        for c in game.fighters()
    ]
    return [(Toned(f"Fight, round {fight.round}", "strong"),), *columns(rows)]


def standing(character: Character, gained: Container[str]) -> list[str]:
    if character.npc and character.out_of_action:
        return []
    held = [f"holds {character.advantage} Advantage"] if character.advantage else []
    gains = [f"has {thing}" for thing in character.possessions if thing.name in gained]
    return [*harm(replace(character, hits=())), *held, *gains]


def unfinished(game: Game) -> dict[str, Line]:
    fight: dict[str, Line] = {}
    if game.fight:
        fight[""] = (f"Still under way: a fight, in round {game.fight.round}.",)
    return fight | {
        c.name: ("Still under way: ", Toned(c.name, "strong"), f", at {_score(game, c)}.")
        for c in game.challenges.values()
    }


def _score(game: Game, challenge: Challenge) -> str:
    if isinstance(challenge, Opposed):
        sides = (challenge.sides[index] for index in challenge.standing)
        return listed(f"{side.name} {side.tally}" for side in sides)
    full = gauge(game, challenge)
    return f"{challenge.tally} of {full}" if full else str(challenge.tally)


def beat(game: Game) -> object:
    intervals = [(challenge.name, challenge.intervals) for challenge in game.challenges.values()]
    return game.fight and game.fight.round, game.cap, intervals


def whose_move(game: Game, for_the_gm: bool) -> Line:
    if fight := game.fight:
        able = (c for c in game.fighters() if not c.out_of_action)
        if left := [c.who for c in able if c.id not in fight.acted]:
            return ("Still to act: ", *each(left), ".")
        return ("The GM's move: ", Typed("next"))
    return ("The GM's move: ", Typed("interval")) if game.challenges and not game.interval else ()
