"""How an entry of an earlier format is rewritten, in a store and in an export alike.

These work on plain JSON, since the classes that wrote it have moved on.
"""

from typing import Any, TypeAlias

import msgspec

Json: TypeAlias = dict[str, Any]


class _ToFormat2:
    """It follows the seats from entry to entry, to know who heard what."""

    def __init__(self) -> None:
        self._holders: dict[int, int] = {}

    def entry(self, entry: Json) -> None:
        entry["public_number"] = entry["number"]
        for event in entry["events"]:
            self.event(event)

    def event(self, event: Json) -> None:
        if event["event"] in ("seated", "unseated"):
            seat = event["seat"]
            held = seat.get("characters", ()) if event["event"] == "seated" else ()
            self._holders = {pc: by for pc, by in self._holders.items() if by != seat["id"]}
            self._holders |= dict.fromkeys(held, seat["id"])
        if event["event"] == "undone":
            event["conceals"] = False
        if event["event"] == "condition":
            event["condition"] = {"name": event["condition"]}
        if event["event"] in ("written", "trait set"):
            self.character(event["character"])
        if "id" in event:
            # Only a prompt has one.
            event["number"] = event["id"]
        # Format 1 named the PCs whose players hear a private event, whoever they were later.
        witnesses = event.pop("witnesses", ())
        if event["event"] == "cancelled" and event["who"]:
            witnesses = event["who"][:1]
        seats = {self._holders[pc] for pc in witnesses if pc in self._holders}
        if seats and event.get("audience") == "private":
            event["heard_by"] = sorted(seats)

    def character(self, character: Json) -> None:
        if "conditions" in character:
            character["conditions"] = [{"name": name} for name in character["conditions"]]


_STEPS = {2: _ToFormat2}


class Upgrade:
    """Rewrites one game's entries, which must come in order."""

    def __init__(self, since: int) -> None:
        self._steps = [step() for version, step in sorted(_STEPS.items()) if version > since]

    def entry(self, body: str) -> str:
        if not self._steps:
            return body
        entry = msgspec.json.decode(body)
        for step in self._steps:
            step.entry(entry)
        return msgspec.json.encode(entry).decode()

    def snapshot(self, snapshot: Json) -> Json:
        """Only a repair reads the snapshot of another release."""
        for step in self._steps:
            for prompt in snapshot["prompts"]:
                step.event(prompt)
            for character in snapshot["state"]["game"].get("characters", {}).values():
                step.character(character)
        return snapshot
