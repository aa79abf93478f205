"""Defaults and bounds of flags, apart from the code that `--help` should not have to import."""

SEED = 0
TIMEOUT = 10.0


def is_timeout(seconds: object) -> bool:
    return isinstance(seconds, int | float) and not isinstance(seconds, bool) and 0 < seconds <= 1e6
