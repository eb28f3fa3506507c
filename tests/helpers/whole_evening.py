"""Plays a sample's adventure from start to end: every passage, every cue and every fight."""

import sys

import sixes

from terminal import Terminal

_MOST_ROUNDS = 200


def play_through(system, seed=1):
    terminal = Terminal(seed=seed)
    terminal(f"sample {system}")
    for place, scene in enumerate(terminal.table.book().adventure.scenes):
        if place:
            terminal("adventure go")
        while _unshown(terminal, scene):
            terminal("adventure show")
        for number, cue in enumerate(scene.cues, 1):
            if cue.mark not in terminal.game.bookmark.done:
                terminal(f"adventure do {number}")
            # A challenge that is worn down runs together with its repair.
            if cue.kind != "maintenance":
                _settle(terminal)
        if any(listed.stance == "foe" for listed in scene.npcs):
            _fight(terminal, system)
            terminal("heal party")
    return terminal


def _unshown(terminal, scene):
    return any(one.mark not in terminal.game.bookmark.done for one in scene.passages)


def _settle(terminal):
    for _ in range(_MOST_ROUNDS):
        game = terminal.game
        if game.prompts:
            terminal(f"answer --prompt {game.prompts[0].number} '' {_first_choice(game)}")
        elif scene := getattr(game, "scene", None):
            chasers = scene.kind == "chase" and game.standing("chaser")
            caught = any(chaser.distance == 1 for chaser in chasers or ())
            terminal("scene end" if caught else f"{scene.kind} roll")
        elif getattr(game, "challenges", None):
            terminal("interval")
        else:
            return
    raise AssertionError("It does not end.")


def _first_choice(game):
    return game.prompts[0].options(game)[0].choice


def _fight(terminal, system):
    if system == "vital":
        terminal("encounter start", "auto --all --to-end")
    else:
        for foe in [c for c in terminal.game.characters.values() if c.npc and c.stage != "off"]:
            terminal(f"attack Ysolde '{foe.name}'")
            _settle(terminal)
    terminal.attempt("scene end")


if __name__ == "__main__":
    print(sixes.__file__, play_through(sys.argv[1])("log --all --players"))
