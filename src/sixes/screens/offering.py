"""Pieces that both games put their choices together from."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.effects import Source
from sixes.engine.game import C
from sixes.engine.offers import Offer
from sixes.engine.view import AnyView, OpenPrompt
from sixes.screens.figures import alike, face_of, kind_of
from sixes.screens.page import Page
from sixes.screens.taps import Do, Toggle, do, opens
from sixes.screens.views import Button, Buttons, Choice, Look, Section, Shown, Tag
from sixes.story import Line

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


def targets(
    attacker: Character, foes: Sequence[C], aim: Callable[[C, Button], Button], page: Page, key: str
) -> Buttons:
    """Copies who are alike are one target. `aim` adds the chance against one of them."""
    kinds = Counter(kind_of(foe.name) for foe in foes)
    # The commonest kind comes first, and of a kind those who are marked out, as by a wound.
    groups = sorted(alike(foes), key=lambda group: (-kinds[kind_of(group[0].name)], len(group)))
    every_one = f"every target in the {key}"
    shown = groups if len(groups) <= _PAIRED or every_one in page.opened else groups[: _PAIRED - 1]
    buttons = [_target(attacker, group, aim) for group in shown]
    if not _STACKED < len(buttons) <= _PAIRED:
        return Buttons(buttons, "stack")
    buttons = [replace(one, note=one.chance.strip("?") or one.note, chance="") for one in buttons]
    if len(shown) < len(groups):
        buttons.append(Button("Someone else…", Toggle("opened", [every_one])))
    return Buttons(buttons, "pairs")


def _target(attacker: Character, group: list[C], aim: Callable[[C, Button], Button]) -> Button:
    first = group[0]
    label = f"{kind_of(first.name)} ×{len(group)}" if group[1:] else first.name
    attack = do("attack", who=attacker.name, targets=[first.name])
    button = Button(label, attack, "filled", face=face_of(first), spoken=f"Attack {label}")
    return replace(button, note=CANNOT_TELL, chance="?") if first.veiled else aim(first, button)
