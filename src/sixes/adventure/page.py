"""An adventure as lines of text for its GM: the list of scenes, and one scene's page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from sixes.adventure.book import Book
from sixes.adventure.parts import Block, Cue, Problem, Scene, Words, text_of
from sixes.engine.game import AnyGame
from sixes.engine.printed import read_printed
from sixes.story import Line, Part, Toned, Typed, aside

_HEADS = {"npcs": "NPCs", "table": "Roll"}


def tell_problems(problems: Sequence[Problem]) -> list[Line]:
    return [(Toned(f"Line {problem.line}: ", "bad"), problem.text) for problem in problems]


def contents(book: Book, game: AnyGame) -> Iterator[Line]:
    if book.adventure.title:
        yield from [(Toned(book.adventure.title, "strong"),), ()]
    yield from _blocks(book.adventure.introduction, book, game, Scene(name="", mark=""))
    chapter = ""
    for number, scene in enumerate(book.scenes(game), 1):
        if scene.chapter != chapter:
            yield (Toned(chapter := scene.chapter, "faint"),)
        visited = "✓" if scene.mark in game.bookmark.done else " "
        sign = "▶" if scene.name == game.bookmark.scene else visited
        yield (f"{sign} {number:>2}  {scene.name}", *aside(*map(str, scene.npcs)))
    for bestiary in book.bestiaries:
        yield (f"Bestiary: {bestiary.title}", *aside(f"{len(bestiary.characters):,} in it"))


def page(book: Book, game: AnyGame, scene: Scene) -> Iterator[Line]:
    yield from _blocks(scene.blocks, book, game, scene)
    if any(cue.mark not in game.bookmark.done for cue in scene.cues_of("npcs")):
        yield (Toned("To bring them on and begin: ", "faint"), Typed("encounter start"))


def _blocks(blocks: Sequence[Block], book: Book, game: AnyGame, scene: Scene) -> Iterator[Line]:
    """A blank line follows each, but for the items of one list and the rows of one table."""
    for block, following in zip_longest(blocks, blocks[1:]):
        yield from _block(block, book, game, scene)
        if not (block.kind in ("item", "row") and following and following.kind == block.kind):
            yield ()


def _block(block: Block, book: Book, game: AnyGame, scene: Scene) -> Iterator[Line]:
    def dressed(words: Words) -> Iterator[Part]:
        for span in words:
            yield Toned(span.text, "strong") if span.strong or span.cue else span.text
            if span.cue:
                yield from _handle(book, game, scene.cues[span.cue - 1], span.cue)

    shown = block.passage and scene.passages[block.passage - 1].mark in game.bookmark.done
    handle = f" [{'shown' if shown else 'show'} {block.passage}]" if block.passage else ""
    match block.kind:
        case "cue":
            cue = scene.cues[block.cue - 1]
            head = Toned(f"{_HEADS.get(cue.kind, cue.kind.title())}: ", "strong")
            yield (head, cue.label, *_handle(book, game, cue, block.cue))
        case "passage":
            *first, last = (("│ ", Toned(text_of(line), "aloud")) for line in block.lines)
            yield from [*first, (*last, Toned(handle, "good"))]
        case "row":
            yield tuple(part for cell in block.lines for part in (*dressed(cell), " │ "))[:-1]
        case _:
            margin = "  " * (block.depth - 1) + f"{block.bullet or ' '} " if block.depth else ""
            yield from ((margin, *dressed(line), Toned(handle, "faint")) for line in block.lines)


def _handle(book: Book, game: AnyGame, cue: Cue, number: int) -> Line:
    verb = "done" if cue.mark in game.bookmark.done else "do"
    chances = chances_of(book, game, cue)
    return (Toned(f" [{verb} {number}{f', {chances}' if chances else ''}]", "good"),)


def chances_of(book: Book, game: AnyGame, cue: Cue) -> str:
    party = [c for c in game.characters.values() if c.in_party and not c.fallen]
    return book.grammar.cues.chances(cue, party, game) if party else ""


def scene_facts(book: Book, scene: Scene) -> dict[str, object]:
    """For scripts."""
    known = ((listed, book.character(listed.name)) for listed in scene.npcs)
    loot = (read_printed(item) for cue in scene.cues_of("loot") for item in cue.items)
    return {
        "name": scene.name,
        "npcs": [
            {"name": sheet.name, "count": one.count, "masked": one.masked, "stance": one.stance}
            for one, sheet in known
            if sheet
        ],
        "loot": [{"name": item.name, "count": item.count_given or 1} for item in loot],
        "rolls": [
            {
                "traits": [trait.lower() for trait in cue.names("traits")],
                "against": cue.number("against"),
                "group": bool(cue.terms.get("counts")),
            }
            for cue in scene.cues_of("roll")
        ],
        "passages": ["\n".join(one.paragraphs) for one in scene.passages if scene.marks_passages],
        "cues": [{"kind": cue.kind, "text": cue.label} for cue in scene.cues],
        "backdrop": bool(scene.backdrop),
    }


def book_facts(book: Book, problems: Sequence[Problem]) -> dict[str, object]:
    return {
        "title": book.adventure.title,
        "characters": [{"name": c.name, "npc": c.npc} for c in book.adventure.characters],
        "scenes": [scene_facts(book, scene) for scene in book.adventure.scenes],
        "problems": [{"line": problem.line, "text": problem.text} for problem in problems],
    }
