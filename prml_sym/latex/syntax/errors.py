"""Why a formula could not be read."""

from __future__ import annotations

from prml_sym.latex.tex.tokens import Token


class Unreadable(ValueError):
    """`message` names the cause, and `token`, if there is one, the place."""

    def __init__(self, message: str, token: Token | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.token = token
