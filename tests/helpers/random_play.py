"""Random commands, drawn from the declarations and from what the game has in it."""

from random import Random

from sixes import Refusal
from sixes.dice import Dice
from sixes.engine.seat import GM
from sixes.table.suggest import suggestions

SHEETS = {
    "vital": ["Rat: VCs 1d6, Attack 2d6, Damage 2d6, Defense 1d6, Health 2"],
    "vangogh": ["Guard: Fighting 3D, Might 2D, Athletics 2D, Defense 2, Toughness 2"],
}
WORDS = {
    "sides": ["North=3D", "South=2D", "West", "Bram=repair", "Nell=helm"],
    "team": ["Bram=repair", "party=athletics"],
    "rung": ["2=well", "4=very well"],
    "cap": ["none", "4"],
    "rating": ["3D", "2", "none"],
    "modifier": ["attack+1", "agility-1"],
    "player": ["Ann", "Bo"],
    "healing": ["1", "all"],
    "cue": ["1", "2", "3"],
}
OFTEN = [
    "answer",
    "next",
    "attack",
    "interval",
    "chase roll",
    "race roll",
    "heal",
    "wait",
    "undo",
    "redo",
    "challenge join",
    "seat claim",
    "trait",
    "drama give",
    "drama reroll",
]


PLAIN = ["Alpha", "Beta", "Gamma"]
ODD = [
    *[
        "Mental Defence",
        "Mental Defense",
        "defence",
        "Zoë",
        "Zoe",
        "🐉",
        "שלום",
        "İı",
        "ẞ",
        "ǅ",
        "x\u200b",
    ],
    *[
        "Grak, the Red",
        "O'Hara",
        '"',
        "'''",
        '"""',
        "\\",
        "a=TRUE # b",
        "<b>&amp;",
        "[x]",
        "@all",
        "--tn",
    ],
    *[
        "name",
        "game",
        "none",
        "3D",
        "12",
        "1 2",
        "a." * 39,
        "Fighting",
        "Spirit 2",
        "\u2028x",
        "%s ?",
    ],
]


def random_command(random, view, commands, words=PLAIN):
    """A command's name and values. Many are refused, which is part of the test."""
    name = random.choice(
        [*commands, *(name for name in OFTEN if name in commands for _ in range(3))]
    )
    values = {}
    for field in commands[name].fields().values():
        wanted = field.required or random.random() < (
            0.5 if field.name in ("goal", "start", "tn", "team") else 0.12
        )
        if wanted and field.name not in ("dice", "prompt", "action"):
            drawn = [
                _value(random, view, field, values, words) for _ in range(random.randint(1, 3))
            ]
            values[field.name] = drawn if field.many else drawn[0]
    return name, values


def _value(random, view, field, given, words):
    if field.type is not str:
        return True if field.type is bool else random.randint(1, 5)
    pools = ["1d6", "2d6+1"] if view.system.key == "vital" else ["1D", "2D"]
    by_kind = {"pool": pools, "sheet": SHEETS[view.system.key]}
    known = (
        suggestions(view, field, given) or by_kind.get(field.about.holds) or WORDS.get(field.name)
    )
    return random.choice(known or words)


def evening(table, seed, length=600, words=PLAIN):
    """Yields the state before each command, and its outcome if it was not refused."""
    random, dice = Random(seed), Dice.seeded(seed)
    for _ in range(length):
        before = table.state
        seat = random.choice([GM.id, GM.id, *before.seats])
        name, values = random_command(random, table.view(seat), table.commands, words)
        try:
            yield before, name, table.act(table.commands[name].read(values), seat, dice=dice)
        except Refusal as refusal:
            assert "damaged" not in str(refusal)  # noqa: PT017
            yield before, name, None
