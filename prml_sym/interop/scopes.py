"""Which exercise a term belongs to.

Equal terms are one object, so a term cannot say who declared its symbols. It is taken to belong to the latest
exercise that declares the most of them. Only `to_sympy` asks; a verdict never does.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from sympy.core.cache import clear_cache

from prml_sym.claims import Context
from prml_sym.interop.symbols import StockSymbol
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import free_symbols

_REMEMBERED = 32


class Scope(Protocol):
    heads: dict[Key, t.Symbol]
    ranges: dict[t.Symbol, t.Range]
    domains: dict[Key, t.Domain | None]
    origins: dict[Key, Any]
    """SymPy's own symbol, for each that came from there."""

    def declared_context(self) -> Context:
        """The definitions in force, and what was declared of the symbols. No other hypothesis."""


_latest_first: list[Scope] = []


def enter(scope: Scope) -> None:
    if not _latest_first or _latest_first[0] is not scope:
        _latest_first[:] = [scope, *(other for other in _latest_first if other is not scope)][:_REMEMBERED]
        clear_cache()  # SymPy remembers what it made of our terms under the last declarations.


@contextmanager
def set_aside() -> Iterator[None]:
    """Exercises made inside neither see nor displace the caller's."""
    outside, _latest_first[:] = list(_latest_first), []
    try:
        yield
    finally:
        _latest_first[:] = outside
        clear_cache()


def scope_of(tree: Node, *, own_only: bool = False) -> Scope | None:
    """With `own_only`, a symbol that came from SymPy belongs to no exercise."""
    symbols = [each for each in free_symbols(tree) if not (own_only and isinstance(each, StockSymbol))]

    def declared_in(scope: Scope) -> int:
        return sum(each.key in scope.heads and scope.heads[each.key].shape == each.shape for each in symbols)

    return max(filter(declared_in, _latest_first), key=declared_in, default=None)
