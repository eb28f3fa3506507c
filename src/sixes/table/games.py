"""Starting games, and finding them by name."""

import re

from sixes.games import game_named
from sixes.refusal import Illegal
from sixes.store import Store, StoredGame
from sixes.text import clean_name, fold, numbered, pick

_NUMBER = " ({})"


def unnumbered(name: str) -> str:
    return re.sub(r" \([0-9]+\)$", "", name)


def find_game(store: Store, name: str) -> StoredGame:
    return pick(name, {game.name: game for game in store.games()}, "game")


def new_game(store: Store, system: str, name: str, renumber: bool = False) -> StoredGame:
    """With `renumber`, a name that is taken gets a number and not a refusal."""
    key, name = game_named(system).key, clean_name(name, "The game's name")
    with store.writing():
        taken = [game.name for game in store.games()]
        if not renumber and fold(name) in map(fold, taken):
            raise Illegal(f"There is a game called {name} already. Choose another name.")
        return store.add_game(numbered(name, taken, form=_NUMBER)[0], key)


def delete_game(store: Store, game: StoredGame) -> None:
    """It is hidden and shut, and its log is kept."""
    with store.writing():
        store.shelve(game, deleted=True)


def undelete_game(store: Store, game: StoredGame) -> StoredGame:
    with store.writing():
        taken = [other.name for other in store.games() if other.id != game.id]
        game = game._replace(name=numbered(game.name, taken, form=_NUMBER)[0])
        store.shelve(game, deleted=False)
        return game
