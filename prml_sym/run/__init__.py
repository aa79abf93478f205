"""Everything between a command and the referee: settings, workers, time limits, the cache and the baseline."""
