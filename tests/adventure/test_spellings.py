"""The same adventure, as other editors and other people would write it."""

import re
import unicodedata

import pytest
from msgspec import to_builtins

from sixes.adventure.parts import text_of

from adventuring import FERRY, MILL, draft, problems


def underlined(text):
    marks = {"#": "=", "##": "-", "###": "-"}
    return re.sub("(?m)^(#+) (.*)", lambda found: f"{found[2]}\n{marks[found[1]] * 9}", text)


def styled(mark):
    return lambda text: re.sub("(?m)^(?:VCs|Vigor|Might|Attack:).*", rf"{mark}\g<0>{mark}", text)


SPELLINGS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "front matter": lambda text: "---\ntitle: Notes\ntags: [rpg]\n---\n" + text,
    "TOML front matter": lambda text: '+++\ntitle = "Notes"\n+++\n\n' + text,
    "underlined headings": underlined,
    "closed headings": lambda text: re.sub("(?m)^(#+) .*", r"\g<0> \1", text),
    "bold headings": lambda text: re.sub("(?m)^(#+) (.*)", r"\1 **\2**", text),
    "bold stat lines": styled("**"),
    "italic stat lines": styled("_"),
    "bold words": lambda text: re.sub("VCs|Health|Vigor|Helm|NPCs:|Loot", r"**\g<0>**", text),
    "stars for bullets": lambda text: re.sub("(?m)^- ", "* ", text),
    "dots for bullets": lambda text: re.sub("(?m)^- ", "•\t", text),
    "a times sign": lambda text: re.sub(" x([0-9])", r" ×\1", text),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).replace("'", "’"),
    "one curly quote": lambda text: text.replace("NPCs: Bailiff's", "NPCs: Bailiff’s"),
    "upper case": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "spaces at line ends": lambda text: text.replace("\n", "  \n"),
    "emoji hearts": lambda text: text.replace("♥", "❤️"),
    "hyphens for dashes": lambda text: text.replace("—", "-"),
}


def meaning(text):
    """All that play depends on, without letter case or the shape of quotes."""
    read = draft(text)
    scenes = [
        (
            scene.name,
            bool(scene.backdrop),
            [passage.paragraphs for passage in scene.passages],
            [(c.kind, c.npcs, c.terms | {"file": ""}, len(c.items)) for c in scene.cues],
            [(b.kind, [text_of(line).strip() for line in b.lines]) for b in scene.blocks],
            [cue.label for cue in scene.cues_of("loot")],
        )
        for scene in read.adventure.scenes
    ]
    whole = [read.game.key, read.adventure.title, read.adventure.characters, scenes]
    written = str(to_builtins([*whole, read.problems()])).lower().replace("\\xa0", " ")
    return re.sub(r"""['"‘’“”]""", "", written).split(", ")


@pytest.mark.parametrize("text", [MILL, FERRY], ids=["vital", "vangogh"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_another_spelling_gives_the_same_adventure(text, spelling):
    assert meaning(SPELLINGS[spelling](text)) == meaning(text)


def test_accents_are_the_same_however_they_are_composed():
    text = MILL.replace("Mill", "Mühle")
    assert draft(unicodedata.normalize("NFD", text)).adventure == draft(text).adventure


@pytest.mark.parametrize(
    ("spelling", "line"),
    [("Windows line ends", 53), ("front matter", 57), ("underlined headings", 60)],
)
def test_a_problem_has_the_line_that_an_editor_shows(spelling, line):
    text = SPELLINGS[spelling](MILL.replace("Rat x3", "Bat x3"))
    assert [number for number, _ in problems(text)] == [line]
