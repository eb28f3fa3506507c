"""The sizes past which Sixes refuses."""

from sixes.refusal import PastLimit

DICE = 100
NUMBER = 1_000
BUILDING_GOAL = 10_000
MAINTENANCE_GOAL = 1_000
OPPOSED_GOAL = 100
HEALTH = 100
COUNT = 1_000_000_000
NAME = 80
TEXT = 4_000
CHARACTERS = 500
FORECAST_POOLS = 100
# Possessions, traits or conditions of one character; seats, challenges, sides or rungs.
ITEMS = 100
PROMPTS = 2_000
SHEET_BYTES = 256 * 1024
ADVENTURE_BYTES = 2 * 1024**2
SCENES = 1_000
PICTURE_BYTES = 25 * 1024**2
PICTURE_PIXELS = 100_000_000
FILES_BYTES = 500 * 1024**2
ENTRY_BYTES = 1024 * 1024
IMPORT_BYTES = 2 * 1024**3


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise PastLimit(f"{what} must be from {low:,} to {high:,}.")
    return value


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise PastLimit(f"The limit is {limit:,} {what}.")


def dice_in_pool(count: int) -> int:
    return within(count, 1, DICE, "The dice in a pool")
