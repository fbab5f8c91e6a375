-- `path` is the workspace, which is below the worktree's top if the project is below its repository's.
CREATE TABLE worktrees (
    id      TEXT PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects,
    top     BLOB NOT NULL,
    path    BLOB NOT NULL UNIQUE,
    body    TEXT NOT NULL,
    -- How it would merge, as last worked out. It is only a cache.
    outlook TEXT NOT NULL DEFAULT '{}'
) STRICT;

CREATE INDEX worktrees_by_project ON worktrees (project);

ALTER TABLE threads ADD COLUMN worktree TEXT REFERENCES worktrees;
-- A subagent's thread, and the item of the call that started it.
ALTER TABLE threads ADD COLUMN parent TEXT REFERENCES threads;
ALTER TABLE threads ADD COLUMN call TEXT;
-- The parent has yet to be told its result.
ALTER TABLE threads ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN contest TEXT;

CREATE INDEX threads_by_parent ON threads (parent) WHERE parent IS NOT NULL;
CREATE INDEX threads_by_worktree ON threads (worktree) WHERE worktree IS NOT NULL;

-- Null until it asks for a place under the limit on runs, 0 while it waits for one, and then 1.
ALTER TABLE runs ADD COLUMN admitted INTEGER;
ALTER TABLE requests ADD COLUMN at INTEGER NOT NULL DEFAULT 0;

-- Intents and receipts belong to a workspace. A project's checkout has the project's id.
CREATE TABLE workspace_intents (
    workspace TEXT PRIMARY KEY,
    body      TEXT NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO workspace_intents SELECT project, body FROM intents;
DROP TABLE intents;
ALTER TABLE workspace_intents RENAME TO intents;

ALTER TABLE receipts ADD COLUMN workspace TEXT;
UPDATE receipts SET workspace = project;
DROP INDEX receipts_by_command;
CREATE INDEX receipts_by_command ON receipts (workspace, command);

CREATE TABLE merges (
    id       TEXT PRIMARY KEY,
    project  TEXT NOT NULL REFERENCES projects,
    worktree TEXT NOT NULL REFERENCES worktrees,
    thread   TEXT NOT NULL REFERENCES threads,
    state    TEXT NOT NULL,
    -- It is off the list. For one that has not ended, that cancels it.
    cleared  INTEGER NOT NULL DEFAULT 0,
    at       INTEGER NOT NULL,
    body     TEXT NOT NULL
) STRICT;

CREATE INDEX merges_by_worktree ON merges (worktree);
CREATE INDEX merges_by_state ON merges (state);

-- A provider has asked for no requests until then.
CREATE TABLE backoffs (
    provider TEXT PRIMARY KEY,
    until    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
