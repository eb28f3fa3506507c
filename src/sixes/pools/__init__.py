"""The dice of both games. They load without the engine, which keeps `sixes roll` quick."""
