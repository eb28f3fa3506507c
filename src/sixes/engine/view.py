"""The table as one seat sees it, and the same in lines of text."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sixes.engine.character import Character, Condition
from sixes.engine.game import AnyGame, Option, Prompt
from sixes.engine.naming import Cast
from sixes.engine.seat import Seat, holder
from sixes.engine.system import AnySystem
from sixes.story import Line, Part, Toned, Typed, aside, plain
from sixes.text import listed

G = TypeVar("G", bound=AnyGame, covariant=True)


class OpenPrompt(NamedTuple):
    """An open prompt. It has options only for a seat that may answer it."""

    id: int
    who: int
    line: Line
    options: Sequence[Option] = ()
    takes: tuple[str, ...] = ()
    decision: bool = False
    kind: type[Prompt] = Prompt
    why: str = ""


class View(NamedTuple, Generic[G]):
    name: str
    system: AnySystem
    seat: Seat
    game: G
    questions: list[OpenPrompt]
    seats: dict[int, Seat]
    undo: int = 0
    """The action that the GM can take back."""
    redo: int = 0
    prompts: tuple[Prompt, ...] = ()
    """The open prompts with all their terms, which only the GM gets."""

    def character(self, name: str) -> Character:
        return Cast(self.game.characters.values()).one(name)

    def characters(self, names: Iterable[str]) -> list[Character]:
        return Cast(self.game.characters.values()).several(names)

    def name_of(self, who: int) -> str:
        """Nothing, for a prompt that is the GM's own."""
        return self.game.characters[who].name if who in self.game.characters else ""

    def player_of(self, character: int) -> str:
        seat = holder(self.seats, character)
        return "" if seat.is_gm else seat.name

    def whose_move(self) -> list[Line]:
        if not self.questions:
            move = self.system.board.whose_move(self.game, self.seat.is_gm)
            return [move] if move else []
        lines: list[Line] = []
        for question in self.questions:
            choices = [
                option.choice
                for option in question.options
                if question.decision or not option.lesser
            ]
            notes: list[Part] = [player] if (player := self.player_of(question.who)) else []
            if choices:
                options = f" {listed(choices, 'or')}" if len(choices) > 1 else ""
                notes += [", " if notes else "", Typed("answer"), options]
            waiting: Line = (Toned("Waiting: ", "strong"), *question.line)
            lines.append((*waiting, " (", *notes, ")") if notes else waiting)
        return lines

    def draw(self, scene_first: bool = False) -> list[Line]:
        """The whole table: cast, scene, and whose move it is."""
        board = self.system.board
        title: Line = (Toned(self.name, "strong"), *aside(self.system.title))
        if scene := self.game.bookmark.scene:
            title = (*title, f": {scene}")
        empty: Line = (
            "Nobody is here yet. Make a character with: ",
            Typed("build"),
            ", or: ",
            Typed("add"),
        )
        blocks = [
            [*(board.draw_cast(self.game) or [empty]), *self._draw_stash()],
            board.draw_scene(self.game),
            self.whose_move(),
        ]
        if scene_first:
            blocks.append(blocks.pop(0))
        return [title, *(line for block in blocks if block for line in [(), *block])]

    def _draw_stash(self) -> list[Line]:
        stash = ", ".join(map(str, self.game.stash))
        return [(Toned("Stash: ", "strong"), stash)] if stash else []

    def draw_sheet(self, character: Character) -> list[Line]:
        heading, *sheet = self.system.board.draw_sheet(character)
        about = {"": character.description, "Played by ": self.player_of(character.id)}
        about["GM's notes: "] = character.notes
        return [
            heading,
            *((Toned(f"  {k}{text}", "faint"),) for k, text in about.items() if text),
            *sheet,
            *((f"  {possession}",) for possession in character.possessions),
        ]

    def describe(self, character: Character) -> dict[str, object]:
        known = {
            "name": character.name,
            "description": character.description,
            "npc": character.npc,
            "stage": character.stage,
            "encounter": character.encounter,
            "conditions": [condition.name for condition in character.conditions],
            "effects": list(map(_describe, character.conditions)),
            "away": character.away,
            "stance": character.stance if character.npc else None,
            "notes": character.notes,
            "player": self.player_of(character.id) or None,
        }
        return known | ({} if character.veiled else self.system.board.describe(character))

    def facts(self) -> dict[str, object]:
        """Where play stands, for scripts."""
        prompts = [
            {"id": q.id, "text": plain(q.line), "choices": [option.choice for option in q.options]}
            for q in self.questions
        ]
        return {"prompts": prompts, "move": " ".join(map(plain, self.whose_move())) or None}


def _describe(condition: Condition) -> dict[str, object]:
    lasts = {"once": condition.once, "rounds": condition.rounds}
    return {"name": condition.name} | condition.effect._asdict() | lasts


AnyView: TypeAlias = View[AnyGame]
