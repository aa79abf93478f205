"""Expands a document's macros, one formula at a time, under a counted budget.

A token from a macro's body takes the place of the macro's use; a token of an argument keeps its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from prml_sym.input_limits import DOCUMENT_EXPANSION, MACRO_EXPANSION, Limit, LimitExceeded
from prml_sym.latex.tex import macros_physics
from prml_sym.latex.tex.macros_definitions import DEFINERS, Definitions, Meaning
from prml_sym.latex.tex.macros_input import Input, MacroError
from prml_sym.latex.tex.macros_packages import DRESSINGS
from prml_sym.latex.tex.macros_primitives import PRIMITIVES
from prml_sym.latex.tex.tokens import Token

FREE_GROWTH = 40
"""Tokens for each one typed that the document is not charged for, so runaway macros starve no others."""


class Macros:
    """The macros in force at one point of a document. Definitions met while expanding are added."""

    def __init__(self) -> None:
        built_in: dict[str, Meaning] = {**PRIMITIVES, **DRESSINGS, **macros_physics.ALWAYS}
        self.known = Definitions(built_in)
        built_in.update({name: partial(self._define, name) for name in DEFINERS})
        built_in[r"\require"] = lambda source, use: self.load_package(source.name())
        self.packages: set[str] = set()
        self._reserve = DOCUMENT_EXPANSION.most

    def load_package(self, name: str) -> None:
        self.packages.add(name)
        if name == "physics":
            self.known.built_in.update(macros_physics.WHEN_LOADED)

    def adopt(self, other: Macros) -> None:
        self.known.commands.update(other.known.commands)
        for name in other.packages:
            self.load_package(name)

    def state(self) -> object:
        """A copy of all that an expansion depends on, to compare with another."""
        known = self.known
        tables = (dict(known.commands), dict(known.environments), dict(known.theorems))
        return tables, set(self.packages), self._reserve

    def allowance(self, typed: int) -> tuple[int, Limit]:
        """How far `typed` tokens may grow, and the limit that says so."""
        left = self._reserve + FREE_GROWTH * typed
        return min((MACRO_EXPANSION.most, MACRO_EXPANSION), (left, DOCUMENT_EXPANSION))

    def charge(self, typed: int, spent: int) -> None:
        self._reserve = max(0, self._reserve - max(0, spent - FREE_GROWTH * typed))

    def expand(self, tokens: Sequence[Token]) -> Sequence[Token]:
        """Raises MacroError or LimitExceeded, with a message that names the macro."""
        commands, built_in = self.known.commands, self.known.built_in
        texts = {token[0] for token in tokens}
        if commands.keys().isdisjoint(texts) and built_in.keys().isdisjoint(texts):
            return tokens
        source = Input(tokens, *self.allowance(len(tokens)))
        pending, output = source.pending, source.output
        try:
            while pending:
                token = pending.pop()
                meaning = commands.get(token[0]) or built_in.get(token[0])
                if meaning is None:
                    output.append(token)
                else:
                    meaning(source, token)
        except MacroError as error:
            raise MacroError(f"{token.text} cannot be expanded: {error}") from None
        except LimitExceeded as error:
            raise LimitExceeded(f"{token.text} goes {error}") from None
        finally:
            self.charge(len(tokens), source.spent)
        return output

    def _define(self, definer: str, source: Input, use: Token) -> None:
        DEFINERS[definer](self.known, source)
