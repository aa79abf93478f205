"""Walks one scope of a write-up in order, and gives every relation sign its verdict."""

from prml_sym.referee.walk import Review, review

__all__ = ["Review", "review"]
