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
from sixes.screens.views import Button, Buttons, Choice, row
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
    own = [question for question in view.questions if not left_to_a_player(view, question.who)]
    if own:
        return _own_prompt(view, screens, own, page)
    if view.questions:
        return _waiting(view)
    return screens.next_step(view, page) or _at_rest(view, screens, scenes)


def left_to_a_player(view: AnyView, who: int) -> bool:
    """Otherwise the GM acts for them."""
    character = view.game.characters.get(who)
    return bool(character and view.player_of(who) and not character.away)


def _own_prompt(view: AnyView, screens: AnyScreens, own: list[OpenPrompt], page: Page) -> Choice:
    first = min(own, key=lambda question: not question.decision)
    choice, rolls = screens.asking(view, first, page), sum(not one.decision for one in own)
    all_of_them = Button(f"Answer all {rolls:,}", do("answer")) if rolls > 1 else None
    call_off = Button("Call it off", do("cancel", prompt=first.id), "quiet")
    return replace(choice, content=[*choice.content, row(all_of_them, call_off)])


def _waiting(view: AnyView) -> Choice:
    asked = dict.fromkeys(view.game.who(question.who) for question in view.questions)
    buttons = row(
        Button("Roll for them", do("answer", all=True)),
        Button(
            "Choose for them",
            opens("prompts")
            if view.questions[1:]
            else opens("prompt", prompt=view.questions[0].id),
        ),
        Button("Call them all off" if view.questions[1:] else "Call it off", do("cancel"), "quiet"),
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


def _at_rest(view: AnyView, screens: AnyScreens, scenes: Sequence[Scene]) -> Choice:
    """With nothing running, the fallen are to be cleared away, foes wait, or the story goes on."""
    if not view.game.characters:
        invite = Button("Invite your players", opens("invite"), "main")
        return Choice("empty", ("Nobody is here yet",), [Buttons([invite], "stack"), making_one()])
    bookmark, written = view.game.bookmark, [scene for scene in scenes if scene.mark]
    here = next((scene for scene in written if scene.name == bookmark.scene), None)
    ahead = written[written.index(here) :] if here else written
    following = next((scene for scene in ahead if scene.mark not in bookmark.done), None)
    onward = Button("Next scene", do("adventure go", scene=following.name)) if following else None
    npcs = [c for c in view.game.characters.values() if c.npc and c.stage != "off"]
    if fallen := sum(npc.fallen for npc in npcs):
        clear = Button(
            "Clear away the fallen", do("scene end", clear=True), note=f"{fallen:,} down"
        )
        return _step("The fight is over", clear, onward)
    foes = any(npc.stance == "foe" for npc in npcs)
    fight = Button("Start the fight", screens.fight_here) if foes else None
    if fight and (here is None or _lists_foes(here)):
        return _step("Foes are on stage", fight, onward)
    if here and (opening := _opening(here, bookmark.done)):
        return _step("Set the scene", opening, fight)
    if following and onward:
        title = "When you are ready" if bookmark.scene else "Begin the adventure"
        return _step(title, replace(onward, note=following.name), fight)
    if written:
        return _step("No scene is left", Button("End the evening", opens("evening end")), fight)
    return _step("What happens next?", Button("Start a scene", opens("improvise")))


def _lists_foes(scene: Scene) -> bool:
    return any(npc.stance == "foe" for cue in scene.cues_of("npcs") for npc in cue.npcs)


def _opening(scene: Scene, done: Sequence[str]) -> Button | None:
    """Only a passage that a scene begins with, since a later one may depend on what happens."""
    first = scene.blocks[0] if scene.blocks else None
    if not (first and first.kind == "passage") or any(one.mark in done for one in scene.passages):
        return None
    if scene.blocks[1:] and scene.blocks[1].kind == "passage":
        return None
    passage = scene.passages[0]
    words = passage.paragraphs[0][:_FIRST_WORDS].rpartition(" ")[0]
    return Button("Read aloud", do("adventure show", passage=passage.mark), note=f"{words}…")


def _step(title: str, main: Button, other: Button | None = None) -> Choice:
    return Choice(title, (title,), [Buttons([replace(main, look="main")], "stack"), row(other)])
