//! Long output, and the environment that commands get.
