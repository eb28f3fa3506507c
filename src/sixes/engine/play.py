"""One command being decided: the game so far, the dice, and the events that come of it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeAlias, TypeVar, cast

from msgspec.structs import replace

from sixes import limits
from sixes.dice import Dice, TypedDice
from sixes.engine.character import Character
from sixes.engine.command import Command, Rolling
from sixes.engine.game import AnyGame, Audience, C, Event, Option, Own, Prompt, PromptClosed, Waits
from sixes.engine.naming import Cast
from sixes.engine.seat import GM, Seat, holder
from sixes.engine.stage import Entered, Staged
from sixes.refusal import Forbidden, Illegal
from sixes.story import Who, named_in

G = TypeVar("G", bound=AnyGame, covariant=True)
Someone = TypeVar("Someone", bound=Character)


class Consequences(NamedTuple):
    """What follows in one game from things that both games do."""

    carry_on: Callable[[Own], None]
    """Does whatever follows by itself from where the game stands."""
    on_joining: Callable[[Own, Own, bool], None]
    """Writes a new character into the game, quietly or not."""
    after_renaming: Callable[[Own, Who], None] = lambda play, was: None
    before_removal: Callable[[Own, Who], None] = lambda play, who: None
    after_command: Callable[[Own], None] = lambda play: None
    after_stance: Callable[[Own, Who], None] = lambda play, who: None
    on_moving_on: Callable[[Own], None] = lambda play: None
    """Ends whatever is running, as the table leaves for another scene."""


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
        consequences: Consequences,
        book: Callable[[], object] | None = None,
    ) -> None:
        """`book` opens the game's adventure, for the few commands that need it."""
        self.game, self.seat, self.seats, self.serial = game, seat, seats, serial
        self.consequences, self.book = consequences, book
        self.events: list[Event] = []
        self.answered: list[int] = []
        self._rolling = command if isinstance(command, Rolling) else Rolling()
        self._typed = dice if isinstance(dice, TypedDice) else TypedDice(self._rolling.dice, dice)
        self.dice: Dice = self._typed
        self.audience = self._rolling.audience
        # The seats that hear what follows from a private prompt while it is being answered.
        self._listening: tuple[int, ...] = ()
        self._first_id = serial + 1
        self._unexamined: deque[Prompt] = deque()
        self._closed_unseen: set[int] = set()

    def emit(self, event: Event) -> None:
        if event.hidable and event.audience == "public" and self.audience != "public":
            named = (who.id for line in event.tell() for who in named_in(line))
            heard_by = self._seats_of(named) or self._listening
            event = replace(event, audience=self.audience, heard_by=heard_by)
        self.events.append(event)
        self._apply(event)

    def _apply(self, event: Event) -> None:
        self.game = cast(G, event.evolve(self.game))

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    def finish(self) -> None:
        self.settle()
        self._typed.check_spent()
        # What follows is no part of the command, so takes neither its dice nor its options.
        self._rolling = Rolling()
        with self.heard_by("public"), self._rolling_with(self._typed.rest):
            self.consequences.after_command(self)
        limits.at_most(
            len(self.game.prompts), limits.PROMPTS, "open prompts. Answer or cancel some"
        )
        # Nobody saw a prompt that one command both opened and closed, so the log omits it.
        self.events = [
            event
            for event in self.events
            if not (isinstance(event, Prompt) and event.id in self._closed_unseen)
        ]

    # Secrets

    @contextmanager
    def heard_by(self, audience: Audience, seats: tuple[int, ...] = ()) -> Iterator[None]:
        before = self.audience, self._listening
        self.audience, self._listening = audience, seats
        yield
        self.audience, self._listening = before

    def _seats_of(self, characters: Iterable[int]) -> tuple[int, ...]:
        """The players who hear something private about these characters."""
        if self.audience != "private":
            return ()
        seats = (holder(self.seats, character) for character in characters)
        return tuple(dict.fromkeys(seat.id for seat in seats if not seat.is_gm))

    def in_the_open(self, why: str) -> None:
        """Refuse to call something secret when the table would show it anyway."""
        if self.audience != "public":
            raise Illegal(f"That cannot be secret: {why}. Do it in the open.")

    # Prompts

    def ask(self, prompt: Prompt) -> None:
        heard_by = self._seats_of(prompt.involved())
        prompt = replace(prompt, id=self.new_id(), audience=self.audience, heard_by=heard_by)
        self._unexamined.append(prompt)
        self.emit(prompt)

    def reconsider(self, prompts: Iterable[Prompt]) -> None:
        """Have open prompts answer themselves, if they now wait for nobody."""
        self._unexamined.extend(prompts)

    def close(self, *prompts: Prompt) -> None:
        for prompt in prompts:
            if prompt.id >= self._first_id:
                self._closed_unseen.add(prompt.id)
                self._apply(PromptClosed(prompt.id))
            else:
                self.emit(PromptClosed(prompt.id))

    def answer(self, prompt: Prompt, option: Option | None, answer: Command | None = None) -> None:
        """Resolve a prompt, by its first option if none is picked."""
        audience = self._audience_of_answer(prompt, answer)
        option = option or prompt.options(self.game)[0]
        self.close(prompt)
        self.answered.append(prompt.id)
        # A player's real dice never stand in for someone else's roll.
        mine = self.seat.holds(prompt.who) and (answer is not None or not self._typed.insist)
        dice = self._typed if mine else self._typed.rest
        with self.heard_by(audience), self._rolling_with(dice):
            self._listening = self._seats_of(prompt.involved())
            prompt.resolve(self, option, answer)

    @contextmanager
    def _rolling_with(self, dice: Dice) -> Iterator[None]:
        before, self.dice = self.dice, dice
        yield
        self.dice = before

    def _audience_of_answer(self, prompt: Prompt, answer: Command | None) -> Audience:
        """The smaller of the prompt's audience and the answer's."""
        if answer is None or self.audience in ("public", prompt.audience):
            return prompt.audience
        if prompt.audience == "gm":
            return "gm"
        if not prompt.may_be_secret:
            self.in_the_open("what comes of this prompt would give it away")
        return self.audience

    def settle(self) -> None:
        """Answer each new prompt that waits for nobody, and let scenes move on."""
        while True:
            while self._unexamined:
                prompt = self._unexamined.popleft()
                if self._is_open(prompt) and self._answers_itself(prompt):
                    self.answer(prompt, None)
            before = self.game
            self.consequences.carry_on(self)
            if self.game is before:
                return

    def _is_open(self, prompt: Prompt) -> bool:
        if prompt.id >= self._first_id:
            return prompt.id not in self._closed_unseen
        return prompt in self.game.prompts

    def answers_for(self, who: int) -> Seat:
        """The GM stands in for a player who is away."""
        character = self.game.characters.get(who)
        return self.seats[GM.id] if character and character.away else holder(self.seats, who)

    def _answers_itself(self, prompt: Prompt) -> bool:
        if prompt.waits is Waits.FOR_THE_GM:
            return False
        typed = self._typed.waiting and not self._typed.insist
        if self._rolling.all or (typed and prompt.rolls and self.seat.holds(prompt.who)):
            return True
        if self._rolling.ask or prompt.waits is Waits.ALWAYS:
            return False
        rolls = self.answers_for(prompt.who).rolls
        return rolls == "auto" or (rolls == "ask" and prompt.waits is Waits.FOR_REAL_DICE)

    # Names

    def knows(self, character: Character) -> bool:
        return self.seat.is_gm or character.stage != "off"

    def known(self, backstage: bool = False) -> Cast[C]:
        """The characters that this seat can name."""
        characters = cast(Iterable[C], self.game.characters.values())
        return Cast(filter(self.knows, characters), backstage)

    def find(self, name: str) -> C:
        return self.known().one(name)

    def find_all(self, names: Iterable[str]) -> list[C]:
        return self.known().several(names) if names else []

    def own(self, character: Someone) -> Someone:
        if not self.seat.holds(character.id):
            raise Forbidden(f"{character.name} is not yours to play. Choose your own character.")
        return character

    def actor(self, name: str) -> C:
        return self.own(self.find(name))

    def actors(self, name: str) -> list[C]:
        return list(map(self.own, self.find_all([name])))

    def now(self, character: Someone) -> Someone:
        """The character after whatever has been emitted since."""
        return cast(Someone, self.game.characters[character.id])

    def bring_in(self, *characters: Character) -> None:
        """Whoever takes part in the open is on stage, though masked until the GM says more."""
        if self.audience != "public":
            return
        for character in map(self.now, characters):
            if character.stage == "off":
                self.emit(Staged(character.who, "masked"))
            elif character.encounter:
                self.emit(Entered(character.who))


AnyPlay: TypeAlias = Play[AnyGame, Character]
