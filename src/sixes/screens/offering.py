"""Pieces that both games put their choices together from."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.effects import Source
from sixes.engine.game import C
from sixes.engine.offers import Offer
from sixes.engine.view import AnyView, OpenPrompt
from sixes.screens.figures import alike, face_of, kind_of
from sixes.screens.taps import Do, do, opens
from sixes.screens.views import Button, Buttons, Choice, Look, Section, Shown, Tag, row
from sixes.story import Line

ONE_BY_ONE = "one by one"
"""In `Page.opened` while the GM plays each turn by hand."""
CANNOT_TELL = "you cannot tell"
_STACKED, _PAIRED, _MOST_IN_A_ROW = 3, 6, 4


def button_for(offer: Offer, look: Look = "plain", note: str = "") -> Button:
    return Button(offer.label, Do(offer.command, offer.values), look, note, offer.chance)


def more(character: Character) -> Button:
    return Button("More…", opens("find", who=character.name))


def pool_tags(pool: str, sources: Iterable[Source], unit: str = "") -> list[Tag]:
    effects = (
        Tag(f"{name} {size:+}{unit}", "good" if size > 0 else "bad") for name, size in sources
    )
    return [Tag(pool), *effects] if pool else list(effects)


def asked(
    view: AnyView,
    question: OpenPrompt,
    eyebrow: str,
    first: Sequence[Button],
    others: Sequence[Button] = (),
    above: Sequence[Shown] = (),
) -> Choice:
    """A prompt: what goes on the roll, the likeliest answers large, and the rest small."""
    title: Line = (question.why[0].upper() + question.why[1:],) if question.why else question.line
    if question.why and (view.seat.is_gm or view.seat.characters[1:]):
        title = question.line
    rest: Shown = Buttons(others)
    if len(others) > _MOST_IN_A_ROW + 1:
        rest = Section("Other choices", [Buttons(others, "pairs")], folded=True)
    content = [*above, Buttons(first, "stack"), rest]
    return Choice(prompt_key(question), title, content, eyebrow, wanted=True)


def prompt_key(question: OpenPrompt) -> str:
    return f"prompt {question.id}"


def targets(attacker: Character, foes: Iterable[C], aim: Callable[[C, Button], Button]) -> Buttons:
    """Copies who are alike are one target. `aim` adds the chance against one of them."""
    groups = sorted(alike(foes), key=len)
    shown = groups if len(groups) <= _PAIRED else groups[: _PAIRED - 1]
    buttons = []
    for first, *copies in shown:
        label = f"{kind_of(first.name)} ×{len(copies) + 1}" if copies else first.name
        attack = do("attack", who=attacker.name, targets=[first.name])
        button = Button(label, attack, "filled", face=face_of(first), spoken=f"Attack {label}")
        buttons.append(
            replace(button, note=CANNOT_TELL, chance="?") if first.veiled else aim(first, button)
        )
    if len(shown) < len(groups):
        buttons.append(Button("Someone else…", opens("attack", who=attacker.name)))
    return Buttons(buttons, "stack" if len(buttons) <= _STACKED else "pairs")


def after_a_fight(view: AnyView, start: Do) -> Choice | None:
    """With no scene running, the fallen are to be cleared away, or foes are waiting."""
    npcs = [c for c in view.game.characters.values() if c.npc and c.stage != "off"]
    onward = Button("Next scene", do("adventure go")) if view.game.bookmark.adventure else None
    if fallen := sum(npc.fallen for npc in npcs):
        clear = Button(
            "Clear away the fallen", do("scene end", clear=True), "main", f"{fallen:,} down"
        )
        return Choice("fallen", ("The fight is over",), [Buttons([clear], "stack"), row(onward)])
    if any(npc.stance == "foe" for npc in npcs):
        fight = Button("Start the fight", start, "main")
        return Choice("foes", ("Foes are on stage",), [Buttons([fight], "stack"), row(onward)])
    return None
