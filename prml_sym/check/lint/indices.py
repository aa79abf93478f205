"""Which symbols of a term serve as indices."""

from __future__ import annotations

from prml_sym.latex.syntax.names import is_capital, letter_of
from prml_sym.latex.tex.tokens import split
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import free_symbols


def _subscripts(node: Node) -> tuple[t.Term, ...]:
    match node:
        case t.Symbol():
            return node.indices
        case t.Entry(_, row, column) | t.Delta(row, column):
            return row, column
    return ()


def is_plain(node: Node) -> bool:
    return isinstance(node, t.Symbol) and not node.indices and not node.arguments


def sizes(term: Node) -> set[Key]:
    """The symbols in its shapes and in the limits of its ranges."""
    found: set[Key] = set()
    for node in distinct_parts(term):
        if isinstance(node, t.Range | t.Subset):
            found |= node.free
        elif isinstance(node, t.Symbol | t.Identity | t.Zero):
            found.update(*(size.free for size in node.shape))
    return found


def free_indices(term: Node, whole: Node) -> list[t.Symbol]:
    """In reading order. What is a size or a limit anywhere in `whole` is no running index."""
    used = {
        key for node in distinct_parts(term) for index in _subscripts(node) for key in index.free
    } - sizes(whole)
    return [s for s in free_symbols(term) if s.key in used and is_plain(s) and not is_capital(s.name)]


def mentions(term: Node, symbol: t.Symbol) -> bool:
    """It has the symbol free, or its letter within a name, where the reader has taken it for a label."""
    return any(letter_of(symbol.name) in split(other.name) for other in free_symbols(term))
