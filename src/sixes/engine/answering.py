"""Answering and cancelling open prompts."""

from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Command, Rolling
from sixes.engine.game import NOBODY, Event, Option, Prompt, Waits, minds_masks
from sixes.engine.play import AnyPlay
from sixes.fields import About
from sixes.refusal import Illegal, Refusal, WayOut
from sixes.story import Line, Who
from sixes.text import begun, fold, listed, pick, quoted, spelled

PromptId = Annotated[int | None, About("The prompt's number.", high=2**53)]
Owner = Annotated[str, About("Whose prompt.", "character", positional=True)]


class Answering(Rolling, frozen=True, kw_only=True):
    """Each game's `answer` adds the fields that its prompts take."""

    for_players = True
    who: Owner = ""
    choice: Annotated[str, About("One of the prompt's choices.", "choice", positional=True)] = ""
    prompt: PromptId = None

    def decide(self, play: AnyPlay) -> None:
        if offering := self._offering_the_only_word(play):
            replace(self, who="", choice=self.who)._answer(play, offering)
            return
        prompts = _open(play, self.who, self.prompt)
        if self.who or self.prompt or self.choice or self._extras() or not play.seat.is_gm:
            self._answer(play, self._meant(play, prompts))
            return
        for prompt in prompts:
            unheld = play.answers_for(prompt.who).is_gm
            wanted = self.all or unheld or play.dice.by_hand
            if wanted and prompt.waits is not Waits.FOR_THE_GM and prompt in play.game.prompts:
                play.answer(prompt, None, self)
        if not play.answered:
            raise Illegal(
                "The open prompts wait for a player or for your decision.",
                WayOut("Name the character, or answer for everyone", option="all"),
            )

    def _offering_the_only_word(self, play: AnyPlay) -> Prompt | None:
        """A word alone is a choice if a prompt offers it, unless it fits a name as well."""
        if self.choice or not fold(self.who):
            return None
        names = play.known().readings(self.who)
        if any(name.exact for name in names):
            return None
        fitting = spelled if names else begun
        own = [p for p in play.game.prompts if play.seat.holds(p.who)]
        # The GM's own come before those that wait for a player.
        for prompt in sorted(own, key=lambda p: play.answers_for(p.who).id != play.seat.id):
            choices = [option.choice for option in prompt.options(play.game)]
            with suppress(Refusal):
                if self.prompt in (None, prompt.number) and fitting(
                    prompt.spelling(self.who), choices
                ):
                    return prompt
        return None

    def _meant(self, play: AnyPlay, prompts: list[Prompt]) -> Prompt:
        """The oldest prompt, or the oldest that offers the choice."""
        typed = self.choice.lower()
        offering = (
            prompt
            for prompt in prompts
            if any(option.choice.lower().startswith(typed) for option in prompt.options(play.game))
        )
        return next(offering, prompts[0])

    def _answer(self, play: AnyPlay, prompt: Prompt) -> None:
        if unused := [name for name in self._extras() if name not in prompt.takes]:
            labels = listed(quoted(self.fields()[name].label) for name in unused)
            raise Illegal(f"This prompt has no use for {labels}. Leave it out.")
        options: dict[str, Option] = {option.choice: option for option in prompt.options(play.game)}
        if prompt.waits is Waits.FOR_THE_GM and not self.choice:
            raise Illegal(f"This is the GM's call. Choose {listed(options, 'or')}.")
        chosen = pick(prompt.spelling(self.choice), options, "choice") if self.choice else None
        play.answer(prompt, chosen, self)

    def _extras(self) -> list[str]:
        return [
            name
            for name, field in self.fields().items()
            if name not in Answering.fields() and getattr(self, name) != field.default
        ]


class Cancelled(Event, frozen=True, tag="cancelled"):
    who: Who | None

    @minds_masks
    def tell(self) -> list[Line]:
        whom = (" to ", self.who) if self.who else ()
        return [("The GM cancels a prompt", *whom, ".")]


class Cancel(Command, frozen=True, tag="cancel"):
    """Close open prompts unanswered: one, a character's, or all."""

    example = "cancel Jo"
    who: Owner = ""
    prompt: PromptId = None

    def decide(self, play: AnyPlay) -> None:
        for prompt in _open(play, self.who, self.prompt):
            call_off(play, prompt)


def call_off(play: AnyPlay, prompt: Prompt) -> None:
    play.close(prompt)
    who = None if prompt.who == NOBODY else play.game.who(prompt.who)
    play.emit(Cancelled(who, audience=prompt.audience, heard_by=prompt.heard_by))


def _open(play: AnyPlay, who: str, number: int | None) -> list[Prompt]:
    prompts = [p for p in play.game.prompts if play.seat.holds(p.who)]
    if number is not None:
        prompts = [prompt for prompt in prompts if prompt.number == number]
        if not prompts:
            raise Illegal("That prompt was already answered or closed, or is not yours.")
    if who:
        character = play.actor(who)
        prompts = [prompt for prompt in prompts if character.id in prompt.involved()]
        prompts.sort(key=lambda prompt: prompt.who != character.id)
    if not prompts:
        raise Illegal(f"Nothing is waiting for {character.name if who else 'an answer'}.")
    return prompts
