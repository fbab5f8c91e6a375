//! Folders, settings and instructions.
