"""G11 to G15: setting an Extended challenge up, changing it and ending it."""

from typing import Annotated, Literal, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import About, Command
from sixes.engine.game import Event
from sixes.pools.notation import read_vangogh
from sixes.refusal import Illegal
from sixes.story import Line, Toned, verdict
from sixes.text import clean_name, fold, listed
from sixes.vangogh.challenges import Building, Challenge, Maintenance, Opposed, Side
from sixes.vangogh.game import Game, Play
from sixes.vangogh.workers import Named, enlist, interval_prompts, side_of

Ending: TypeAlias = Literal["won", "lost", "given up", "moot"]
_ANY = limits.BUILDING_GOAL * 1000
"""Each kind of challenge checks its own limit, and names it."""
Goal: TypeAlias = Annotated[int | None, About("The successes that win it.", low=1, high=_ANY)]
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
            words += [f"Challenge {challenge.rating}D", "lost at 0" * challenge.loses]
            words += [f"at most {challenge.maximum}" if challenge.maximum else ""]
        case Opposed():
            words += ["tug of war" * challenge.tug_of_war, "rolls are summed" * challenge.summed]
    words += [f"goal {challenge.goal}" if challenge.goal else ""]
    words += [f"difficulty {challenge.difficulty}" if challenge.difficulty else ""]
    words += [f"interval: {challenge.interval}" if challenge.interval else ""]
    return ", ".join(filter(None, words))


class ChallengeSet(Event, frozen=True, tag="challenge set"):
    challenge: Challenge
    news: str

    def evolve(self, game: Game) -> Game:
        return game.with_challenge(self.challenge)

    def tell(self) -> list[Line]:
        return [(Toned(self.challenge.name, "strong"), f": {self.news}.")]


class ChallengeEnded(Event, frozen=True, tag="challenge ended"):
    challenge: int
    name: str
    ending: Ending
    winner: str = ""

    def evolve(self, game: Game) -> Game:
        left = {key: other for key, other in game.challenges.items() if key != self.challenge}
        return replace(game, challenges=left)

    def tell(self) -> list[Line]:
        ending = verdict(self.ending == "won", "won", self.ending)
        if self.ending == "moot":
            ending = Toned("over", "strong")
        return [
            (
                Toned(self.name, "strong"),
                " is ",
                ending,
                f" by {self.winner}." if self.winner else ".",
            )
        ]


def end_challenge(play: Play, challenge: Challenge, ending: Ending, winner: str = "") -> None:
    play.close(*interval_prompts(play.game, challenge.id))
    play.emit(ChallengeEnded(challenge.id, challenge.name, ending, winner))
    for repair in play.game.repairs(challenge.id):
        end_challenge(play, repair, "moot")


def check_outcome(play: Play, challenge: Challenge) -> None:
    if not isinstance(challenge, Opposed):
        if outcome := challenge.outcome(challenge.tally):
            end_challenge(play, challenge, outcome)
    elif (winner := challenge.winner(challenge.tallies)) is not None:
        end_challenge(play, challenge, "won", challenge.sides[winner].name)


class Starting(Command, frozen=True, kw_only=True):
    difficulty: Annotated[int | None, About("A roll below this adds nothing.")] = None
    interval: Annotated[str, About("How long an interval lasts.", "name")] = ""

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
        )
        challenge.check()
        start = max(challenge.tallies) if isinstance(challenge, Opposed) else challenge.tally
        if challenge.goal is not None and start >= challenge.goal:
            raise Illegal(f"A start of {start} meets the goal already. Give a higher goal.")
        article = "an" if isinstance(challenge, Opposed) else "a"
        news = f"{article} {challenge.kind} challenge begins ({terms(play.game, challenge)})"
        play.emit(ChallengeSet(challenge, news))
        for member in team:
            who, equals, trait = member.rpartition("=")
            if not equals:
                raise Illegal(f"Say what {member} rolls, as in: {member}=athletics")
            for character in play.find_all([who]):
                enlist(play, challenge.id, character, trait)
        return challenge


Name: TypeAlias = Annotated[str, About("What to call it.", "name")]
Start: TypeAlias = Annotated[int, About("The tally that it starts with.", high=_ANY)]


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
    per_die: Annotated[int | None, About("The successes that remove 1D.", low=1, high=_ANY)] = None

    def decide(self, play: Play) -> None:
        linked = play.game.challenge(self.wears_down) if self.wears_down else None
        if linked and not isinstance(linked, Maintenance):
            raise Illegal(f"{linked.name} has no Challenge dice. Name a Maintenance challenge.")
        if (self.goal is None) == (linked is None) or (linked is None) != (self.per_die is None):
            raise Illegal("Give either a goal, or both 'wears down' and 'per die'.")
        building = Building(
            goal=self.goal,
            tally=self.start,
            wears_down=linked.id if linked else 0,
            per_die=self.per_die,
        )
        self.begin(play, self.name, building, self.team)


class StartMaintenance(Starting, frozen=True, tag="maintenance"):
    """Begin a Maintenance challenge, which Challenge dice drain every interval."""

    example = "maintenance Leak --challenge 2D --start 8 --max 10 --team Ysolde=athletics"
    name: Name
    challenge: Annotated[str, About("The Challenge dice, 1D to 5D.", "pool")] = "1D"
    start: Start = 0
    goal: Goal = None
    max: Annotated[int | None, About("The highest that the tally goes.", low=1, high=_ANY)] = None
    no_loss: Annotated[bool, About("At 0 the tally just stops.")] = False
    team: Team = ()

    def decide(self, play: Play) -> None:
        if self.goal and self.max and self.goal > self.max:
            raise Illegal(f"A goal of {self.goal} is out of reach under a maximum of {self.max}.")
        maintenance = Maintenance(
            rating=read_vangogh(self.challenge).dice,
            tally=self.start,
            goal=self.goal,
            maximum=self.max,
            loses=not self.no_loss,
        )
        self.begin(play, self.name, maintenance, self.team)


class StartOpposed(Starting, frozen=True, tag="opposed"):
    """Begin an Opposed challenge between two or more sides."""

    example = "opposed Battle Ysolde=fighting Raiders=4D --goal 5"
    name: Name
    sides: Annotated[
        tuple[str, ...],
        About("Each side: Ysolde=fighting, Raiders=4D, or a name for others to join."),
    ]
    goal: Annotated[int, About("The successes that win it.", low=1, high=_ANY)] = 5
    lead: Annotated[int, About("The first side's lead.", high=_ANY)] = 0
    tug_of_war: Annotated[bool, About("Net successes first erase the rival's tally.")] = False
    summed: Annotated[bool, About("Add up the rolls of a side's members.")] = False

    def decide(self, play: Play) -> None:
        sides, champions = [], {}
        for index, text in enumerate(side for typed in self.sides for side in typed.split(",")):
            name, _, rolls = (part.strip() for part in text.partition("="))
            if rolls and not rolls[0].isdigit():
                champions[index] = play.find(name), rolls
                name, rolls = champions[index][0].name, ""
            dice = read_vangogh(rolls).dice if rolls else None
            sides.append(Side(clean_name(name, "A side's name"), 0 if index else self.lead, dice))
        limits.within(len(sides), 2, limits.ITEMS, "The number of sides")
        if len({fold(side.name) for side in sides}) < len(sides):
            raise Illegal("Two sides have the same name. Rename one.")
        opposed = Opposed(
            goal=self.goal, sides=tuple(sides), tug_of_war=self.tug_of_war, summed=self.summed
        )
        started = self.begin(play, self.name, opposed)
        for index, (character, trait) in champions.items():
            enlist(play, started.id, character, trait, index)


def _opposed(play: Play, name: str) -> Opposed:
    challenge = play.game.challenge(name)
    if not isinstance(challenge, Opposed):
        raise Illegal(f"{challenge.name} has no sides. Name an Opposed challenge.")
    return challenge


SideName: TypeAlias = Annotated[str, About("The side.", "side")]


class Oppose(Command, frozen=True, tag="challenge oppose"):
    """Name the side that another opposes, until it names a new one."""

    example = "challenge oppose Battle Ysolde Raiders"
    for_players = True
    challenge: Named
    side: SideName
    rival: Annotated[str, About("The side that it opposes.", "side")]

    def decide(self, play: Play) -> None:
        opposed = _opposed(play, self.challenge)
        side, rival = side_of(opposed, self.side), side_of(opposed, self.rival)
        names = opposed.sides[side].name, opposed.sides[rival].name
        if not play.seat.is_gm and not any(map(play.seat.holds, opposed.at_work(side))):
            raise Illegal(f"You have nobody at work for {names[0]}. Choose your own side.")
        if side == rival:
            raise Illegal("A side cannot oppose itself. Name another.")
        if play.game.interval and opposed.id in play.game.interval.challenges:
            raise Illegal("Rivals are named before the roll. Wait for the next interval.")
        play.emit(ChallengeSet(opposed.with_side(side, opposes=rival), " opposes ".join(names)))


class Eliminate(Command, frozen=True, tag="challenge eliminate"):
    """Declare a side of an Opposed challenge eliminated."""

    example = "challenge eliminate Battle Raiders"
    challenge: Named
    side: SideName

    def decide(self, play: Play) -> None:
        opposed = _opposed(play, self.challenge)
        side = side_of(opposed, self.side)
        play.close(*interval_prompts(play.game, opposed.id, side))
        workers = {who: worker for who, worker in opposed.workers.items() if worker.side != side}
        opposed = replace(opposed.with_side(side, eliminated=True), workers=workers)
        play.emit(ChallengeSet(opposed, f"{opposed.sides[side].name} is eliminated"))
        check_outcome(play, opposed)


class Adjust(Command, frozen=True, tag="challenge set"):
    """Set a running challenge's numbers."""

    example = "challenge set Leak --tally 4"
    challenge: Named
    tally: Annotated[int | None, About("Its tally, or a side's.", high=_ANY)] = None
    side: Annotated[str, About("The side whose tally it is.", "side")] = ""
    goal: Goal = None
    rating: Annotated[int | None, About("Its Challenge dice.", low=1)] = None
    difficulty: Annotated[int | None, About("A roll below this adds nothing.")] = None

    def decide(self, play: Play) -> None:
        challenge = play.game.challenge(self.challenge)
        given = {key: getattr(self, key) for key in ("tally", "goal", "rating", "difficulty")}
        changes = {key: value for key, value in given.items() if value is not None}
        if not changes:
            raise Illegal(f"Give a number to set: {listed(given, 'or')}.")
        news = "the GM sets " + listed(f"the {key} to {value}" for key, value in changes.items())
        if isinstance(challenge, Opposed) and self.tally is not None:
            side = side_of(challenge, self.side)
            challenge = challenge.with_side(side, tally=changes.pop("tally"))
            news += f" for {challenge.sides[side].name}"
        if self.rating and not isinstance(challenge, Maintenance):
            raise Illegal(f"{challenge.name} has no Challenge dice. Only Maintenance has.")
        if (
            isinstance(challenge, Building)
            and challenge.per_die
            and (self.goal or self.tally is not None)
        ):
            raise Illegal(
                f"{challenge.name} follows the challenge it wears down. Set that one's rating."
            )
        challenge = replace(challenge, **changes)
        challenge.check()
        play.emit(ChallengeSet(challenge, news))
        check_outcome(play, challenge)


class End(Command, frozen=True, tag="challenge end"):
    """End a challenge before its time."""

    example = "challenge end Leak"
    challenge: Named
    outcome: Annotated[Literal["given up", "won", "lost"], About("How it ends.")] = "given up"

    def decide(self, play: Play) -> None:
        end_challenge(play, play.game.challenge(self.challenge), self.outcome)
