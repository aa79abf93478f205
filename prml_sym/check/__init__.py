"""One scope of a write-up to its findings."""
