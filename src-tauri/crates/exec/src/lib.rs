//! Processes and their output.
