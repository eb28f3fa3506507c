"""Hearts and characteristics on a sheet, and what the GM does to those who are picked."""

from collections.abc import Iterator, Sequence

from sixes.engine.view import View
from sixes.games.vital.rules.character import HEALTH, VITALS, Character, FullSheet, Possession
from sixes.games.vital.rules.damage import ChooseHeart
from sixes.games.vital.rules.distances import FARTHEST
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.initiative import FACES
from sixes.games.vital.screens.wording import HELP
from sixes.screens.taps import Open, do, opens
from sixes.screens.views import Beside, Button, Buttons, Hearts, Item, Section, Shown, Tag, row


def sheet(view: View[Game], character: Character) -> Iterator[Shown]:
    pools = [Tag(f"{trait.title()} {character.pool(trait)}") for trait in ("attack", "defense")]
    yield Beside([*pools, Tag(f"Damage {character.weapons()[0].damage}")])
    own = view.seat.holds(character.id)
    if own:
        yield Buttons(list(_harm(view, character)))
    if view.seat.is_gm:
        yield from _in_the_scene(view.game, character)
    yield Section("Characteristics", [_trait(character, trait, own) for trait in VITALS])


def _trait(character: Character, trait: str, own: bool) -> Item:
    sheet, pool = character.sheet, str(character.pool(trait))
    content: list[Shown] = []
    note = HELP.traits[trait]
    if isinstance(sheet, FullSheet):
        note = " · ".join(filter(None, [note, sheet.link_of(trait)]))
        if placed := sheet.hearts.count(trait):
            content.append(Hearts(character.unlost().count(trait), placed))
    roll = opens("check", who=character.name, trait=trait)
    content.append(
        Button(pool, roll, "filled", spoken=f"Roll {trait.title()}, {pool}") if own else Tag(pool)
    )
    return Item(trait.title(), note, content)


def _harm(view: View[Game], character: Character) -> Iterator[Button]:
    who = character.name
    if not character.out_of_action:
        yield Button("Lose a heart", do("wound", who=who), why_not=_choosing(view, character))
    if not view.seat.is_gm:
        return
    for heart in dict.fromkeys(character.healing_order()) if not character.dead else ():
        label = "Heal one" if heart == HEALTH else f"Heal {heart.title()}"
        yield Button(label, do("heal", who=who, count=1, regain="" if heart == HEALTH else heart))
    if len(character.lost) > 1 and not character.dead:
        yield Button("Heal fully", do("heal", who=who))
    if character.out_of_action:
        yield Button(
            "Will recover", do("fate", who=who, fate="recovers"), pressed=not character.dead
        )
        yield Button("Dies", do("fate", who=who, fate="dies"), "danger", pressed=character.dead)
    else:
        yield Button("Act or attack…", opens("turn", who=who))
        yield Button("Cover…", _cover([who]))


def _choosing(view: View[Game], character: Character) -> str:
    asked = any(q.who == character.id and q.kind is ChooseHeart for q in view.questions)
    return "A heart is lost already. First choose which one it was." if asked else ""


def _cover(who: Sequence[str]) -> Open:
    return opens("condition", who=who, condition="cover", modifier=2, on="defense")


def _in_the_scene(game: Game, character: Character) -> Iterator[Section]:
    if game.scene is None:
        return
    who, member = character.name, game.scene.members.get(character.id)
    if member is None:
        yield Section("In the scene", [row(Button("Bring them in", opens("scene join", who=who)))])
        return
    if game.scene.on_the_move:
        title, now, numbers = "Distance", member.distance, range(1, FARTHEST + 1)
        setting = [do("scene distance", who=who, distance=number) for number in numbers]
    else:
        title, now, numbers = "Initiative", member.initiative or 0, range(1, FACES + 1)
        setting = [do("initiative set", who=who, initiative=number) for number in numbers]
    buttons = [
        Button(str(number), does, pressed=number == now, spoken=f"{title} {number}")
        for number, does in zip(numbers, setting, strict=True)
    ]
    leave = row(Button("Leave the scene", do("scene leave", who=[who]), "quiet"))
    yield Section(
        title, [leave] if member.role == "target" else [Buttons(buttons, "segments"), leave]
    )


def uses(character: Character, possession: Possession) -> Button | None:
    usable = possession.healing or (possession.uses and not possession.damage)
    if possession.spent or not usable:
        return None
    use = opens("possession use", who=character.name, name=possession.name)
    return Button("Use", use, "filled", spoken=f"Use {possession.name}")


def for_several(view: View[Game], who: Sequence[str]) -> Iterator[Button]:
    yield Button("Attack", opens("attack", who=who))
    yield Button("Hazard", opens("hazard", who=who))
    yield Button("Wound", do("wound", who=who))
    yield Button("Heal", do("heal", who=who))
    yield Button("Cover", _cover(who))
