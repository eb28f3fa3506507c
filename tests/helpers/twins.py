"""Pairs of games that differ only in their secrets, as Ann or the shared screen would say.

Both get the same random commands, but their masked NPC, hidden numbers, secret dice, secret words
and the unshown parts of their adventures differ, and each also gets secret actions of its own. A
command that would have different public outcomes in the two is dropped. `outcomes` says what those
are, without the code that keeps secrets.
"""

import re
from itertools import takewhile
from operator import eq
from random import Random

from sixes import Refusal
from sixes.dice import Dice
from sixes.engine.command import Rolling
from sixes.table.saving_adventures import written
from sixes.table.table import Table

from adventuring import picture, write
from random_play import random_command
from terminal import Terminal

PARTY = {"vital": ("Jo", "Reis"), "vangogh": ("Ysolde", "Bram")}
MASKED = {
    "vital": [
        "Wight: VCs 2d6, Attack 2d6, Damage 1d6, Defense 2d6, Health 40",
        "Wight: VCs 3d6, Attack 3d6, Damage 1d6 (ranged), Defense 3d6, Health 60",
    ],
    "vangogh": [
        "Wight: Fighting 3D, Might 2D, Athletics 2D, Notice 2D, Defense 2, Toughness 2",
        "Wight: Fighting 4D, Might 3D, Athletics 3D, Notice 3D, Dread 5D, Defense 1, Toughness 3",
    ],
}
SECRET_ACTIONS = [
    "say {word} --secret",
    "note {ann} {word}",
    "condition Wight {word}",
    "describe Wight {word}",
    "add '{sheet}' --count 2",
    "add '{sheet}' --encounter {word}",
    "check {bo} {trait} --audience private {against} 1",
    "check {ann} {trait} --audience gm {against} 1",
    "request {bo} {trait} --audience private",
    "request {bo} {trait} --audience private --all",
    "possession give Wight {word} --modifier luck+1",
    "building {word} --goal 90 --hidden",
    "maintenance {word} --start 50 --hidden",
    "opposed {word} Spies=3D Guards=2D --hidden",
    "interval {word}",
    "adventure load {word}{side}.md",
    "adventure load bestiary{side}.md",
    "adventure do 2 --scene Lair",
    "bestiary add Horror --count 2",
    "portrait Wight {word}{side}.png",
]
SECRET_WORDS = ["Omen", "Plot", "Snare"]
SECRET_FIELDS = ("audience", "hide_tn", "hide_difficulty", "hidden", "secret")
_TRIES = 12
_OUTCOME_FIELDS = (
    "wounding",
    "success",
    "outcome",
    "ending",
    "counts",
    "points",
    "granted",
    "paragraphs",
    "backdrop",
    "picture",
)


def with_secrets(adventure, secret, sheet):
    """The same, with a note wherever there is a picture, and with a scene and an NPC of its own."""
    noted = re.sub(
        r"(?m)^!\[\]\((?!(jo|reis|tamsin|ysolde|bram|nell)\.).*", rf"\g<0>\n\n{secret}.", adventure
    )
    return f"""{noted}
## Lair of {secret}

![]({secret}.png)

![{secret}]({secret}.png)

> {secret} is read aloud.

Roll: {secret}

- {secret}

## {secret}

![]({secret}.png)

{sheet.replace("Wight: ", "")}
"""


def outcomes(game, events, ann):
    """What the rules let everyone know. `ann` also knows all about her own character."""
    return [_state(game, ann), [_outcome(game, e) for e in events if _reaches(e, ann)]]


def _reaches(event, ann):
    tells = type(event).tell.__qualname__ != "Event.tell"
    return tells and (event.audience == "public" or ann.id in event.heard_by)


def _outcome(game, event):
    found = [event.__struct_config__.tag, *(getattr(event, f, None) for f in _OUTCOME_FIELDS)]
    people = getattr(event, "who", ())
    if hasattr(event, "counts"):
        found.append([who.name for who in people])
    if hasattr(event, "hearts") and not hasattr(event, "throw"):
        found.append(len(event.hearts))
    if made := getattr(event, "throw", None):
        found += [made.who.name, made.roll.success]
        if made.who.stage == "open":
            found += [
                made.roll.pool,
                getattr(made, "sources", ()),
                getattr(made.roll, "advantage", 0),
                getattr(event, "added", 0),
            ]
    if (thrown := event.thrown()) and (
        hasattr(event, "face") or not thrown.who or thrown.who.stage == "open"
    ):
        found.append(thrown.dice)
    if hasattr(event, "roller"):
        found += [event.roll.pool, event.added]
    if getattr(event, "news", "").startswith("after interval"):
        found.append([word for word in event.news.split() if word[0] in "+-"])
        found.append([after[:2] for after in event.news.split("keeps ")[1:]])
    return found


def _state(game, ann):
    names = {c.id: c.name for c in game.characters.values() if c.stage != "off"}
    cast = [_sheet(game.characters[key], key in ann.characters) for key in names]
    asked = [
        (
            type(p),
            names.get(p.who),
            p.audience,
            getattr(p, "sources", ()) if p.who in ann.characters else (),
        )
        for p in game.prompts
        if p.audience == "public" or p.who in ann.characters
    ]
    course = []
    if scene := getattr(game, "scene", None):
        order = [m for m in game.turn_order() if m.id in names]
        places = [(names.get(m.id), m.distance, m.status, m.acted) for m in scene.members.values()]
        course = [
            scene.round,
            scene.phase,
            names.get(scene.current),
            places,
            [names[m.id] for m in order],
        ]
        if scene.kind == "chase":
            course.append([(m.initiative or 0) > step for m in order for step in range(7)])
    if fight := getattr(game, "fight", None):
        course.append((fight.round, [names.get(who) for who in fight.acted if who in names]))
    for challenge in getattr(game, "challenges", {}).values():
        if not challenge.hidden:
            crew = [names.get(who) for who in challenge.at_work()]
            rolling = game.interval and challenge.id in game.interval.challenges
            course.append((challenge.name, challenge.tallies, crew, bool(rolling)))
            course.append(challenge.hide_difficulty or challenge.difficulty)
    shown = game.bookmark.scene, game.bookmark.backdrop, game.bookmark.pictures
    return cast, asked, course, game.stash, shown


def _sheet(character, own):
    known = [character.name, character.stage, getattr(character, "out_of_action", False)]
    if character.stage != "open":
        return known
    secret = ("id", "notes", "encounter", "advantage", "private_advantage", "gm_advantage", "hits")
    known += [getattr(character, f) for f in character.__struct_fields__ if f not in secret]
    if hasattr(character, "advantage"):
        held = character.advantage_by_audience()
        known += [held["public"], own and held["private"]]
        known += [mark.secret or mark.margin for mark in character.hits]
    return known


class RollByRoll(Dice):
    """Each roll has a stream of its own, so that one roll's size does not shift the next."""

    def __init__(self, seed):
        self._seeds = Random(seed)

    def plain(self, count, what=""):
        stream = Random(self._seeds.random())
        return tuple(stream.randint(1, 5 if what == "exploding" else 6) for _ in range(count))

    def pick(self, count):
        return Random(self._seeds.random()).randrange(count)

    def exploding(self, count, what=""):
        return self.plain(count, "exploding")


class Twins:
    def __init__(self, system, seed, stores=(None, None)):
        self.system, self.random = system, Random(seed)
        self.terminals = [Terminal(store, seed + side) for side, store in enumerate(stores)]
        for side, (terminal, sheet) in enumerate(zip(self.terminals, MASKED[system], strict=True)):
            terminal(f"sample {system}")
            adventure = written(terminal.table).markdown
            for shade, word in enumerate(SECRET_WORDS):
                write(picture((80 * shade, 200 * side, 0)), f"{word}{side}.png")
                write(with_secrets(adventure, f"{word}{side}", sheet), f"{word}{side}.md")
            write(f"# Book {side}\n\n{sheet.replace('Wight', 'Horror')}", f"bestiary{side}.md")
            terminal(f"adventure load Omen{side}.md")
            # Ids that count the secrets would differ from here on.
            if terminal is self.terminals[0]:
                terminal(f"add '{sheet.replace('Wight', 'Lurker')}'")
            terminal(f"add '{sheet}' --stage masked", f"portrait Wight Plot{side}.png")
            for player, character in zip(("Ann", "Bo"), PARTY[system], strict=True):
                terminal.seat(player, character)
        self.played = 0
        self._pairs = set()

    @property
    def tables(self):
        return [terminal.table for terminal in self.terminals]

    def seat(self, table, name):
        return next(seat for seat in table.state.seats.values() if seat.name == name)

    def play(self, steps):
        for _ in range(steps):
            if self.random.random() < 0.2:
                self._secret_action(self.random.choice(self.terminals))
                continue
            played = self.played
            for _ in range(_TRIES):
                if self.played == played:
                    self._shared_action()

    def _secret_action(self, terminal):
        ann, bo = PARTY[self.system]
        vital = self.system == "vital"
        line = self.random.choice(SECRET_ACTIONS).format(
            word=self.random.choice(SECRET_WORDS),
            side=self.terminals.index(terminal),
            sheet=MASKED[self.system][0].replace("Wight", "Shade"),
            ann=ann,
            bo=bo,
            trait="luck" if vital else "notice",
            against="--tn" if vital else "--difficulty",
        )
        table = terminal.table
        before, seat = table.state, self.seat(table, "Ann")
        terminal.attempt(line)
        after = terminal.table.state
        # Such an action can still have a public outcome, as when it takes someone's turn.
        leaves_a_mark = _state(before.game, seat) != _state(after.game, seat)
        if after.latest != before.latest and (leaves_a_mark or self.random.random() < 0.2):
            terminal("undo")

    def _shared_action(self):
        name = self.random.choice(["GM", "GM", "GM", "Ann", "Ann", "Bo"])
        table = self.tables[0]
        known = table.view(self.seat(table, "Ann").id)
        commands = table.commands
        if self.random.random() < 0.6:
            commands = {
                words: kind for words, kind in commands.items() if issubclass(kind, Rolling)
            }
        words, values = random_command(self.random, known, commands)
        if words in ("seat remove", "seat add", "seat claim", "redo", "note"):
            return
        if words == "undo":
            self._undo()
            return
        for field in SECRET_FIELDS:
            if (
                name == "GM"
                and field in table.commands[words].fields()
                and self.random.random() < 0.25
            ):
                values[field] = (
                    self.random.choice(["gm", "private"]) if field == "audience" else True
                )
        self._try_in_both(name, words, [values, self._with_other_secrets(values)])

    def _with_other_secrets(self, values):
        other = dict(values)
        for number, hides in ("tn", "hide_tn"), ("difficulty", "hide_difficulty"):
            if values.get(hides) and isinstance(values.get(number), int):
                other[number] = values[number] + 1
        if values.get("secret"):
            other["text"] = "Something else"
        return other

    def _try_in_both(self, name, words, values):
        tables, seeds = self.tables, [self.random.random()] * 2
        tried = [
            self._rehearse(t, name, words, v, seeds[0]) for t, v in zip(tables, values, strict=True)
        ]
        if any(isinstance(one, Refusal) for one in tried):
            if name == "Ann":
                assert str(tried[0]) == str(tried[1]), (words, values)
            return
        anns = [self.seat(table, "Ann") for table in tables]
        if not any(_reaches(e, anns[0]) for e in tried[0].events if e.thrown()):
            seeds[1] += 1
            tried[1] = self._rehearse(tables[1], name, words, values[1], seeds[1])
        if (
            isinstance(tried[1], Refusal)
            or len(
                {
                    repr(outcomes(play.game, play.events, ann))
                    for play, ann in zip(tried, anns, strict=True)
                }
            )
            > 1
        ):
            return
        entries = [
            table.act(
                table.commands[words].read(given), self.seat(table, name).id, dice=RollByRoll(seed)
            ).entry
            for table, given, seed in zip(tables, values, seeds, strict=True)
        ]
        self.played += 1
        if all(entry.action == entry.number for entry in entries):
            self._pairs.add(tuple(entry.action for entry in entries))
        elif any(entry.action == entry.number for entry in entries):
            # An undo would now take back more in one game than in the other.
            self._pairs.clear()

    def _rehearse(self, table: Table, name, words, values, seed):
        state, seat = table.state, self.seat(table, name)
        try:
            command = table.commands[words].read(values)
            return table.system.decide(
                state.game, command, RollByRoll(seed), seat, state.seats, state.serial, table.book
            )
        except Refusal as refusal:
            return refusal

    def _undo(self):
        if tuple(table.state.latest for table in self.tables) in self._pairs:
            for terminal in self.terminals:
                terminal("undo")


def same(first, second):
    """It shows only where they part, since they are long."""
    first, second = str(first), str(second)
    at = max(0, len(list(takewhile(bool, map(eq, first, second)))) - 150)
    assert first == second, f"\n{first[at : at + 300]}\n{second[at : at + 300]}"
