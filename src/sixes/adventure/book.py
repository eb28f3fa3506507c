"""All that a game's GM has to hand: the adventure, the bestiaries and the prepared encounters."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from sixes.adventure.grammar import Grammar
from sixes.adventure.lists import KnownNames
from sixes.adventure.parts import AnyAdventure, Block, Cue, Listed, Problem, Scene
from sixes.engine.character import Character
from sixes.engine.encounters import prepared
from sixes.engine.game import AnyGame
from sixes.engine.naming import bare
from sixes.refusal import Ambiguous, Illegal, WayOut
from sixes.text import ambiguous, begun, fold, quoted, spelled, unknown


class Book:
    def __init__(
        self, grammar: Grammar, adventure: AnyAdventure, bestiaries: Sequence[AnyAdventure] = ()
    ) -> None:
        self.grammar, self.adventure, self.bestiaries = grammar, adventure, bestiaries

    @cached_property
    def characters(self) -> dict[str, Character]:
        """The adventure's own come before a bestiary's of the same name."""
        texts = (*self.bestiaries, self.adventure)
        return {c.name: c for text in texts for c in text.characters}

    @cached_property
    def _known(self) -> KnownNames:
        return KnownNames(self.characters)

    def character(self, written: str) -> Character | None:
        return self.characters.get(self._known.get(written) or "")

    def problems(self) -> list[Problem]:
        return self._problems

    @cached_property
    def _problems(self) -> list[Problem]:
        found = [*self.adventure.problems, *self._unknown_names()]
        return sorted(found, key=lambda problem: problem.line)

    def _unknown_names(self) -> Iterator[Problem]:
        # Seeking the nearest name is slow, so only the first few get it.
        hints = iter([self.characters] * 20)
        for cue in (cue for scene in self.adventure.scenes for cue in scene.cues):
            for listed in cue.npcs:
                if self.character(listed.name) is None:
                    advice = "Give it a heading of its own, with a stat line."
                    yield Problem(
                        cue.line, str(unknown(listed.name, next(hints, ()), "character", advice))
                    )

    def scenes(self, game: AnyGame) -> list[Scene]:
        """A prepared encounter is a scene with only NPCs, or adds its own to one of its name."""
        waiting = {fold(bare(name)): (name, cast) for name, cast in prepared(game).items()}
        if not waiting:
            return list(self.adventure.scenes)
        scenes = [
            _with_waiting(scene, waiting.pop(fold(bare(scene.name)), ("", []))[1])
            for scene in self.adventure.scenes
        ]
        alone = ((Scene(name=name, mark=""), cast) for name, cast in waiting.values())
        return scenes + [_with_waiting(scene, cast) for scene, cast in alone]

    def scene(self, game: AnyGame, name: str = "") -> Scene:
        """By its name or its number. With neither, the one that the table is at."""
        scenes = self.scenes(game)
        if name:
            return pick_scene(name, scenes, "scene", scenes)
        if not scenes:
            raise Illegal("This game has no adventure.", WayOut("Bring one in", "adventure load"))
        if not game.bookmark.scene:
            raise Illegal("The table is at no scene yet.", WayOut("Go to one", "adventure go"))
        return self.present(game) or Scene(name=game.bookmark.scene, mark="")

    def present(self, game: AnyGame) -> Scene | None:
        return next((one for one in self.scenes(game) if one.name == game.bookmark.scene), None)


def pick_scene(
    typed: str, scenes: Sequence[Scene], what: str, whole_list: Sequence[Scene]
) -> Scene:
    """A number may be a heading's own, or a place in the whole list."""
    is_place = typed.isdecimal() and len(typed) < 9 and 0 < int(typed) <= len(whole_list)
    placed = whole_list[int(typed) - 1] if is_place else None
    for fitting in spelled, begun:
        found = _fitting(typed, scenes, fitting)
        if len(found) > 1:
            raise ambiguous(typed, (scene.name for scene in found))
        if found and fitting is begun and placed and placed.name != found[0].name:
            raise Ambiguous(
                f"{quoted(typed)} could be {quoted(found[0].name)}, or {quoted(placed.name)},"
                " which has that place in the list. Give the name."
            )
        if found:
            return found[0]
    if placed:
        return placed
    raise unknown(typed, (scene.name for scene in scenes), what)


def _fitting(
    typed: str, scenes: Sequence[Scene], fitting: Callable[[str, Collection[str]], list[str]]
) -> list[Scene]:
    """By the whole name, or else without its article, or else without its number too."""
    for shorten in str, bare, _unnumbered:
        names = [shorten(scene.name) for scene in scenes]
        if fits := set(fitting(typed if shorten is str else bare(typed), names)):
            return [scene for scene, name in zip(scenes, names, strict=True) if name in fits]
    return []


def _unnumbered(name: str) -> str:
    return bare(re.sub(r"^[0-9]+(?:\.[0-9]+)*[a-z]?(?:[.):]| [-–—])? +(?=.)", "", name))


def waiting_in(game: AnyGame, scene: Scene) -> list[Character]:
    key = fold(bare(scene.name))
    return [c for c in game.characters.values() if c.encounter and fold(bare(c.encounter)) == key]


def _with_waiting(scene: Scene, waiting: Sequence[Character]) -> Scene:
    """Those who wait in the cast stand for any of their kind that the text lists."""
    more = Counter(character.group or character.name for character in waiting)
    for listed in scene.npcs:
        more[listed.name] -= listed.count
    if not +more:
        return scene
    stances = {character.group or character.name: character.stance for character in waiting}
    npcs = tuple(Listed(name, count, True, stances[name]) for name, count in (+more).items())
    cue = Cue(kind="npcs", label=", ".join(map(str, npcs)), npcs=npcs)
    block = Block("cue", cue=len(scene.cues) + 1)
    return replace(scene, cues=(*scene.cues, cue), blocks=(*scene.blocks, block))
