"""Why a formula could not be read."""

from __future__ import annotations

from prml_sym.latex.tex.tokens import Token


class Unreadable(ValueError):
    """`message` names the cause, and `token`, if there is one, the place."""

    def __init__(self, message: str, token: Token | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.token = token


class Unsupported(Unreadable):
    """The formula is well formed, but says something that no term or fact can."""


class Unbalanced(Unreadable):
    """A bracket lacks its partner. One of `opener` and `closer` is empty, unless they do not match."""

    def __init__(self, opener: str, closer: str, token: Token) -> None:
        if opener and closer:
            super().__init__(f"the bracket {opener} is closed by {closer}", token)
        else:
            super().__init__(
                f"the bracket {opener or closer} {'is never closed' if opener else 'closes nothing'}", token
            )
        self.opener, self.closer = opener, closer
