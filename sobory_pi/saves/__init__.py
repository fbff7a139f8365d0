"""Stores games in SQLite, and exports and imports them as JSON files."""
