"""What a game builds its screens from, without knowing the web server."""
