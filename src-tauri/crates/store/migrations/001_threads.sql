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
    effort     TEXT,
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
    id       TEXT PRIMARY KEY,
    thread   TEXT NOT NULL REFERENCES threads,
    position INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    delivery TEXT NOT NULL,
    text     TEXT NOT NULL,
    images   TEXT NOT NULL,
    -- It was left over from before the latest run, which is not to take it.
    parked   INTEGER NOT NULL DEFAULT 0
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

CREATE TABLE draft_images (
    slot  TEXT NOT NULL,
    image TEXT NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (slot, image)
) STRICT;

-- Every model call, by any process. Money is in millionths of a dollar, and null where no price is known.
CREATE TABLE ledger (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    thread  TEXT REFERENCES threads,
    run     TEXT,
    purpose TEXT NOT NULL,
    model   TEXT NOT NULL,
    money   INTEGER,
    tokens  INTEGER NOT NULL
) STRICT;

-- A call in flight. `most` is kept back from the budgets, and `least` is charged if its process dies.
CREATE TABLE holds (
    id           TEXT PRIMARY KEY,
    day          TEXT NOT NULL,
    thread       TEXT REFERENCES threads,
    run          TEXT,
    purpose      TEXT NOT NULL,
    model        TEXT NOT NULL,
    least_money  INTEGER,
    least_tokens INTEGER NOT NULL,
    most_money   INTEGER,
    most_tokens  INTEGER NOT NULL,
    turns        INTEGER NOT NULL
) STRICT;

-- What the ledger adds up to, and the time worked. The owner is a run's id, a thread's id or a local date.
CREATE TABLE accounts (
    owner    TEXT PRIMARY KEY,
    money    INTEGER NOT NULL,
    tokens   INTEGER NOT NULL,
    turns    INTEGER NOT NULL,
    time     INTEGER NOT NULL,
    unpriced INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Limits that stand in for those of the settings. The owner is a thread's id or a local date.
CREATE TABLE limits (
    owner   TEXT NOT NULL,
    scope   TEXT NOT NULL,
    measure TEXT NOT NULL,
    amount  INTEGER NOT NULL,
    PRIMARY KEY (owner, scope, measure)
) STRICT, WITHOUT ROWID;

-- The index holds no text. Each of its rows names the event that the text is in.
CREATE VIRTUAL TABLE search USING fts5(text, content = '', columnsize = 0, prefix = '2 3',
                                       tokenize = 'unicode61 remove_diacritics 2');

CREATE TABLE search_items (
    id     INTEGER PRIMARY KEY,
    thread TEXT NOT NULL REFERENCES threads,
    seq    INTEGER NOT NULL,
    item   TEXT NOT NULL
) STRICT;
