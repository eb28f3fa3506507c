"""`sixes play`: a prompt for the same commands."""

import sys
from collections.abc import Iterator
from typing import cast

import click

from sixes import limits
from sixes.cli import output
from sixes.cli.main import Root
from sixes.cli.session import Session, command
from sixes.cli.words import split
from sixes.dice import Dice
from sixes.refusal import Refusal, Unreadable
from sixes.text import counted

_LONGEST_LINE = 2 * limits.SHEET_BYTES
_OWN_PROCESS = ("play", "serve", "discord")


@command("play", "play")
@click.option("--seed", type=int, help="Make the dice repeatable.")
def play(session: Session, seed: int | None) -> None:
    """Play at a prompt, with history and completion. Piped, it reads a command a line."""
    root = cast(Root, click.get_current_context().find_root().command)
    interactive = sys.stdin.isatty()
    if seed is not None:
        session.dice = Dice.seeded(seed)
    session.kept = session.find_chosen()
    as_json, location, refused = session.json, session.location, 0
    if interactive and not as_json:
        root.call(
            ["show"] if session.kept else ["games"] if session.store.games() else ["sample"],
            session,
        )
        output.complain(
            "\nTab completes, help lists the commands, and quit leaves. All is saved as you go."
        )
    for line in _typed(root, session) if interactive else _piped():
        session.json, session.chosen_name, session.location = as_json, None, location
        if line.strip().lower() in ("quit", "exit"):
            break
        if (refusal := _run(root, session, line)) is not None:
            refused += 1
            output.complain(refusal)
            if as_json:
                output.show_json({"error": refusal})
    if refused and not interactive:
        raise Unreadable(f"{counted(refused, 'line was', 'lines were')} refused.")


def _run(root: Root, session: Session, line: str) -> str | None:
    if not line.strip() or line.lstrip().startswith("#"):
        return None
    try:
        limits.at_most(len(line), _LONGEST_LINE, "characters in a line")
        words = split(line)
    except Refusal as refusal:
        return output.worded(refusal)
    if words[0] == "sixes":
        words = words[1:]
    if words and words[0].lower() == "help":
        words = [*words[1:], "--help"]
    if words and words[0].lower() in _OWN_PROCESS and "--help" not in words:
        return f"{words[0]} cannot be run from this prompt. Leave it with: quit"
    if session.json and (not words or not {"--help", "-h", "--version"}.isdisjoint(words)):
        return "Help is not JSON. Ask for it outside this prompt."
    if any(word.partition("=")[0] == "--store" for word in words):
        return "The prompt keeps to the store that it opened. Leave out --store."
    try:
        return root.call(words, session)
    except KeyboardInterrupt:
        if not sys.stdin.isatty():
            raise
        return "Stopped."


def _piped() -> Iterator[str]:
    while line := sys.stdin.readline(_LONGEST_LINE + 1):
        yield line
        while len(line) > _LONGEST_LINE and not line.endswith("\n"):
            line = sys.stdin.readline(_LONGEST_LINE + 1)


def _typed(root: Root, session: Session) -> Iterator[str]:
    import platformdirs
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    from sixes.cli.completion import Completion

    try:
        folder = platformdirs.user_state_path("sixes", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        history: History = FileHistory(folder / "history")
    except OSError:
        history = InMemoryHistory()
    prompt = PromptSession[str](
        history=history, completer=Completion(root, session), complete_while_typing=False
    )
    while True:
        try:
            yield prompt.prompt("\nsixes> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
