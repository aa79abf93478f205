"""A run's results, and the formats in which they are shown. Nothing here imports any mathematics."""
