-- A store in format 1 with one thread. It never changes.
PRAGMA foreign_keys = OFF;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE blobs (
    hash  TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;
CREATE TABLE drafts (
    slot TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;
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
INSERT INTO "events" VALUES(1,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',1,1798193233714,0,'{"type":"opened","system":"You are a coding agent."}');
INSERT INTO "events" VALUES(2,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',2,1798193233716,0,'{"type":"run_started","run":"b6e189ea-66cf-438b-ace0-332cad47cf1d","mode":"ask"}');
INSERT INTO "events" VALUES(3,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',3,1798193233716,1,'{"type":"user","text":"Change one to two."}');
INSERT INTO "events" VALUES(4,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',4,1798193233721,1,'{"type":"reply","model":"anthropic/claude-sonnet-4-5","blocks":[{"type":"reasoning","text":"Look first.","opaque":{"type":"thinking","thinking":"Look first.","signature":"dHJlYWRsZS10ZXN0a2l0"}},{"type":"call","id":"toolu_00000002","name":"Read","arguments":"{\"file_path\": \"a.txt\"}"}],"stop":"tool_use","usage":{"input_tokens":100,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":20},"cost_micros":600}');
INSERT INTO "events" VALUES(5,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',5,1798193233722,0,'{"type":"call_started","item":"4-2","allowed_by":"harmless"}');
INSERT INTO "events" VALUES(6,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',6,1798193233722,0,'{"type":"call_ended","item":"4-2","outcome":{"status":"succeeded","text":"1\tone\n","detail":{"type":"read","lines":1},"seen":[{"path":"a.txt","hash":"2c8b08da5ce60398e1f19af0e5dccc74"}]}}');
INSERT INTO "events" VALUES(7,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',7,1798193233724,1,'{"type":"reply","model":"anthropic/claude-sonnet-4-5","blocks":[{"type":"call","id":"toolu_00000004","name":"Edit","arguments":"{\"file_path\": \"a.txt\", \"old_string\": \"one\", \"new_string\": \"two\"}"}],"stop":"tool_use","usage":{"input_tokens":100,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":20},"cost_micros":600}');
INSERT INTO "events" VALUES(8,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',8,1798193233726,0,'{"type":"call_started","item":"7-2","allowed_by":"flag"}');
INSERT INTO "events" VALUES(9,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',9,1798193233727,0,'{"type":"call_ended","item":"7-2","outcome":{"status":"succeeded","text":"Changed a.txt (+1 -1).","detail":{"type":"edit","created":false,"diff":{"added":1,"removed":1,"hunks":[{"heading":"","old_start":1,"new_start":1,"lines":["-one\n","+two\n"]}],"omitted_lines":0}},"seen":[{"path":"a.txt","hash":"27dd8ed44a83ff94d557f9fd0412ed5a"}]}}');
INSERT INTO "events" VALUES(10,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',10,1798193233729,1,'{"type":"reply","model":"anthropic/claude-sonnet-4-5","blocks":[{"type":"call","id":"toolu_00000006","name":"Bash","arguments":"{\"command\": \"cat a.txt\"}"}],"stop":"tool_use","usage":{"input_tokens":100,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":20},"cost_micros":600}');
INSERT INTO "events" VALUES(11,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',11,1798193233729,0,'{"type":"call_started","item":"10-2","allowed_by":"flag"}');
INSERT INTO "events" VALUES(12,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',12,1798193233737,0,'{"type":"call_ended","item":"10-2","outcome":{"status":"succeeded","text":"two\n[Exit code 0]","detail":{"type":"command","output":"two\n","end":{"type":"exited","code":0},"duration_ms":7}}}');
INSERT INTO "events" VALUES(13,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',13,1798193233739,1,'{"type":"reply","model":"anthropic/claude-sonnet-4-5","blocks":[{"type":"text","text":"It says two now."}],"stop":"finished","usage":{"input_tokens":100,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":20},"cost_micros":600}');
INSERT INTO "events" VALUES(14,'a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',14,1798193233739,0,'{"type":"run_ended","reason":"completed","error":null,"duration_ms":22}');
CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
INSERT INTO "meta" VALUES('salt','d6c9023d6c8d5cfb46d57c86b3e8e7be');
CREATE TABLE projects (
    id     TEXT PRIMARY KEY,
    path   BLOB NOT NULL UNIQUE,
    closed INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "projects" VALUES('f7b3a8cb-03d5-4d26-8e76-ed680a219e6f',X'',0);
CREATE TABLE queue (
    id     TEXT PRIMARY KEY,
    thread TEXT NOT NULL REFERENCES threads,
    text   TEXT NOT NULL
) STRICT;
INSERT INTO "queue" VALUES('queued','a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da','A queued message.');
CREATE TABLE requests (
    id     TEXT PRIMARY KEY,
    thread TEXT NOT NULL UNIQUE REFERENCES threads,
    item   TEXT NOT NULL,
    body   TEXT NOT NULL,
    answer TEXT
) STRICT;
CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    thread     TEXT NOT NULL REFERENCES threads,
    started_at INTEGER NOT NULL,
    stopping   INTEGER NOT NULL DEFAULT 0,
    ended_at   INTEGER,
    reason     TEXT,
    CHECK ((ended_at IS NULL) = (reason IS NULL))
) STRICT;
INSERT INTO "runs" VALUES('b6e189ea-66cf-438b-ace0-332cad47cf1d','a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da',1798193233714,0,1798193233739,'completed');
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
INSERT INTO "threads" VALUES('a6c9b219-4fe0-4aaf-8aa6-e1a8dbc435da','f7b3a8cb-03d5-4d26-8e76-ed680a219e6f','Change one to two.',0,'anthropic/claude-sonnet-4-5','ask',0,NULL,1,'{"activity":null,"mode":null,"todos":[],"context_tokens":120,"cost_micros":2400,"is_unpriced":false}',1798193233739);
CREATE INDEX threads_by_project ON threads (project, updated_at);
CREATE INDEX runs_by_thread ON runs (thread);
CREATE UNIQUE INDEX one_open_run ON runs (thread) WHERE ended_at IS NULL;
CREATE INDEX item_starts ON events (thread, seq) WHERE starts_item;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;
CREATE INDEX queue_by_thread ON queue (thread);
COMMIT;
