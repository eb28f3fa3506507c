"""A character's sheet, with whatever this seat may change on it."""

from collections.abc import Iterator, Sequence

from sixes.engine.character import Character, Possession
from sixes.engine.view import AnyView
from sixes.screens.figures import face_of, tags_of
from sixes.screens.game import AnyScreens
from sixes.screens.taps import Upload, Visit, do, opens
from sixes.screens.views import (
    Button,
    Buttons,
    Face,
    Hearts,
    Item,
    Section,
    Shown,
    Tag,
    Words,
    remark,
    row,
)

_STAGES = {"off": "Off stage", "masked": "Masked", "open": "In the open"}
_STANCES = {"foe": "Foe", "ally": "Ally", "bystander": "Bystander"}


class Portrait(Shown, frozen=True):
    face: Face
    name: str
    description: str
    hearts: Hearts | None
    tags: Sequence[Tag]


def sheet_of(view: AnyView, screens: AnyScreens, character: Character) -> Iterator[Shown]:
    hearts, tags = screens.gauge(character)
    player = [Tag(f"played by {name}")] if (name := view.player_of(character.id)) else []
    tags = [*tags, *tags_of(character), *player]
    yield Portrait(face_of(character), character.name, character.description, hearts, tags)
    if character.veiled:
        yield remark("You know the name, and no more.")
        return
    if character.notes:
        yield Words([(character.notes,)], "secret")
    if view.seat.is_gm and character.npc:
        yield from _staging(character)
    yield from screens.sheet(view, character)
    yield from _possessions(view, screens, character)
    yield from _conditions(view, character)
    if view.seat.holds(character.id):
        yield Section("The character", [Buttons(list(_changes(view, character)))])


def _staging(npc: Character) -> Iterator[Buttons]:
    stages = [
        Button(label, do("stage", who=[npc.name], show=stage), pressed=stage == npc.stage)
        for stage, label in _STAGES.items()
    ]
    stances = [
        Button(label, do("stance", who=npc.name, stance=stance), pressed=stance == npc.stance)
        for stance, label in _STANCES.items()
    ]
    yield from (Buttons(stages, "segments"), Buttons(stances, "segments"))


def _possession(possession: Possession, buttons: Buttons | None) -> Item:
    name = f"{possession.name} ×{possession.count:,}" if possession.count > 1 else possession.name
    note = " · ".join(filter(None, [possession.effects(), possession.description]))
    return Item(name, note, [buttons] if buttons else [])


def _moving(holder: str, possession: Possession) -> tuple[Button, Button]:
    name = possession.name
    return (
        Button(
            "Give", opens("possession pass", who=holder, name=name), "quiet", spoken=f"Give {name}"
        ),
        Button(
            "Drop", opens("possession drop", who=holder, name=name), "quiet", spoken=f"Drop {name}"
        ),
    )


def _possessions(view: AnyView, screens: AnyScreens, character: Character) -> Iterator[Section]:
    own, who = view.seat.holds(character.id), character.name
    content: list[Shown] = [
        _possession(held, row(screens.uses(character, held), *_moving(who, held)) if own else None)
        for held in character.possessions
    ]
    if own:
        content.append(row(Button("Add a possession", opens("possession give", who=who))))
    if content:
        yield Section("Possessions", content)


def stash_of(view: AnyView) -> list[Shown]:
    held = [_possession(one, row(*_moving("stash", one))) for one in view.game.stash]
    return [*held, row(Button("Add to the stash", opens("possession give", who="stash")))]


def _conditions(view: AnyView, character: Character) -> Iterator[Section]:
    gm, who = view.seat.is_gm, character.name
    content: list[Shown] = []
    for condition in character.conditions:
        clear = do("condition", who=who, condition=condition.name, clear=True)
        button = Button("Clear", clear, "quiet", spoken=f"Clear {condition.name}")
        content.append(Item(str(condition), content=[row(button)] if gm else []))
    if gm:
        content.append(row(Button("Add a condition", opens("condition", who=who))))
    if content:
        yield Section("Conditions", content)


def _changes(view: AnyView, character: Character) -> Iterator[Button]:
    who = character.name
    yield Button("Portrait", Upload("portrait", who))
    yield Button("Rename", opens("rename", who=who))
    yield Button("Describe", opens("describe", who=who))
    yield Button("Print or save", Visit(f"sheet/{character.id}"))
    if not character.npc:
        label = "Back at the table" if character.away else "Away"
        yield Button(label, do("away", who=[who], back=character.away))
    if not view.seat.is_gm:
        return
    if not character.npc:
        yield Button("Played by", opens("seat claim", who=who))
    yield Button("Secret note", opens("note", who=who))
    yield Button("Revise", opens("revise", who=who))
    yield Button("Copy to another game", opens("copy", who=who))
    yield Button("Remove", do("remove", who=[who]), "danger")
