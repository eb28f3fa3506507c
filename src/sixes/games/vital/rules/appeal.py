"""Appeal: for a detail in the scene, or to roll another characteristic."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.answering import PromptId
from sixes.engine.command import Anyone, Command
from sixes.engine.game import NOBODY, Event, Option, Prompt, Waits, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.character import VITALS, Character
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import Answer, RollPrompt, Throw, characteristic, either
from sixes.games.vital.rules.unopposed import Checked
from sixes.refusal import Ambiguous, Illegal, WayOut
from sixes.story import Line, Who, verdict
from sixes.text import listed


def _plea(detail: str, trait: str) -> str:
    wish = f" appeals to roll {trait.title()}" if trait else " appeals for a detail"
    return f"{wish}: {detail}" if detail else wish


class Appealed(Event, frozen=True, tag="appealed"):
    who: Who
    detail: str
    trait: str = ""

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, _plea(self.detail, self.trait))]


class AppealJudged(Event, frozen=True, tag="appeal judged"):
    who: Who
    allowed: bool

    @minds_masks
    def tell(self) -> list[Line]:
        return [
            ("The GM ", verdict(self.allowed, "allows", "declines"), " ", self.who, "'s appeal.")
        ]


class TryLuck(RollPrompt, frozen=True, kw_only=True, tag="try luck"):
    may_be_secret = True

    def reason(self, game: Game) -> Line:
        return (" for the appeal",)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        play.emit(Checked(made))


class JudgeAppeal(Prompt, frozen=True, kw_only=True, tag="judge appeal"):
    waits = Waits.FOR_THE_GM
    rolls = False
    takes = ("tn",)
    appellant: int
    detail: str
    trait: str = ""
    request: int = 0
    """The prompt whose characteristic would change."""

    def involved(self) -> tuple[int, ...]:
        return (self.appellant,)

    @minds_masks
    def ask(self, game: Game) -> Line:
        return (game.who(self.appellant), _plea(self.detail, self.trait))

    def options(self, game: Game) -> list[Option]:
        return [Option("allow", "Allow"), Option("decline", "Decline", lesser=True)]

    def resolve(self, play: Play, option: Option, answer: Answer | None) -> None:
        allowed, tn = option.choice == "allow", answer.tn if answer else None
        if tn is not None and not allowed:
            raise Illegal("An appeal that is declined has no TN. Leave it out.")
        play.emit(AppealJudged(play.game.who(self.appellant), allowed))
        if allowed and not self.trait:
            play.ask(TryLuck(who=self.appellant, traits=("luck",), tn=tn))
        elif allowed:
            request = next((p for p in play.game.asking(RollPrompt) if p.id == self.request), None)
            if request is None:
                raise Illegal("That roll has been made already. Decline the appeal, or undo.")
            traits = (self.trait, *request.traits)
            play.emit(replace(request, traits=traits, tn=request.tn if tn is None else tn))


class Appeal(Command, frozen=True, tag="appeal"):
    """Ask the GM for a detail in the scene, or to roll another characteristic."""

    example = 'appeal Jo "I know the barkeep"'
    for_players = True
    who: Anyone
    detail: Annotated[str, About("What the player hopes for, or why.", positional=True)] = ""
    trait: Annotated[str, About("Roll this, and not what was asked for.", "trait")] = ""
    prompt: PromptId = None

    def decide(self, play: Play) -> None:
        character = play.actor(self.who).check_standing()
        trait = self.trait and characteristic(self.trait)
        if not (trait or self.detail):
            raise Illegal("An appeal needs a detail to add, or a trait to roll instead.")
        if any(prompt.appellant == character.id for prompt in play.game.asking(JudgeAppeal)):
            raise Illegal(f"{character.name} has an appeal open. Wait for the GM's answer.")
        if self.prompt and not trait:
            raise Illegal("Only an appeal for another trait names a prompt. Give the trait.")
        request = self._request(play.game, character, trait) if trait else None
        with play.heard_by("private" if request and request.audience != "public" else "public"):
            play.emit(Appealed(character.who, self.detail, trait))
            play.ask(
                JudgeAppeal(
                    who=NOBODY,
                    appellant=character.id,
                    detail=self.detail,
                    trait=trait,
                    request=request.id if request else 0,
                )
            )

    def _request(self, game: Game, character: Character, trait: str) -> RollPrompt:
        requests = [
            prompt
            for prompt in game.asking(RollPrompt)
            if prompt.who == character.id
            and prompt.traits[0] in VITALS
            and self.prompt in (None, prompt.number)
        ]
        if not requests:
            raise Illegal(
                f"No characteristic is being asked of {character.name}. Appeal once one is."
            )
        if len(requests) > 1:
            each = listed((f"{p.number} ({either(p.traits)})" for p in requests), "or", 8)
            raise Ambiguous(
                f"{character.name} is asked for several rolls: {each}.",
                WayOut("Say which", option="prompt"),
            )
        if trait in requests[0].traits:
            raise Illegal(f"{trait.title()} is on offer already. Answer with it.")
        return requests[0]
