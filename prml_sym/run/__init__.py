"""What stands between a command and the referee: settings, workers, time limits, cache and baseline."""
