"""What the web table shows of this game."""
