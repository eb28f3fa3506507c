"""Setting an Extended challenge up, and how one ends."""

from typing import Annotated, Literal, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command
from sixes.engine.game import Event, Memory
from sixes.fields import About
from sixes.games.vangogh.pool import read_vangogh
from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed, Side
from sixes.games.vangogh.rules.game import Game, Play
from sixes.games.vangogh.rules.joining_challenges import enlist, interval_prompts
from sixes.games.vangogh.rules.rolls import HideDifficulty
from sixes.games.vangogh.rules.sides import read_sides, side_name
from sixes.refusal import Illegal
from sixes.story import Line, Part, Secret, Toned, verdict
from sixes.text import clean_name, counted, fold

Ending: TypeAlias = Literal["won", "lost", "over"]
ANY_TALLY = limits.BUILDING_GOAL * 1000
"""Each kind of challenge checks its own limit, and names it."""
Goal: TypeAlias = Annotated[int | None, About("The successes that win it.", low=1, high=ANY_TALLY)]
Team: TypeAlias = Annotated[tuple[str, ...], About("Who works on it: Bram=repair.", "character")]


def terms(game: Game, challenge: Challenge) -> str:
    """A challenge's rules, in a few words."""
    words = []
    match challenge:
        case Building(per_die=int()):
            linked = game.challenges.get(challenge.wears_down)
            words.append(
                f"each {challenge.per_die} take 1D off {linked.name if linked else 'its rival'}"
            )
        case Maintenance():
            words += [f"Challenge {challenge.rating}D", "lost at 0" if challenge.loses else ""]
            words += [f"at most {challenge.maximum}" if challenge.maximum else ""]
        case Opposed():
            words += ["tug of war" if challenge.tug_of_war else ""]
            words += ["rolls are summed" if challenge.summed else ""]
    words += [f"goal {challenge.goal}" if challenge.goal else ""]
    if isinstance(challenge, Building) and challenge.within:
        words += [f"within {counted(challenge.within, 'interval')}"]
        words += [f"{challenge.within - challenge.intervals} left" if challenge.intervals else ""]
    words += [f"difficulty {challenge.difficulty}" if challenge.difficulty else ""]
    words += ["hidden difficulty" if challenge.hide_difficulty else ""]
    words += ["hidden from the players" if challenge.hidden else ""]
    words += [f"interval: {challenge.interval}" if challenge.interval else ""]
    return ", ".join(filter(None, words))


class ChallengeSet(Event, frozen=True, tag="challenge set"):
    challenge: Challenge
    news: str
    news_for_players: str = ""
    """Where the news holds a secret, the same without it."""
    revealed: bool = False

    def evolve(self, game: Game) -> Game:
        return game.with_challenge(self.challenge)

    def reveals(self) -> bool:
        return self.revealed

    def tell(self) -> list[Line]:
        news: Part = f": {self.news}."
        if self.news_for_players:
            news = Secret((news,), (f": {self.news_for_players}.",))
        return [(Toned(self.challenge.name, "strong"), news)] if self.news else []


def set_challenge(
    play: Play, challenge: Challenge, news: str = "", for_players: str = "", revealed: bool = False
) -> None:
    with play.heard_by(challenge.audience):
        for_players = "" if for_players == news else for_players
        play.emit(ChallengeSet(challenge, news, for_players, revealed))


def introduce(play: Play, challenge: Challenge, news: str, revealed: bool = False) -> None:
    """Put a challenge in play, and tell its terms."""
    known = replace(challenge, difficulty=None) if challenge.hide_difficulty else challenge
    for_gm, for_players = (f"{news} ({terms(play.game, told)})" for told in (challenge, known))
    set_challenge(play, challenge, for_gm, for_players, revealed)


class ChallengeEnded(Event, frozen=True, tag="challenge ended"):
    challenge: int
    name: str
    ending: Ending
    winner: str = ""

    def evolve(self, game: Game) -> Game:
        left = {key: other for key, other in game.challenges.items() if key != self.challenge}
        return replace(game, challenges=left)

    def recall(self) -> Memory:
        return Memory(self.tell()[0])

    def tell(self) -> list[Line]:
        ending = (
            Toned("over", "strong")
            if self.ending == "over"
            else verdict(self.ending == "won", "won", "lost")
        )
        winner = f" by {self.winner}" if self.winner else ""
        return [(Toned(self.name, "strong"), " is ", ending, f"{winner}.")]


def end_challenge(play: Play, challenge: Challenge, ending: Ending, winner: str = "") -> None:
    play.close(*interval_prompts(play.game, challenge.id))
    with play.heard_by(challenge.audience):
        play.emit(ChallengeEnded(challenge.id, challenge.name, ending, winner))
    worn_down = isinstance(challenge, Maintenance) and challenge.rating == 0
    for repair in play.game.repairs(challenge.id):
        end_challenge(play, repair, "won" if worn_down else "over")


def check_outcome(play: Play, challenge: Challenge) -> None:
    if not isinstance(challenge, Opposed):
        if outcome := challenge.outcome(challenge.tally):
            end_challenge(play, challenge, outcome)
    elif (winner := challenge.winner(challenge.tallies)) is not None:
        end_challenge(play, challenge, "won", challenge.sides[winner].name)


class Starting(Command, frozen=True, kw_only=True):
    difficulty: Annotated[int | None, About("A roll below this adds nothing.")] = None
    interval: Annotated[str, About("How long an interval lasts.", "name")] = ""
    hidden: Annotated[bool, About("Keep the whole challenge from the players.")] = False
    hide_difficulty: HideDifficulty = False

    def begin(
        self, play: Play, name: str, challenge: Challenge, team: tuple[str, ...] = ()
    ) -> Challenge:
        limits.at_most(len(play.game.challenges) + 1, limits.ITEMS, "running challenges")
        if fold(name) in (fold(other.name) for other in play.game.challenges.values()):
            raise Illegal(f"A challenge called {name} is running. Choose another name.")
        challenge = replace(
            challenge,
            id=play.new_id(),
            name=name,
            difficulty=self.difficulty,
            interval=self.interval,
            hidden=self.hidden or challenge.hidden,
            hide_difficulty=self.hide_difficulty,
        )
        challenge.check_start()
        article = "an" if isinstance(challenge, Opposed) else "a"
        introduce(play, challenge, f"{article} {challenge.kind} challenge begins")
        for who, trait in read_sides(play, team):
            if not trait:
                raise Illegal(f"Say what {who} rolls, as in: {who}=athletics")
            for character in play.find_all([who]):
                if character.id in play.game.challenges[challenge.id].workers:
                    raise Illegal(f"{character.name} is in the team twice. Name each once.")
                enlist(play, challenge.id, character, trait)
        return challenge


Name: TypeAlias = Annotated[str, About("What to call it.", "name")]
Start: TypeAlias = Annotated[int, About("The tally that it starts with.", high=ANY_TALLY)]


class StartBuilding(Starting, frozen=True, tag="building"):
    """Begin a Building challenge, whose successes are never lost."""

    example = "building Engine --goal 10 --team Bram=repair"
    name: Name
    goal: Goal = None
    start: Start = 0
    team: Team = ()
    wears_down: Annotated[str, About("The Maintenance challenge that it weakens.", "challenge")] = (
        ""
    )
    per_die: Annotated[
        int | None, About("The successes that remove 1D.", low=1, high=ANY_TALLY)
    ] = None
    within: Annotated[int | None, About("It is lost after this many intervals.", low=1)] = None

    def decide(self, play: Play) -> None:
        linked = play.game.challenge(self.wears_down) if self.wears_down else None
        if linked and not isinstance(linked, Maintenance):
            raise Illegal(f"{linked.name} has no Challenge dice. Name a Maintenance challenge.")
        if (self.goal is None) == (linked is None) or (linked is None) != (self.per_die is None):
            raise Illegal(
                "Give either a goal, or both what it wears down and the successes per die."
            )
        if linked and self.hidden and not linked.hidden:
            raise Illegal(f"The players would see {linked.name} weaken. Hide that one first.")
        building = Building(
            hidden=bool(linked and linked.hidden),
            goal=self.goal,
            tally=self.start,
            wears_down=linked.id if linked else 0,
            per_die=self.per_die,
            within=self.within,
        )
        self.begin(play, self.name, building, self.team)


class StartMaintenance(Starting, frozen=True, tag="maintenance"):
    """Begin a Maintenance challenge, which Challenge dice drain every interval."""

    example = "maintenance Leak --challenge 2D --start 8 --max 10 --team Ysolde=athletics"
    name: Name
    challenge: Annotated[str, About("The Challenge dice, 1D to 5D.", "pool")] = "1D"
    start: Start = 0
    goal: Goal = None
    max: Annotated[int | None, About("The highest that the tally goes.", low=1, high=ANY_TALLY)] = (
        None
    )
    no_loss: Annotated[bool, About("At 0 the tally just stops.")] = False
    team: Team = ()

    def decide(self, play: Play) -> None:
        maintenance = Maintenance(
            rating=read_vangogh(self.challenge).dice,
            tally=self.start,
            goal=self.goal,
            maximum=self.max,
            loses=not self.no_loss,
        )
        maintenance.check_goal()
        self.begin(play, self.name, maintenance, self.team)


class StartOpposed(Starting, frozen=True, tag="opposed"):
    """Begin an Opposed challenge between two or more sides."""

    example = "opposed Battle Ysolde=fighting Raiders=4D --goal 5"
    name: Name
    sides: Annotated[
        tuple[str, ...],
        About(
            "Each side: Raiders=4D, Ysolde=fighting, a team as Ysolde,Bram=athletics, or a name."
        ),
    ]
    goal: Annotated[int, About("The successes that win it.", low=1, high=ANY_TALLY)] = 5
    lead: Annotated[int, About("The first side's lead.", high=ANY_TALLY)] = 0
    tug_of_war: Annotated[bool, About("Net successes first erase the rival's tally.")] = False
    summed: Annotated[bool, About("Add up the rolls of a side's members.")] = False

    def decide(self, play: Play) -> None:
        sides, teams = [], []
        for index, (name, rolls) in enumerate(read_sides(play, self.sides)):
            team = play.find_all([name]) if rolls and not rolls[0].isdigit() else []
            dice = read_vangogh(rolls).dice if rolls and not team else None
            name = side_name(team[0].name, len(team)) if team else clean_name(name, "A side's name")
            sides.append(Side(name, 0 if index else self.lead, dice))
            teams += [(character, rolls, index) for character in team]
        limits.within(len(sides), 2, limits.ITEMS, "The number of sides")
        if len({fold(side.name) for side in sides}) < len(sides):
            raise Illegal("Two sides have the same name. Rename one.")
        if len({character.id for character, *_ in teams}) < len(teams):
            raise Illegal("A character cannot be on two sides. Name each once.")
        opposed = Opposed(
            goal=self.goal, sides=tuple(sides), tug_of_war=self.tug_of_war, summed=self.summed
        )
        started = self.begin(play, self.name, opposed)
        for character, trait, side in teams:
            enlist(play, started.id, character, trait, side)
