"""A room on this worker: committing its commands, catching up with its log, and telling its viewers."""
