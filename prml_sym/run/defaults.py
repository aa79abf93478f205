"""Defaults that `--help` shows, apart from the code that it should not have to import."""

SEED = 0
TIMEOUT = 10.0
