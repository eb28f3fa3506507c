"""The Discord bot. It holds no rule, and words no result."""
