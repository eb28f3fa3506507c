"""Adventures: reading one from Markdown, and playing it."""
