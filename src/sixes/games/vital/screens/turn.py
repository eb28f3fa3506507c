"""What a character can do now: attack on their turn, or roll a characteristic."""

from functools import partial

from msgspec.structs import replace

from sixes.engine.view import View
from sixes.games.vital import board, offers
from sixes.games.vital.odds.preview import preview
from sixes.games.vital.rules.attack import Attack
from sixes.games.vital.rules.character import VITALS, Character, Weapon
from sixes.games.vital.rules.chase import CONTACT, distance_between
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.turns import may_cut_in
from sixes.games.vital.screens.running import gauge
from sixes.games.vital.screens.sheet import uses
from sixes.games.vital.screens.wording import HELP, effects
from sixes.odds.answer import rounded
from sixes.screens.figures import opponents
from sixes.screens.form import Form
from sixes.screens.offering import button_for, more, targets
from sixes.screens.page import Page
from sixes.screens.taps import do, opens
from sixes.screens.views import (
    Beside,
    Button,
    Buttons,
    Chips,
    Choice,
    Option,
    Shown,
    Tag,
    remark,
    row,
)
from sixes.story import Line

_AGAINST = {"friend": "hostile", "hostile": "friend", "target": "chaser", "chaser": "target"}


def choice(view: View[Game], character: Character, page: Page) -> Choice:
    scene = view.game.scene
    if character.out_of_action:
        title = (character.who, f" is {board.plight(character)}")
        return Choice("fallen", title, [row(more(character))])
    if scene is None or character.id not in scene.members:
        attack = Button("Attack…", opens("attack", who=character.name))
        foes = opponents(view.game.characters.values(), character)
        others = row(_remedy(character), attack if foes and not scene else None, more(character))
        return Choice("free", (), [_traits(character), others])
    moves = {
        offer.command: button_for(offer)
        for offer in offers.moves(view, character.id)
        if offer.values["who"] == character.name
    }
    if scene.current == character.id:
        return _own_turn(view, character, moves, page)
    if "interrupt" in moves and may_cut_in(scene.members[character.id]):
        cut_in = replace(
            moves["interrupt"], label="Interrupt", look="main", note="take your turn now"
        )
        return Choice("held", _whose_turn(view), [Buttons([cut_in], "stack")], "You are waiting")
    first = moves.get("initiative first")
    ahead = first and replace(first, label="Go first in the tie")
    return Choice("not yet", _whose_turn(view), [row(ahead, more(character))])


def _whose_turn(view: View[Game]) -> Line:
    current = view.game.running().current
    if view.questions:
        return view.questions[0].line
    return (view.game.who(current), "'s turn") if current else ("Waiting for the GM",)


def _traits(character: Character) -> Buttons:
    tiles = [
        Button(
            trait.title(),
            do("check", who=character.name, trait=trait),
            "filled",
            HELP.traits[trait],
            str(character.pool(trait)),
        )
        for trait in VITALS
    ]
    return Buttons(tiles, "pairs")


def _remedy(character: Character, free_only: bool = False) -> Button | None:
    """Something that heals, for whoever is hurt."""
    for held in character.possessions if character.lost else ():
        if held.healing and (held.free or not free_only) and (button := uses(character, held)):
            return replace(
                button,
                label=f"{held.name} ×{held.held}" if held.held > 1 else held.name,
                does=do("possession use", who=character.name, name=held.name),
                look="plain",
            )
    return None


def _own_turn(
    view: View[Game], character: Character, moves: dict[str, Button], page: Page
) -> Choice:
    scene, named = view.game.running(), view.seat.is_gm or view.seat.characters[1:]
    key = f"turn of {character.name} in round {scene.round}"
    if scene.members[character.id].acted:
        end = replace(moves["next"], look="main")
        others = row(_remedy(character, free_only=True), moves.get("move"), more(character))
        title: Line = (character.who, " has acted") if named else ()
        return Choice(f"{key}, acted", title, [Buttons([end], "stack"), others], wanted=True)
    content = _attacks(view, character, key, page)
    others = row(
        _remedy(character), moves.get("wait"), replace(moves["next"], label="Pass"), more(character)
    )
    title = (character.who, "'s turn") if named else ("Your turn",)
    return Choice(key, title, [*content, others], wanted=True)


def _attacks(view: View[Game], character: Character, key: str, page: Page) -> list[Shown]:
    weapons = {_name_of(weapon): weapon for weapon in character.weapons()}
    choices = [Option(name, f"{name or 'Own attack'} {w.damage}") for name, w in weapons.items()]
    arms = Chips("weapon", "Weapon", [choices[0].value], options=choices, bare=True)
    name = Form(page.values(key, [arms])).text("weapon")
    weapon, foes = weapons[name], _foes(view.game, character)
    in_reach = [f for f in foes if distance_between(view.game, character, f) <= CONTACT]
    out_of_reach = remark("Nobody is near enough for a melee attack.")
    if not foes:
        return [_traits(character)]
    if not in_reach and all(one.range == "melee" for one in weapons.values()):
        return [out_of_reach, _traits(character)]
    aimed_at = in_reach if weapon.range == "melee" else foes
    aim = partial(_aim, view, character, name)
    tally = character.tally("attack")
    with_what = arms if choices[1:] else Tag(choices[0].label)
    content: list[Shown] = [
        Beside([with_what, Tag(f"Attack {tally.pool}"), *effects(tally)]),
        targets(character, aimed_at, aim, page, key) if aimed_at else out_of_reach,
    ]
    if weapon.possession and weapon.possession.several and foes[1:]:
        content.append(
            row(Button("Several at once…", opens("attack", who=character.name, weapon=name)))
        )
    return content


def _name_of(weapon: Weapon) -> str:
    return weapon.possession.name if weapon.possession else ""


def _foes(game: Game, character: Character) -> list[Character]:
    scene = game.running()
    standing = [game.characters[member.id] for member in game.standing()]
    if scene.kind not in ("combat", "chase"):
        return opponents(standing, character)
    against = _AGAINST[scene.members[character.id].role]
    return [other for other in standing if scene.members[other.id].role == against]


def _aim(
    view: View[Game], attacker: Character, weapon: str, foe: Character, button: Button
) -> Button:
    odds = preview(view, Attack(who=attacker.name, targets=(foe.name,), weapon=weapon)).figures
    note = " · ".join([f"{rounded(odds['chance'])} to hit", *(c.name for c in foe.conditions)])
    return replace(
        button, note=note, chance=f"{rounded(odds['wound'])} to wound", hearts=gauge(foe).hearts
    )
