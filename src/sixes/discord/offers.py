"""What a seat can do by a button: what the web table would put under its thumb."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sixes.adventure.parts import Scene
from sixes.engine.character import Character
from sixes.engine.offers import Offer
from sixes.engine.seat import GM, SCREEN
from sixes.engine.view import AnyView, OpenPrompt
from sixes.refusal import Forbidden
from sixes.screens.choices import gms_choice, own_characters, unclaimed
from sixes.screens.page import Page
from sixes.screens.taps import Do, Open
from sixes.screens.views import Beside, Button, Buttons, Chips, Choice
from sixes.table.table import Table

# The web asks for more here, but needs none of it.
_WITHOUT_ASKING = ("evening end",)
# What the GM may do with an NPC depends on a sheet that the channel may not see.
_BY_A_SHEET = ("attack", "check", "possession use")
_VERBS = {"npcs": "Bring on", "loot": "To the stash", "handout": "Show", "table": "Roll"}


def own_offers(table: Table, view: AnyView) -> Iterator[Offer]:
    yield from _by_the_rules(table, view, view.questions)
    if view.seat.is_gm:
        scenes = table.book().scenes(view.game)
        yield from _in(gms_choice(view, table.folder.screens, Page(), scenes))
        yield from _cues(view, scenes)
    elif own := own_characters(view):
        for choice, character in _choices(table, view, own):
            yield from _in(choice, character.name)
            yield from _otherwise_armed(table, view, character, choice)
            yield from _uses(table, character)
    else:
        yield from _claims(view)


def public_offers(table: Table, screen: AnyView) -> Iterator[Offer]:
    """What the table is waiting for, worked out from no more than the channel may see."""
    public = {question.id for question in screen.questions}
    for seat in table.state.seats.values():
        if seat.characters:
            # Their own view would add what only they know, such as private Advantage.
            view = table.view(seat.id)
            questions = [question for question in view.questions if question.id in public]
            view = view._replace(game=screen.game, questions=questions)
            yield from _by_the_rules(table, view, questions)
            if screen.game.in_scene and not public:
                for choice, character in _choices(table, view, own_characters(view)):
                    yield from _in(choice, character.name) if choice.wanted else ()
    as_gm = screen._replace(seat=GM)
    yield from _by_the_rules(table, as_gm, [])
    # A masked NPC's turn has no chances that the channel may see.
    with suppress(Forbidden):
        if not public and (step := table.folder.screens.next_step(as_gm, Page())):
            yield from (offer for offer in _in(step) if offer.command not in _BY_A_SHEET)
    if not any(seat.characters for seat in screen.seats.values()):
        yield from _claims(screen)


def waited_for(table: Table, screen: AnyView) -> Iterator[tuple[int, str]]:
    """Each seat that the table is waiting for, and why."""
    holders = {who: seat.id for seat in screen.seats.values() for who in seat.characters}
    for question in screen.questions:
        yield holders.get(question.who, GM.id), f"prompt {question.id}"
    running = table.folder.screens.running(screen.game)
    if running and running.current and not screen.questions:
        yield holders.get(running.current, GM.id), f"{running.heading}, turn of {running.current}"
    elif running and not screen.questions:
        to_act = [who for who, place in running.places.items() if place.turn != "done"]
        seats = {
            holders.get(who, GM.id) for who in to_act if not screen.game.characters[who].fallen
        }
        yield from ((seat, running.heading) for seat in sorted(seats) or [GM.id])


def asked_elsewhere(table: Table, view: AnyView) -> list[OpenPrompt]:
    """This seat's prompts for which the channel has no button."""
    public = {question.id for question in table.view(SCREEN.id).questions}
    own = (one for one in view.questions if one.options)
    if view.seat.is_gm:
        return [one for one in own if not view.player_of(one.who)]
    return [one for one in own if one.id not in public]


def _by_the_rules(table: Table, view: AnyView, questions: Sequence[OpenPrompt]) -> Iterator[Offer]:
    for question in questions:
        yield from table.folder.offers.answers(view, question)
    yield from table.folder.offers.moves(view, None)


def _choices(
    table: Table, view: AnyView, own: Iterable[Character]
) -> Iterator[tuple[Choice, Character]]:
    asked = {question.who for question in view.questions}
    for character in own:
        if character.id not in asked and not character.away:
            yield table.folder.screens.choice(view, character, Page()), character


def _otherwise_armed(
    table: Table, view: AnyView, character: Character, choice: Choice
) -> Iterator[Offer]:
    """The attacks again, with each other weapon."""
    for chips in (one for one in _chips_in(choice) if one.name in ("weapon", "skill")):
        for arms in (one.value for one in chips.options if one.value not in chips.default):
            page = Page(drafts={choice.key: {chips.name: [arms]}})
            for offer in _in(table.folder.screens.choice(view, character, page), character.name):
                if offer.command == "attack":
                    label = f"{offer.label} with {arms or 'no weapon'}"
                    values = {k: v for k, v in (offer.values | {chips.name: arms}).items() if v}
                    yield offer._replace(label=label, values=values, main=False)


def _uses(table: Table, character: Character) -> Iterator[Offer]:
    for held in () if character.fallen else character.possessions:
        if button := table.folder.screens.uses(character, held):
            assert isinstance(button.does, Open)
            yield _offer(button, Do(button.does.pane, button.does.values), {}, character.name)


def _chips_in(choice: Choice) -> list[Chips]:
    lines = (one.content for one in choice.content if isinstance(one, Beside))
    return [one for line in lines for one in line if isinstance(one, Chips)]


def _claims(view: AnyView) -> Iterator[Offer]:
    for button in unclaimed(view):
        assert isinstance(button.does, Do)
        yield _offer(button, button.does, {}, "")


def _in(choice: Choice, whose: str = "") -> Iterator[Offer]:
    """Its buttons, with its inputs as they stand at first."""
    given = {one.name: ",".join(one.default) for one in _chips_in(choice) if any(one.default)}
    for group in (one for one in choice.content if isinstance(one, Buttons)):
        for button in group.buttons:
            does = button.does
            if isinstance(does, Open) and does.pane in _WITHOUT_ASKING:
                does = Do(does.pane)
            # Every answer to a prompt is on offer already.
            if isinstance(does, Do) and not (does.command == "answer" and "prompt" in does.values):
                yield _offer(button, does, given if does.command == "attack" else {}, whose)


def _offer(button: Button, does: Do, given: dict[str, str], whose: str) -> Offer:
    values: dict[str, str | int] = {
        name: value if isinstance(value, str | int) else ",".join(value)
        for name, value in does.values.items()
    }
    label, main = button.spoken or button.label, button.look == "main" or does.command == "attack"
    if button.look == "main" and button.note:
        label = f"{label}: {button.note}"
    return Offer(label, does.command, given | values, chance=button.chance, whose=whose, main=main)


def _cues(view: AnyView, scenes: Sequence[Scene]) -> Iterator[Offer]:
    """What is still to be read or done in the scene that the table is at."""
    bookmark = view.game.bookmark
    if view.questions or not (scene := next((s for s in scenes if s.name == bookmark.scene), None)):
        return
    for passage in scene.passages:
        if passage.mark not in bookmark.done:
            label = f"Read aloud: {passage.paragraphs[0]}"
            yield Offer(label, "adventure show", {"passage": passage.mark})
    for cue in scene.cues:
        if cue.mark not in bookmark.done:
            yield Offer(
                f"{_VERBS.get(cue.kind, 'Begin')}: {cue.label}", "adventure do", {"cue": cue.mark}
            )
