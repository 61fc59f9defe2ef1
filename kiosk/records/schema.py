"""The database's tables. `PRAGMA user_version` is the number of migrations that a file has had."""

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
    """
    ALTER TABLE records RENAME TO version_1;
    CREATE TABLE records (
        id TEXT NOT NULL UNIQUE,
        thread_id TEXT NOT NULL,
        run_id TEXT NOT NULL,
        tool_call_id TEXT NOT NULL,
        part INTEGER NOT NULL DEFAULT 0,
        patch_ref TEXT NOT NULL,
        args TEXT NOT NULL,
        subject TEXT,
        created_at TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'open',
        sha256 TEXT,
        pages INTEGER,
        result TEXT,
        outcome TEXT,
        report TEXT,
        report_error TEXT,
        delivery TEXT,
        delivered_to TEXT NOT NULL DEFAULT '[]',
        delivery_error TEXT,
        ended_at TEXT,
        settled_at TEXT,
        tidied INTEGER NOT NULL DEFAULT 0,
        removed_erased INTEGER NOT NULL DEFAULT 0,
        purged INTEGER NOT NULL DEFAULT 0,
        words TEXT NOT NULL DEFAULT '',
        UNIQUE (run_id, tool_call_id, part)
    );
    INSERT INTO records (
        id, thread_id, run_id, tool_call_id, patch_ref, created_at, state, sha256, result, outcome, report,
        report_error, delivery, delivered_to, delivery_error, tidied, purged, removed_erased,
        args, words, pages, settled_at
    ) SELECT
        id, thread_id, run_id, tool_call_id, patch_ref, created_at, state, sha256, result, outcome, report,
        report_error, delivery, delivered_to, delivery_error, tidied, purged, purged,
        storable(args), words_of(storable(args)),
        coalesce(json_extract(outcome, '$.detail.pages'), json_extract(result, '$.pages')),
        CASE WHEN settled_at >= created_at THEN settled_at END
    FROM version_1 ORDER BY rowid;
    DROP TABLE version_1;
    CREATE INDEX untidy ON records (state) WHERE NOT tidied;
    CREATE INDEX outgoing ON records (state) WHERE state = 'captured' OR report = 'waiting' OR delivery = 'waiting';
    CREATE INDEX refused ON records (state) WHERE report = 'refused';
    CREATE INDEX expiring ON records (settled_at) WHERE NOT purged;
    CREATE INDEX removing ON records (ended_at) WHERE NOT removed_erased;
    CREATE TRIGGER one_outcome BEFORE UPDATE OF outcome ON records WHEN old.outcome IS NOT NULL AND NOT new.purged
    BEGIN SELECT RAISE(ABORT, 'an outcome never changes'); END;
    """,
]
