"""The base of everything that is stored."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of it, so changing one changes the format."""
