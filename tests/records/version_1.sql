-- A database of format version 1. It never changes.
BEGIN TRANSACTION;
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
INSERT INTO "records" VALUES('67c7d9f6-a5c4-43de-9e09-c60f78267195','t','r','c','scan_document@1','{"a": "\u00fc"}','2027-01-01T00:00:00Z','decided',NULL,NULL,'{"state": "failed", "detail": {"code": "declined"}}','waiting',NULL,NULL,'[]',NULL,NULL,0,0);
CREATE INDEX untidy ON records (state) WHERE NOT tidied;
CREATE INDEX outgoing ON records (state) WHERE state = 'captured' OR report = 'waiting' OR delivery = 'waiting';
CREATE INDEX refused ON records (state) WHERE report = 'refused';
CREATE INDEX expiring ON records (settled_at) WHERE NOT purged;
CREATE TRIGGER one_outcome BEFORE UPDATE OF outcome ON records WHEN old.outcome IS NOT NULL AND NOT new.purged
    BEGIN SELECT RAISE(ABORT, 'an outcome never changes'); END;
COMMIT;
PRAGMA user_version = 1;
