"""The table as one seat sees it, and the same in lines of text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sixes.engine.game import AnyGame
from sixes.engine.naming import Cast
from sixes.engine.seat import Seat, holder
from sixes.engine.system import System
from sixes.story import Line, Toned, aside, plain
from sixes.table.sight import Question
from sixes.text import listed


class View(NamedTuple):
    name: str
    system: System
    seat: Seat
    game: AnyGame
    questions: list[Question]
    seats: dict[int, Seat]
    undo: int = 0
    """The action that the GM can take back."""
    redo: int = 0

    def character(self, name: str) -> Any:
        return Cast(self.game.characters.values()).one(name)

    def characters(self, names: Iterable[str]) -> list[Any]:
        return Cast(self.game.characters.values()).several(names)

    def player_of(self, character: int) -> str:
        seat = holder(self.seats, character)
        return "" if seat.is_gm else seat.name

    def whose_move(self) -> list[Line]:
        if not self.questions:
            return [move] if (move := self.system.board.whose_move(self.game)) else []
        lines: list[Line] = []
        for question in self.questions:
            choices = [
                option.choice
                for option in question.options
                if question.decision or not option.lesser
            ]
            offer = (
                f"answer {listed(choices, 'or')}" if len(choices) > 1 else "answer" * len(choices)
            )
            notes = ", ".join(filter(None, [self.player_of(question.who), offer]))
            lines.append((Toned("Waiting: ", "strong"), *question.line, *aside(notes)))
        return lines

    def draw(self, scene_first: bool = False) -> list[Line]:
        """The whole table: cast, scene, and whose move it is."""
        board = self.system.board
        title: Line = (Toned(self.name, "strong"), *aside(self.system.title))
        empty: Line = ("Nobody is here yet. Make a character with: build, or: add",)
        blocks = [
            board.draw_cast(self.game) or [empty],
            board.draw_scene(self.game),
            self.whose_move(),
        ]
        if scene_first:
            blocks.append(blocks.pop(0))
        return [title, *(line for block in blocks if block for line in [(), *block])]

    def draw_sheet(self, character: Any) -> list[Line]:
        heading, *sheet = self.system.board.draw_sheet(character)
        about = {"": character.description, "Played by ": self.player_of(character.id)}
        about["GM's notes: "] = character.notes
        return [
            heading,
            *((Toned(f"  {k}{text}", "faint"),) for k, text in about.items() if text),
            *sheet,
        ]

    def describe(self, character: Any) -> dict[str, object]:
        keys = ("name", "description", "npc", "stage", "encounter", "conditions", "notes")
        figures = {} if character.veiled else self.system.board.describe(character)
        player = {"player": self.player_of(character.id) or None}
        return {key: getattr(character, key) for key in keys} | player | figures

    def facts(self) -> dict[str, object]:
        """Where play stands, for scripts."""
        prompts = [
            {"id": q.id, "text": plain(q.line), "choices": [option.choice for option in q.options]}
            for q in self.questions
        ]
        return {"prompts": prompts, "move": " ".join(map(plain, self.whose_move())) or None}
