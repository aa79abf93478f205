"""The tokens that are still to be expanded, and the ways in which TeX takes arguments from them."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.input_limits import Limit, LimitExceeded
from prml_sym.latex.tex.tokens import Token, retyped, spell


class MacroError(ValueError):
    """Its text is the message for the user."""


class Input:
    """A stack of tokens. Everything put back on it is counted, so every expansion ends."""

    def __init__(self, tokens: Sequence[Token], allowance: int, limit: Limit) -> None:
        self.pending = list(reversed(tokens))
        self.output: list[Token] = []
        self.boxes: dict[str, list[Token]] = {}
        self.spent = 0
        self._allowance = allowance
        self._limit = limit

    def afford(self, count: int) -> None:
        if self.spent + count > self._allowance:
            self.spent = self._allowance
            raise LimitExceeded(self._limit.message)

    def push(self, tokens: Sequence[Token]) -> None:
        self.afford(len(tokens) + 1)
        self.spent += len(tokens) + 1
        self.pending.extend(reversed(tokens))

    def fill(self, template: str, use: Token, *arguments: Sequence[Token]) -> None:
        """Push `template`, with the arguments for #1, #2 and so on."""
        first, *pieces = template.split("#")
        tokens = retyped(first, use)
        for piece in pieces:
            tokens += [*arguments[int(piece[0]) - 1], *retyped(piece[1:], use)]
        self.push(tokens)

    def peek(self) -> str:
        """The next token that is not a space, or "" at the end. Spaces before it are dropped."""
        while self.pending and self.pending[-1].text == " ":
            self.pending.pop()
        return self.pending[-1].text if self.pending else ""

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        if found:
            self.pending.pop()
        return found

    def token(self) -> Token:
        if not self.peek():
            raise MacroError("an argument is missing")
        return self.pending.pop()

    def argument(self) -> list[Token]:
        """One token, or a group without its braces."""
        if self.peek() == "}":
            raise MacroError("an argument is missing")
        return self.until(("}",)) if self.accept("{") else [self.token()]

    def name(self) -> str:
        return spell(self.argument()).strip()

    def optional(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        return self.until((closing,)) if self.accept(opening) else None

    def bracketed(self, opening: str, closing: str) -> list[Token] | None:
        """Like `optional`, but brackets of the same kind may nest."""
        if not self.accept(opening):
            return None
        tokens: list[Token] = []
        depth = 1
        while self.pending:
            token = self.pending.pop()
            depth += -1 if token.text == closing else token.text == opening
            if depth == 0:
                return tokens
            tokens.append(token)
        raise MacroError(f"{closing} is missing")

    def until(self, delimiter: Sequence[str]) -> list[Token]:
        """The tokens before the first `delimiter` that is outside braces."""
        tokens: list[Token] = []
        depth = 0
        while self.pending:
            token = self.pending.pop()
            tokens.append(token)
            if depth == 0 and token.text == delimiter[-1]:
                self.afford(len(delimiter) - 1)
                self.spent += len(delimiter) - 1
                if [last.text for last in tokens[-len(delimiter) :]] == list(delimiter):
                    return tokens[: -len(delimiter)]
            depth += (token.text == "{") - (token.text == "}")
        raise MacroError(f"{''.join(delimiter)} is missing")
