-- Of a call's tokens, those of its prompt, and of these the ones from the provider's cache.
ALTER TABLE ledger ADD COLUMN prompt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ledger ADD COLUMN cached INTEGER NOT NULL DEFAULT 0;
-- A row with the purpose 'spared' is no call. It has the tokens that were kept out of a context.
ALTER TABLE ledger ADD COLUMN spared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ledger_by_time ON ledger (at);

-- The requests over HTTP that had an idempotency key. With no body, one has begun and is not known to have ended.
CREATE TABLE replies (
    key         TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    at          INTEGER NOT NULL,
    body        TEXT
) STRICT;
CREATE INDEX replies_by_time ON replies (at);
