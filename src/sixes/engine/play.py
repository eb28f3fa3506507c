"""One command being decided: the game so far, the dice, and the events that come of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sixes import limits
from sixes.dice import Dice, TypedDice
from sixes.engine.command import Command, Rolling
from sixes.engine.game import Audience, C, Event, Game, Option, Prompt, PromptClosed, Urge
from sixes.engine.naming import find_all
from sixes.engine.seat import Seat, holder
from sixes.refusal import Forbidden
from sixes.story import Line, Stage, Who
from sixes.text import pick

G = TypeVar("G", bound=Game[Any])


class Staged(Event, frozen=True, tag="staged"):
    who: Who
    stage: Stage

    def evolve(self, game: Game[Any]) -> Game[Any]:
        return game.change(self.who, stage=self.stage, encounter="")

    def memorable(self) -> bool:
        # Numbered extras would crowd the story out of a recap.
        return self.who.stage == "off" and not self.who.name[-1].isdigit()

    def tell(self) -> list[Line]:
        if self.stage == "off":
            return [(self.who, " leaves the stage.")]
        how = ", masked." if self.stage == "masked" else ", in the open."
        return [(self.who._replace(stage=self.stage), f" is on stage{how}")]


class Play(Generic[G, C]):
    """Nothing outside changes: a refusal simply drops the play and its events."""

    def __init__(
        self,
        game: G,
        command: Command,
        dice: Dice,
        *,
        seat: Seat,
        seats: Mapping[int, Seat],
        serial: int,
        carry_on: Callable[[Any], None],
    ) -> None:
        self.game, self.seat, self.seats, self.serial = game, seat, seats, serial
        self.events: list[Event] = []
        self.answered: list[int] = []
        self._rolling = command if isinstance(command, Rolling) else Rolling()
        self._audience = self._rolling.audience
        self._typed = dice if isinstance(dice, TypedDice) else TypedDice(self._rolling.dice, dice)
        self.dice: Dice = self._typed
        self._witnesses: tuple[int, ...] = ()
        self._carry_on = carry_on
        self._opened: dict[int, Prompt] = {}

    def emit(self, event: Event) -> None:
        if event.hidable and event.audience == "public" != self._audience:
            event = self._hidden(event)
        self.events.append(event)
        self.game = event.evolve(self.game)

    def _hidden(self, event: Event) -> Event:
        """What follows from a private roll, such as an NPC's defense, is for the same player."""
        named = [
            who.id for line in event.tell() for who in line if isinstance(who, Who) and not who.npc
        ]
        self._witnesses = tuple(named) or self._witnesses
        return replace(event, audience=self._audience, witnesses=self._witnesses)

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    @property
    def audience(self) -> Audience:
        return self._audience

    @contextmanager
    def heard_by(self, audience: Audience) -> Iterator[None]:
        before, self._audience = self._audience, audience
        yield
        self._audience = before

    def finish(self) -> list[Event]:
        self.settle()
        self._typed.check_spent()
        limits.at_most(
            len(self.game.prompts), limits.PROMPTS, "open prompts. Answer or cancel some"
        )
        return self.events

    # Prompts

    def ask(self, prompt: Prompt) -> None:
        prompt = replace(
            prompt, id=self.new_id(), audience=self._audience, witnesses=self._witnesses
        )
        self._opened[prompt.id] = prompt
        self.emit(prompt)

    def close(self, *prompts: Prompt) -> None:
        for prompt in prompts:
            closed = PromptClosed(prompt.id)
            if self._opened.pop(prompt.id, None):
                # Nobody ever saw it, so the log need not hold it.
                self.events = [event for event in self.events if event is not prompt]
                self.game = closed.evolve(self.game)  # type: ignore[assignment]
            else:
                self.emit(closed)

    def answer(self, prompt: Prompt, option: Option | None, answer: Command | None = None) -> None:
        """Resolve a prompt, by its first option if none is picked."""
        option = option or prompt.options(self.game)[0]
        self.close(prompt)
        self.answered.append(prompt.id)
        self._witnesses = prompt.witnesses
        # A player's real dice never stand in for someone else's roll.
        before = self.dice
        mine = self.seat.holds(prompt.who) and (answer is not None or not self._typed.insist)
        self.dice = self._typed if mine else self._typed.rest
        with self.heard_by(prompt.audience if prompt.audience != "public" else self._audience):
            prompt.resolve(self, option, answer)
        self.dice = before

    def settle(self) -> None:
        """Answer each new prompt that waits for nobody, and let scenes move on."""
        while True:
            if prompt := next(filter(self._answers_itself, self._opened.values()), None):
                self.answer(prompt, None)
                continue
            before = self.game
            self._carry_on(self)
            if self.game is before:
                return

    def _answers_itself(self, prompt: Prompt) -> bool:
        if prompt.urge is Urge.DECISION:
            return False
        typed = self._typed.waiting and not self._typed.insist
        if self._rolling.all or (typed and prompt.rolls and self.seat.holds(prompt.who)):
            return True
        if self._rolling.ask or prompt.urge is Urge.REQUEST:
            return False
        rolls = holder(self.seats, prompt.who).rolls
        return rolls == "auto" or (rolls == "ask" and prompt.urge is Urge.ROUTINE)

    # Names

    def known(self) -> dict[str, C]:
        """The characters that this seat can name."""
        characters = self.game.characters.values()
        return {c.name: c for c in characters if self.seat.is_gm or c.stage != "off"}

    def find(self, name: str) -> C:
        return pick(name, self.known(), "character")

    def find_all(self, names: Iterable[str]) -> list[C]:
        return find_all(self.known(), names)

    def own(self, character: C) -> C:
        if not self.seat.holds(character.id):
            raise Forbidden(f"{character.name} is not yours to play. Choose your own character.")
        return character

    def actor(self, name: str) -> C:
        return self.own(self.find(name))

    def now(self, character: C) -> C:
        """The character after whatever has been emitted since."""
        found: C = self.game.characters[character.id]
        return found

    def bring_in(self, *characters: C) -> None:
        """Whoever takes part in a scene is on stage, though masked until the GM says more."""
        for character in map(self.now, characters):
            if character.stage == "off":
                self.emit(Staged(character.who, "masked"))
