"""The SQLite file: its schema, its migrations and its errors."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from kiosk.outcomes import KioskError

# Entry N takes the schema from version N to N + 1. Never edit a released entry: add one.
MIGRATIONS = [
    """
    CREATE TABLE records (
        id TEXT NOT NULL UNIQUE,
        thread_id TEXT NOT NULL,
        run_id TEXT NOT NULL,
        tool_call_id TEXT NOT NULL,
        patch_ref TEXT NOT NULL,
        args TEXT NOT NULL,
        created_at TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'open',
        sha256 TEXT,
        result TEXT,
        outcome TEXT,
        report TEXT,
        report_error TEXT,
        delivery TEXT,
        delivered_to TEXT NOT NULL DEFAULT '[]',
        delivery_error TEXT,
        settled_at TEXT,
        tidied INTEGER NOT NULL DEFAULT 0,
        purged INTEGER NOT NULL DEFAULT 0,
        UNIQUE (run_id, tool_call_id)
    );
    CREATE INDEX untidy ON records (state) WHERE NOT tidied;
    CREATE INDEX outgoing ON records (state) WHERE state = 'captured' OR report = 'waiting' OR delivery = 'waiting';
    CREATE INDEX refused ON records (state) WHERE report = 'refused';
    CREATE INDEX expiring ON records (settled_at) WHERE NOT purged;
    CREATE TRIGGER one_outcome BEFORE UPDATE OF outcome ON records WHEN old.outcome IS NOT NULL AND NOT new.purged
    BEGIN SELECT RAISE(ABORT, 'an outcome never changes'); END;
    """,
]


class Database:
    """Safe to share between threads. Every failure is an `OSError`, like the rest of the disk's.

    It uses a rollback journal and not a write-ahead log, because then reading needs no free space.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def read(self, sql: str, *values: object) -> list[dict[str, Any]]:
        """Reading never creates the file: a disk may be full from the start, and root may be the reader."""
        if self._connection is None and not (self._file.exists() and self._file.stat().st_size):
            return []
        return self.write(sql, *values)

    def write(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                return [dict(row) for row in self._connection.execute(sql, values).fetchall()]
            except sqlite3.Error as error:
                raise OSError(None, str(error), str(self._file)) from error

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        with closing(sqlite3.connect(self._file, timeout=10, isolation_level=None)) as migrating:
            version = migrating.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise KioskError(f"{self._file} was written by a newer patchwork-kiosk. Install that version again.")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                migrating.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")
        connection = sqlite3.connect(self._file, timeout=10, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        return connection
