-- Times are milliseconds since the Unix epoch. JSON columns belong to the engine.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Makes this store's secret placeholders useless for guessing a secret elsewhere.
INSERT INTO meta VALUES ('salt', lower(hex(randomblob(16))));

CREATE TABLE projects (
    id     TEXT PRIMARY KEY,
    path   BLOB NOT NULL UNIQUE,
    closed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE threads (
    id         TEXT PRIMARY KEY,
    project    TEXT NOT NULL REFERENCES projects,
    title      TEXT NOT NULL,
    renamed    INTEGER NOT NULL DEFAULT 0,
    model      TEXT NOT NULL,
    mode       TEXT NOT NULL,
    archived   INTEGER NOT NULL DEFAULT 0,
    position   TEXT,
    -- Raised by each lease, and checked on each write.
    epoch      INTEGER NOT NULL DEFAULT 0,
    -- What the log adds up to, so that a list of threads reads no events.
    summary    TEXT NOT NULL DEFAULT '{}',
    updated_at INTEGER NOT NULL
) STRICT;

CREATE INDEX threads_by_project ON threads (project, updated_at);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    thread     TEXT NOT NULL REFERENCES threads,
    started_at INTEGER NOT NULL,
    stopping   INTEGER NOT NULL DEFAULT 0,
    ended_at   INTEGER,
    reason     TEXT,
    CHECK ((ended_at IS NULL) = (reason IS NULL))
) STRICT;

CREATE INDEX runs_by_thread ON runs (thread);
CREATE UNIQUE INDEX one_open_run ON runs (thread) WHERE ended_at IS NULL;

CREATE TABLE events (
    id          INTEGER PRIMARY KEY,
    thread      TEXT NOT NULL REFERENCES threads,
    seq         INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    -- A transcript can be read from any event that starts an item.
    starts_item INTEGER NOT NULL,
    body        TEXT NOT NULL,
    UNIQUE (thread, seq)
) STRICT;

CREATE INDEX item_starts ON events (thread, seq) WHERE starts_item;

CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;

-- A row lives until its thread's writer has acted on it. The log records the outcome.
CREATE TABLE requests (
    id     TEXT PRIMARY KEY,
    thread TEXT NOT NULL UNIQUE REFERENCES threads,
    item   TEXT NOT NULL,
    body   TEXT NOT NULL,
    answer TEXT
) STRICT;

CREATE TABLE queue (
    id     TEXT PRIMARY KEY,
    thread TEXT NOT NULL REFERENCES threads,
    text   TEXT NOT NULL
) STRICT;

CREATE INDEX queue_by_thread ON queue (thread);

CREATE TABLE drafts (
    slot TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE blobs (
    hash  TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;
