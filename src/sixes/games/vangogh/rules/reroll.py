"""A Drama Point's re-roll, which replaces a character's last roll and what followed from it."""

from msgspec.structs import replace

from sixes.engine.command import Actor, Rolling
from sixes.engine.game import Event, minds_masks
from sixes.engine.seat import Seat
from sixes.games.vangogh.pool import carries_on
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.detailed import Resolve, RollDamage, deal_damage, follow
from sixes.games.vangogh.rules.drama import spend_drama
from sixes.games.vangogh.rules.game import Game, Labor, LastRoll, Play
from sixes.games.vangogh.rules.harm import Hit
from sixes.games.vangogh.rules.interval import Assisted, count_work
from sixes.games.vangogh.rules.rolls import Checked
from sixes.games.vangogh.rules.simple import climb
from sixes.games.vangogh.rules.throws import Throw
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import fold


class Rerolled(Event, frozen=True, tag="rerolled"):
    who: Who
    advantage: int = 0
    """What the first roll earned, which goes with it."""

    def evolve(self, game: Game) -> Game:
        return game.put(game[self.who].earning(-self.advantage, self.audience))

    @minds_masks
    def tell(self) -> list[Line]:
        return [(self.who, " rolls again, and the new roll stands.")]


class LaborUndone(Event, frozen=True, tag="labor undone"):
    """Takes a roll out of its interval, and opens that again if it was over."""

    who: Who

    def evolve(self, game: Game) -> Game:
        labor = game.last_rolls[self.who.id].labor
        assert labor
        if labor.rolled:
            linked = {challenge.id: challenge for challenge in labor.before}
            reopened = replace(labor.rolled, challenges=tuple(linked), again=True)
            game = replace(game, challenges=game.challenges | linked, interval=reopened)
        interval, less = game.interval, (labor.challenge, labor.side, -labor.added)
        assert interval
        if labor.phase == "assist":
            return replace(game, interval=replace(interval, assists=(*interval.assists, less)))
        return replace(game, interval=replace(interval, successes=(*interval.successes, less)))


def last_roll(game: Game, character: Character, seat: Seat) -> LastRoll:
    """A player means the last roll that they heard of."""
    if seat.is_gm and character.id in game.rolled_in_secret:
        raise Illegal(f"{character.name}'s last roll was secret, and such a roll is not re-rolled.")
    if character.id not in game.last_rolls:
        raise Illegal(f"{character.name} has no roll to make again: play has moved on.")
    return game.last_rolls[character.id]


class Reroll(Rolling, frozen=True, tag="drama reroll"):
    """Spend a Drama Point to make a character's last roll again, before anyone else acts."""

    example = "drama reroll Bram"
    for_players = True
    has_odds = True
    who: Actor

    def decide(self, play: Play) -> None:
        character = play.actor(self.who).check_standing()
        last = last_roll(play.game, character, play.seat)
        if self.audience not in ("public", last.audience):
            raise Illegal("A re-roll is heard by whoever heard the roll. Leave the audience out.")
        was = last.throw.roll
        earned = 0 if last.sequel or last.labor else was.advantage
        if character.advantage_by_audience()[last.audience] < earned:
            raise Illegal(f"{character.name} has parted with that roll's Advantage, so it stands.")
        with play.heard_by(last.audience):
            spend_drama(play, character)
            play.emit(Rerolled(character.who, earned))
            _take_back(play, last)
            roll = was.pool.roll(play.dice, was.stakes_as_set(), f"{character.name}'s re-roll")
            made = replace(last.throw, who=character.who, roll=roll)
            if last.sequel:
                follow(play, made, last.sequel)
            elif last.target:
                deal_damage(play, made, last.target)
            elif last.labor:
                _count_anew(play, made, last.labor)
            elif last.ladder:
                climb(play, made, last.ladder)
            else:
                play.emit(Checked(made))


def _take_back(play: Play, last: LastRoll) -> None:
    if last.target and last.throw.roll.success and last.audience == "public":
        play.emit(Hit(play.game.who(last.target), None))
    if last.sequel and carries_on(last.throw.roll.success, last.sequel.assist):
        resolving = [
            prompt
            for prompt in play.game.prompts
            if isinstance(prompt, Resolve | RollDamage)
            and (prompt.who, prompt.audience) == (last.sequel.who, last.audience)
        ]
        if not resolving:
            raise Illegal("What that roll led to is over, so it stands.")
        play.close(resolving[-1])


def _can_count_anew(game: Game, labor: Labor) -> bool:
    """Either its phase is still open, or nothing has touched its challenges since the interval."""
    if labor.after is None:
        running = labor.challenge in game.challenges
        return running and game.interval is not None and game.interval.phase == labor.phase
    ended = {fold(c.name) for c in labor.before} - {fold(c.name) for c in labor.after}
    return (
        labor.phase == "work"
        and game.interval is None
        and labor.running_in(game) == labor.after
        and ended.isdisjoint(fold(c.name) for c in game.challenges.values())
        and all(who in game.characters for c in labor.before for who in c.workers)
    )


def _count_anew(play: Play, made: Throw, labor: Labor) -> None:
    if not _can_count_anew(play.game, labor):
        raise Illegal("The challenge has moved on since that roll, so it stands.")
    play.emit(LaborUndone(made.who))
    challenge = play.game.challenges[labor.challenge]
    if labor.phase == "assist":
        play.emit(Assisted(made, challenge=challenge.id, side=labor.side))
    else:
        count_work(play, made, challenge, labor.side, challenge.difficulty)
