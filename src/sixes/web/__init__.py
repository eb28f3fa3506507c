"""The web table. Its pages hold no rule: they send commands, and draw a seat's view."""
