"""Phrases for the game's terms and announcements, in each language, which every output shares."""
