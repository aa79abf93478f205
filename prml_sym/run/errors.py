"""How things that go wrong are told."""

from __future__ import annotations

import os


class UsageError(ValueError):
    """A flag, a setting or a baseline that cannot be used. Its text is the message for the user."""


class Interrupted(Exception):
    """Whoever asked for the run no longer wants it."""


def wants_traceback() -> bool:
    return bool(os.environ.get("PRML_SYM_TRACEBACK"))


def internal_error(error: BaseException) -> str:
    return f"an internal error of prml-sym ({type(error).__name__}: {str(error)[:200]})"
