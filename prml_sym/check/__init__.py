"""One scope of a write-up to its findings, in four passes: resolve, lint, explain, localise."""

from prml_sym.check.scope_review import Review, review

__all__ = ["Review", "review"]
