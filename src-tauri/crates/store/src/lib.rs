//! The SQLite schema, the event log, leases and blobs.
