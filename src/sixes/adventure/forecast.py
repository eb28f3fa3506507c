"""An adventure's forecast in words. Each game works out its own fights and challenges."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from sixes.adventure.book import Book
from sixes.adventure.parts import Cue, Scene
from sixes.adventure.running import carry_out
from sixes.dice import Dice
from sixes.engine.command import Rolling
from sixes.engine.play import AnyPlay
from sixes.engine.view import AnyView
from sixes.odds.answer import Odds, percent
from sixes.story import Line, Toned, columns

TOO_HARD, FAIR, TOO_EASY = 0.5, 0.8, 0.98
_MOST_MENDED = 3

AdventureForecaster: TypeAlias = Callable[[AnyView, Book, Sequence[Scene], str], Odds]
"""Takes the scenes to forecast, and the tactics."""


class Trial(NamedTuple):
    """One fight or challenge."""

    scene: str
    kind: str
    chance: float | None
    """None where the rules give none, or nothing can be lost."""
    remark: str = ""
    figures: dict[str, object] = {}
    mend: Callable[[], str] = lambda: ""
    """What would make it fair."""

    @property
    def verdict(self) -> str:
        if self.chance is None or TOO_HARD <= self.chance <= TOO_EASY:
            return ""
        return "too hard" if self.chance < TOO_HARD else "too easy"


class _Rehearsal(Rolling, frozen=True, tag="rehearsal"):
    scene: Scene
    cues: Sequence[Cue]

    def decide(self, play: AnyPlay) -> None:
        for cue in self.cues:
            carry_out(play, self.scene, cue)


def staged(view: AnyView, book: Book, scene: Scene, cues: Sequence[Cue]) -> AnyView:
    """The table as these cues would leave it."""
    last_id = max(view.game.characters, default=0)
    command = _Rehearsal(scene, cues, ask=True)
    play = view.system.decide(view.game, command, Dice.seeded(0), serial=last_id, book=lambda: book)
    return view._replace(game=replace(play.game, prompts=()), prompts=play.game.prompts)


def fairest(tries: Iterable[tuple[str, float | None]], chance: float) -> str:
    """The change that comes nearest to a fair chance. They must come from the least to the most."""
    best = ("", chance)
    for change, then in tries:
        if then is not None and abs(then - FAIR) < abs(best[1] - FAIR):
            best = (change, then)
        if then is None or (then > FAIR) != (chance > FAIR):
            break
    return f"With {best[0]}, it would be {percent(best[1])}." if best[0] else ""


def report(
    trials: Sequence[Trial],
    listed: Sequence[Trial],
    overall: tuple[float | None, str],
    assumes: str,
) -> Odds:
    """`listed` are the trials that scripts get as `scenes`. `overall` is a chance, and of what."""
    rows: list[list[Line]] = [
        [
            (trial.scene,),
            (trial.kind,),
            (Toned("" if trial.chance is None else percent(trial.chance).rjust(6), "strong"),),
            (Toned(trial.remark, "faint"),),
        ]
        for trial in trials
    ]
    chance, of_what = overall
    lines = columns(rows) or [("The adventure has no fight or challenge to forecast.",)]
    if chance is not None:
        lines += [(), (Toned(percent(chance), "strong"), f" {of_what}")]
    advice = list(_advice(trials))
    lines += [(), *((text,) for text in advice)] if advice else []
    figures = {
        "scenes": list(map(_facts, listed)),
        "challenges": [_facts(trial) for trial in trials if trial.kind != "fight"],
        "chance": chance,
        "advice": advice,
    }
    return Odds(lines, figures, assumes=assumes if trials else "")


def _facts(trial: Trial) -> dict[str, object]:
    known = {"name": trial.scene, "kind": trial.kind, "chance": trial.chance}
    return known | {"verdict": trial.verdict or None} | trial.figures


def _advice(trials: Sequence[Trial]) -> Iterator[str]:
    """Each mend takes several more forecasts, so only the worst of each kind get one."""
    for verdict in "too hard", "too easy":
        off = [trial for trial in trials if trial.verdict == verdict]
        off.sort(key=lambda trial: -abs((trial.chance or 0) - FAIR))
        for place, trial in enumerate(off):
            mend = trial.mend() if place < _MOST_MENDED else ""
            yield f"{trial.scene}: the {trial.kind} is {verdict}. {mend}".strip()
