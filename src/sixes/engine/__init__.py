"""What both games share: commands, events, prompts, seats and the cast."""
