"""What stands between a command and the check: settings, workers, time limits, cache and baseline."""
