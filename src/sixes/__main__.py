"""The `sixes` command. Only this module knows every face."""

import gc

# Most of a short command goes on imports, which make no garbage, and on the last collection.
gc.set_threshold(50_000)

from sixes.cli.main import Root  # noqa: E402

COMMANDS = {
    "Dice": {"roll": "sixes.cli.roll", "odds": "sixes.cli.odds", "plan": "sixes.cli.odds"},
    "Games": dict.fromkeys(
        ("sample", "new", "games", "use", "export", "import"), "sixes.cli.games"
    ),
    "Adventures": {
        "adventure": "sixes.cli.adventure",
        "bestiary": "sixes.cli.bestiary",
        **dict.fromkeys(("portrait", "backdrop", "handout"), "sixes.cli.pictures"),
    },
    "With players": {"serve": "sixes.launch", "discord": "sixes.launch"},
    "Hosting": dict.fromkeys(
        ("link", "admit", "backup", "restore", "repair", "delete", "undelete"), "sixes.cli.hosting"
    ),
    "At the table": {
        "play": "sixes.cli.play",
        "show": "sixes.cli.queries",
        "forecast": "sixes.cli.forecast",
        "log": "sixes.cli.queries",
        "recap": "sixes.cli.queries",
        "journal": "sixes.cli.queries",
        "rules": "sixes.cli.rules",
        "copy": "sixes.cli.queries",
        "save": "sixes.cli.queries",
    },
}

sixes = Root(COMMANDS)


def main() -> None:
    try:
        sixes.run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
