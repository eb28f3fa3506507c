"""Finding characters by what people call them."""

from collections.abc import Iterable, Mapping

from sixes.engine.game import C
from sixes.refusal import Illegal
from sixes.text import fold, pick


def check_name(name: str) -> None:
    if fold(name) in ("party", "npcs", "everyone"):
        raise Illegal(f"'{name}' stands for a whole group. Choose another name.")


def find_all(known: Mapping[str, C], names: Iterable[str]) -> list[C]:
    """Characters by name, by a group's plural, by `party`, or in a list with commas."""
    groups: dict[str, list[C]] = {"party": [], "npcs": [], "everyone": list(known.values())}
    for character in known.values():
        groups["npcs" if character.npc else "party"].append(character)
        if group := fold(character.group):
            for plural in f"{group}s", f"{group}es", f"all{group}":
                groups.setdefault(plural, []).append(character)
    groups |= {fold(name): [character] for name, character in known.items()}
    found: dict[int, C] = {}
    for name in names:
        for part in [name] if fold(name) in groups else filter(str.strip, name.split(",")):
            members = (
                groups[fold(part)] if fold(part) in groups else [pick(part, known, "character")]
            )
            if not members:
                raise Illegal(f"'{part}' is nobody yet. Add a character first.")
            found |= {member.id: member for member in members}
    if names and not found:
        raise Illegal("That names nobody. Name a character.")
    return list(found.values())
