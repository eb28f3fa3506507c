"""A game in play: its history, undo, and what each seat may see."""
