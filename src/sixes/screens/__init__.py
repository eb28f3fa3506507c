"""What the web table shows, as typed views. Nothing here knows HTML or the server."""
