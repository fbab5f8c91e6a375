-- Commands that outlive their step. A running one's output is in its host's memory, and its end is stored here.
CREATE TABLE jobs (
    thread  TEXT NOT NULL REFERENCES threads (id),
    number  INTEGER NOT NULL,
    running INTEGER NOT NULL DEFAULT 1,
    -- How far the agent has read.
    cursor  INTEGER NOT NULL DEFAULT 0,
    body    TEXT NOT NULL,
    output  TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (thread, number)
) STRICT;

CREATE INDEX running_jobs ON jobs (thread) WHERE running;
