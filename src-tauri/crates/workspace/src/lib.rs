//! Paths, text files, search, edits, diffs, Git and watching.
