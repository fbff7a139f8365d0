"""The drivers of the real devices. Nothing here knows the game."""
