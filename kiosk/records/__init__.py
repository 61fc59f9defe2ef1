"""SQLite and files: what was captured, reported and delivered."""
