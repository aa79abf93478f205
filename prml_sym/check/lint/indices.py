"""Which symbols of a term serve as indices."""

from __future__ import annotations

from prml_sym.latex.syntax.names import letter_of
from prml_sym.latex.tex.tokens import split
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import free_symbols


def subscripts(node: Node) -> tuple[t.Term, ...]:
    match node:
        case t.Symbol():
            return node.indices
        case t.Entry(_, row, column) | t.Delta(row, column):
            return row, column
    return ()


def is_plain(node: Node) -> bool:
    return isinstance(node, t.Symbol) and not node.indices and not node.arguments


def free_indices(term: Node, whole: Node) -> list[t.Symbol]:
    """In reading order. What is a size or a limit anywhere in `whole` is no running index."""
    used = {key for node in distinct_parts(term) for index in subscripts(node) for key in index.free}
    for node in distinct_parts(whole):
        if isinstance(node, t.Range | t.Subset):
            used -= node.free
        elif isinstance(node, t.Symbol | t.Identity | t.Zero):
            used -= {key for size in node.shape for key in size.free}
    return [s for s in free_symbols(term) if s.key in used and is_plain(s) and letter_of(s.name).islower()]


def mentions(term: Node, symbol: t.Symbol) -> bool:
    """It has the symbol free, or its letter within a name, where the reader has taken it for a label."""
    letter = letter_of(symbol.name)
    others = (other for other in free_symbols(term))
    return any(letter in split(other.name) for other in others)
