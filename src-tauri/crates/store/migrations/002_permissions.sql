-- Rules that the user has saved for a project, or for one of its threads.
CREATE TABLE grants (
    id         TEXT PRIMARY KEY,
    project    TEXT NOT NULL REFERENCES projects,
    thread     TEXT REFERENCES threads,
    kind       TEXT NOT NULL,
    text       TEXT NOT NULL,
    expires_at INTEGER,
    uses_left  INTEGER
) STRICT;

CREATE INDEX grants_by_project ON grants (project);
CREATE INDEX grants_by_thread ON grants (thread);

-- The hash of each thing in a project's files that the user has seen and trusted.
CREATE TABLE trust (
    project TEXT NOT NULL REFERENCES projects,
    hash    TEXT NOT NULL,
    PRIMARY KEY (project, hash)
) STRICT, WITHOUT ROWID;

-- Who or what allowed or refused each action.
CREATE TABLE approvals (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    project TEXT NOT NULL REFERENCES projects,
    thread  TEXT NOT NULL REFERENCES threads,
    body    TEXT NOT NULL
) STRICT;

CREATE INDEX approvals_by_project ON approvals (project);
CREATE INDEX approvals_by_thread ON approvals (thread);

ALTER TABLE requests ADD COLUMN expires_at INTEGER;

-- Full mode lapses with the process that it was confirmed in, so it is never stored.
UPDATE threads SET mode = 'ask' WHERE mode = 'full';
