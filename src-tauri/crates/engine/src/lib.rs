//! Threads, the run loop, the gate, tools and review.
