"""Every stated limit on input. Each is far above real use, and a refusal names the one that was passed."""

from __future__ import annotations

from typing import NamedTuple


class Limit(NamedTuple):
    name: str
    most: int
    unit: str

    @property
    def message(self) -> str:
        return f"past the {self.name} limit of {self.most:,} {self.unit}"

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitExceeded(self.message)


class LimitExceeded(ValueError):
    """Its text is the message for the user."""


FILE_SIZE = Limit("file size", 5_000_000, "bytes")
NOTEBOOK_SIZE = Limit("notebook size", 50_000_000, "bytes")
FORMULA_LENGTH = Limit("formula length", 20_000, "characters")
NESTING = Limit("nesting", 50, "levels")
RELATION_SIZE = Limit("relation size", 2_000, "symbols and brackets")
MACRO_EXPANSION = Limit("macro expansion", 50_000, "tokens in one formula")
DOCUMENT_EXPANSION = Limit("macro expansion", 1_000_000, "extra tokens in one document")
INCLUDE_DEPTH = Limit("include depth", 20, "files")
ROOT_SEARCH = Limit("root search", 1_000, "folders")
STANDING_DIRECTIVES = Limit("standing directive", 500, "that hold for several sections")
