"""The one thing that is asked of a player, and the GM's next thing to do."""

from collections.abc import Sequence

from msgspec.structs import replace

from sixes.adventure.parts import Scene
from sixes.engine.character import Character
from sixes.engine.view import AnyView, OpenPrompt
from sixes.screens.figures import Running, face_of
from sixes.screens.game import AnyScreens
from sixes.screens.page import Page
from sixes.screens.taps import Choose, do, opens
from sixes.screens.views import Button, Buttons, Choice, Shown, row
from sixes.story import each
from sixes.text import counted, listed

_FIRST_WORDS = 48


def own_characters(view: AnyView) -> list[Character]:
    return [view.game.characters[who] for who in view.seat.characters]


def in_front(view: AnyView, running: Running | None, page: Page) -> Character | None:
    """Of a player's characters, the one whose turn it is, or else the one that they chose."""
    own, current = own_characters(view), running and running.current
    return min(own, key=lambda c: (c.id != current, c.name != page.playing), default=None)


def unclaimed(view: AnyView) -> list[Button]:
    free = (c for c in view.game.characters.values() if not (c.npc or view.player_of(c.id)))
    return [
        Button(
            c.name,
            do("seat claim", who=c.name),
            "filled",
            c.description,
            face=face_of(c),
            spoken=f"Play {c.name}",
        )
        for c in free
    ]


def making_one() -> Buttons:
    return row(Button("Build a character", opens("build")), Button("Paste one", opens("add")))


def players_choice(
    view: AnyView, screens: AnyScreens, character: Character | None, page: Page
) -> Choice:
    if character is None:
        return Choice(
            "claim", ("Who will you play?",), [Buttons(unclaimed(view), "stack"), making_one()]
        )
    if question := next((one for one in view.questions if one.options), None):
        return screens.asking(view, question, page)
    if character.away:
        back = Button("I am back", do("away", who=character.name, back=True), "main")
        return Choice("away", (character.who, " is away"), [Buttons([back], "stack")])
    return screens.choice(view, character, page)


def gms_choice(view: AnyView, screens: AnyScreens, page: Page, scenes: Sequence[Scene]) -> Choice:
    names = {character.name for character in view.game.characters.values()}
    if picked := [name for name in page.picked if name in names]:
        return _for_the_picked(view, screens, picked)
    own = [question for question in view.questions if not _a_players(view, question)]
    if own:
        return _own_prompt(view, screens, own, page)
    if view.questions:
        return _waiting(view)
    return screens.next_step(view, page) or _in_the_adventure(view, scenes)


def _a_players(view: AnyView, question: OpenPrompt) -> bool:
    character = view.game.characters.get(question.who)
    return bool(character and view.player_of(character.id) and not character.away)


def _own_prompt(view: AnyView, screens: AnyScreens, own: list[OpenPrompt], page: Page) -> Choice:
    first = min(own, key=lambda question: not question.decision)
    choice, rolls = screens.asking(view, first, page), sum(not one.decision for one in own)
    all_of_them = Button(f"Answer all {rolls:,}", do("answer")) if rolls > 1 else None
    call_off = Button("Call it off", do("cancel", prompt=first.id), "quiet")
    return replace(choice, content=[*choice.content, row(all_of_them, call_off)])


def _waiting(view: AnyView) -> Choice:
    first = view.questions[0]
    asked = dict.fromkeys(view.game.who(question.who) for question in view.questions)
    buttons = row(
        Button("Roll for them", do("answer", all=True)),
        Button("Choose for them", opens("prompt", prompt=first.id)),
        Button("Call it off", do("cancel"), "quiet"),
    )
    return Choice(
        "waiting",
        ("Waiting for ", *each(asked)),
        [buttons],
        counted(len(view.questions), "open roll"),
    )


def _for_the_picked(view: AnyView, screens: AnyScreens, picked: list[str]) -> Choice:
    buttons = [
        Button("Ask for a roll", opens("request", who=picked)),
        *screens.for_several(view, picked),
        Button("Condition", opens("condition", who=picked)),
        Button("More…", opens("find", who=picked)),
    ]
    done = Button("Done", Choose({"picked": []}), "quiet")
    return Choice(
        "picked",
        (listed(picked, most=2),),
        [Buttons([*buttons, done], "tiles")],
        f"{len(picked):,} picked",
    )


def _in_the_adventure(view: AnyView, scenes: Sequence[Scene]) -> Choice:
    bookmark, written = view.game.bookmark, [scene for scene in scenes if scene.mark]
    if not view.game.characters:
        invite = Button("Invite your players", opens("invite"), "main")
        return Choice("empty", ("Nobody is here yet",), [Buttons([invite], "stack"), making_one()])
    at = next((at for at, scene in enumerate(written) if scene.name == bookmark.scene), None)
    if at is not None and (opening := _opening(written[at], bookmark.done)):
        return _step("Set the scene", opening)
    unvisited = (scene for scene in written[at or 0 :] if scene.mark not in bookmark.done)
    if scene := next(unvisited, None):
        go = do("adventure go", scene=scene.name)
        title = "When you are ready" if bookmark.scene else "Begin the adventure"
        return _step(title, Button("Next scene", go, "main", scene.name))
    if written:
        return _step("No scene is left", Button("End the evening", opens("evening end"), "main"))
    return _step("What happens next?", Button("Start a scene", opens("improvise"), "main"))


def _opening(scene: Scene, done: Sequence[str]) -> Button | None:
    """Only a passage that a scene begins with, since a later one may depend on what happens."""
    first = scene.blocks[0] if scene.blocks else None
    if not (first and first.kind == "passage") or any(one.mark in done for one in scene.passages):
        return None
    if scene.blocks[1:] and scene.blocks[1].kind == "passage":
        return None
    passage = scene.passages[0]
    words = passage.paragraphs[0][:_FIRST_WORDS].rpartition(" ")[0]
    return Button("Read aloud", do("adventure show", passage=passage.mark), "main", f"{words}…")


def _step(title: str, button: Button) -> Choice:
    content: list[Shown] = [Buttons([button], "stack")]
    return Choice(title, (title,), content)
