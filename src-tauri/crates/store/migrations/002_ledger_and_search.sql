ALTER TABLE threads ADD COLUMN effort TEXT;

ALTER TABLE queue ADD COLUMN kind TEXT NOT NULL DEFAULT 'prompt';
ALTER TABLE queue ADD COLUMN delivery TEXT NOT NULL DEFAULT 'steer';
ALTER TABLE queue ADD COLUMN images TEXT NOT NULL DEFAULT '[]';
ALTER TABLE queue ADD COLUMN position INTEGER NOT NULL DEFAULT 0;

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
