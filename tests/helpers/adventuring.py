"""Small adventures and pictures, made on the spot."""

import io
import zipfile
from pathlib import Path

from PIL import Image

from sixes.adventure.folders import Manuscript
from sixes.table.adventures import drafted

from terminal import GHOUL, Terminal

ADVENTURES = Path(__file__).parents[1] / "adventures"
MILL = (ADVENTURES / "mill.md").read_text()
FERRY = (ADVENTURES / "ferry.md").read_text()
HEARTS = "Vigor ♥♥ — Intelligence — Technique ♥ — Agility — Luck — Spirit"
LINKS = "Attack: Vigor, Technique. Defense: Agility, Spirit"
RAT = "VCs 1d6 — Attack 2d6 — Damage 1d6 (melee) — Defense 1d6 — Health ♥"
CAST = {
    "vital": f"""
## Marl

- Maul (2d6 melee damage)

{HEARTS}

{LINKS}

## Ada

- Sling (1d6 ranged damage)

Vigor — Intelligence — Technique — Agility ♥♥ — Luck ♥ — Spirit

{LINKS}

## Rat

{RAT}

## Ghoul

{GHOUL}
""",
    "vangogh": """
## Nell (PC)

Might 2D, Cunning 3D, Helm 4D, Athletics 2D, Notice 3D, Fighting 2D, Defense 2, Toughness 2

## Bram (PC)

Might 3D, Athletics 3D, Repair 3D, Notice 1D, Fighting 3D, Defense 2, Toughness 3

## Bandit

Might 2D, Fighting 3D, Athletics 2D, Defense 2, Toughness 2
""",
}


def with_cast(scene, system="vital"):
    """An adventure whose first scene, The yard, has this text from line 5 on."""
    return f"# Test\n\n## The yard\n\n{scene}\n{CAST[system]}"


def draft(text, rules=""):
    """Any picture that it names is there."""
    manuscript = Manuscript(text, open_picture=lambda path: io.BytesIO(path.encode()), ready=True)
    with drafted(manuscript, rules) as drafted_text:
        return drafted_text


def problems(text, rules=""):
    return [(problem.line, problem.text) for problem in draft(text, rules).problems()]


def cues(scene, system="vital"):
    read = draft(with_cast(scene, system))
    assert read.problems() == []
    return read.adventure.scenes[0].cues


def write(text, path="test.md"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def started(text, *lines, store=None, seed=None):
    terminal = Terminal(store, seed)
    terminal(f"adventure start {write(text)}", *lines)
    return terminal


def at_scene(scene, system="vital", seed=None):
    return started(with_cast(scene, system), "adventure go", seed=seed)


def picture(color="red", size=(8, 4), kind="PNG", **options):
    Image.new("RGB", size, color).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, body in members.items():
            archive.writestr(name, body)
    return file.getvalue()


def files_of(terminal):
    files, game = terminal.table.store.files, terminal.table.game.id
    return {name: files.get(game, name) for name in files.names(game)}
