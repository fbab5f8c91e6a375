-- Trees are ids in the project's object store. With no thread, a checkpoint is the project's own.
CREATE TABLE checkpoints (
    id      INTEGER PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects,
    thread  TEXT REFERENCES threads,
    at      INTEGER NOT NULL,
    -- The last event of the thread's conversation at that moment.
    seq     INTEGER NOT NULL,
    -- The tree that its changes start from.
    base    TEXT NOT NULL,
    tree    TEXT NOT NULL,
    content TEXT NOT NULL,
    expired INTEGER NOT NULL DEFAULT 0,
    body    TEXT NOT NULL
) STRICT;

CREATE INDEX checkpoints_by_owner ON checkpoints (project, thread);

-- The change to a project's files that has begun and has no checkpoint yet.
CREATE TABLE intents (
    project TEXT PRIMARY KEY REFERENCES projects,
    body    TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- From event `seq` on, the conversation is as it was after event `through`.
CREATE TABLE rewinds (
    thread  TEXT NOT NULL REFERENCES threads,
    seq     INTEGER NOT NULL,
    through INTEGER NOT NULL,
    PRIMARY KEY (thread, seq)
) STRICT, WITHOUT ROWID;

-- The events that the rewinds leave out of the conversation.
CREATE TABLE hidden (
    thread TEXT NOT NULL REFERENCES threads,
    first  INTEGER NOT NULL,
    last   INTEGER NOT NULL,
    PRIMARY KEY (thread, first)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    id      INTEGER PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects,
    command TEXT NOT NULL,
    content TEXT NOT NULL,
    -- Null for a check that was skipped.
    passed  INTEGER,
    body    TEXT NOT NULL
) STRICT;

CREATE INDEX receipts_by_content ON receipts (project, content, command);
CREATE INDEX receipts_by_command ON receipts (project, command);

-- Small lists that belong to a project or a thread: saved checks, what is viewed or kept, comments and notices.
CREATE TABLE lists (
    list  TEXT NOT NULL,
    owner TEXT NOT NULL,
    key   BLOB NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (list, owner, key)
) STRICT;
