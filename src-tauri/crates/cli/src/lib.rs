//! The treadle command.
