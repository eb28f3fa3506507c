"""The tables of each stored format, as the changes that lead to it from the one before."""

from sixes.refusal import TooNew

POSTGRES_ONLY = "/* PostgreSQL */ "

CHANGES: dict[int, tuple[str, ...]] = {
    1: (
        """CREATE TABLE games (
            id BIGINT PRIMARY KEY, name TEXT NOT NULL, system TEXT NOT NULL,
            deleted INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE entries (
            game BIGINT NOT NULL, number BIGINT NOT NULL, action BIGINT NOT NULL,
            body TEXT NOT NULL, request TEXT, checksum BIGINT NOT NULL,
            PRIMARY KEY (game, number))""",
        "CREATE INDEX entries_by_action ON entries (game, action, number)",
        """CREATE UNIQUE INDEX entries_by_request ON entries (game, request)
            WHERE request IS NOT NULL""",
        """CREATE TABLE snapshots (
            game BIGINT NOT NULL, version TEXT NOT NULL, number BIGINT NOT NULL,
            body {bytes} NOT NULL, PRIMARY KEY (game, version, number))""",
        """CREATE TABLE links (
            secret TEXT PRIMARY KEY, game BIGINT NOT NULL, role TEXT NOT NULL,
            seat BIGINT NOT NULL, UNIQUE (game, role, seat))""",
        """CREATE TABLE passes (
            holder TEXT NOT NULL, game BIGINT NOT NULL, role TEXT NOT NULL, seat BIGINT NOT NULL,
            PRIMARY KEY (holder, game, role))""",
        "CREATE INDEX passes_by_game ON passes (game)",
        """CREATE TABLE channels (
            id BIGINT PRIMARY KEY, game BIGINT NOT NULL UNIQUE,
            posted BIGINT NOT NULL, scene BIGINT NOT NULL)""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    2: (
        # An earlier release that is still running gives no value for this, so cannot write.
        "ALTER TABLE entries ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
        f"{POSTGRES_ONLY}ALTER TABLE entries ALTER COLUMN format DROP DEFAULT",
        "ALTER TABLE links ADD COLUMN used_by TEXT",
        """CREATE TABLE knocks (
            game BIGINT NOT NULL, holder TEXT NOT NULL, seat BIGINT NOT NULL, name TEXT NOT NULL,
            turned_away INTEGER NOT NULL, PRIMARY KEY (game, holder))""",
        "INSERT INTO knocks SELECT game, holder, seat, '', 0 FROM passes WHERE role = 'knock'",
        "DELETE FROM passes WHERE role = 'knock'",
        """CREATE TABLE files (
            game BIGINT NOT NULL, name TEXT NOT NULL, body {bytes} NOT NULL,
            PRIMARY KEY (game, name))""",
    ),
}
FORMAT = max(CHANGES)

# The tables that stand beside the log, by the format that brought them.
BESIDE_THE_LOG = {1: ("settings", "links", "passes", "channels"), 2: ("knocks",)}


def too_new(where: str) -> TooNew:
    return TooNew(f"{where} was written by a newer Sixes. Upgrade Sixes to open it.")


def check_format(version: int, where: str) -> None:
    if version > FORMAT:
        raise too_new(f"{where}, of format {version} where this release reads {FORMAT},")
