"""Whether shapes that do not fit are the fault of the step, and not of a convention."""

from __future__ import annotations

from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.readings import fits
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Map
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.shapes import Misfit, misfits


def may_be_misread(query: Query) -> bool:
    """Its shapes fit under some other custom than the one by which it was read."""
    if not any(misfits(query.fact)):
        return False
    link = query.site.link
    may_compose = any(token.text == r"\circ" for token in (*link.left, *link.right))
    return may_compose or _may_be_rows(query) or _may_be_entries(query)


def _may_be_entries(query: Query) -> bool:
    """Many keep a vector's bold type for its entries. Two subscripts, or a logarithm of one, suggest that."""

    def are_entries(where: Node) -> bool:
        shaped = [symbol for symbol in q.symbols_in(where).values() if not symbol.scalar]
        if not all(each.indices and not query.reader.notation.is_stated(each.key) for each in shaped):
            return False
        return any(len(each.indices) > 1 for each in shaped) or q.contains(where, Map)

    return are_entries(misfits(query.fact)[0].where)


def _may_be_rows(query: Query) -> bool:
    """A vector stands before a matrix, and nothing in the scope shows that vectors are columns."""

    def is_column(term: t.Term) -> bool:
        return term.shape[1] == t.ONE and not term.scalar

    def shows_a_column(part: Node) -> bool:
        match part:
            case t.Mul(t.Transpose(left), right) if is_column(left) and not right.scalar:
                return True
            case t.Mul(left, right):
                return is_column(right) and t.ONE not in left.shape
        return False

    products = (each.where for each in misfits(query.fact) if isinstance(each.where, t.Mul))
    if not any(is_column(product.left) and t.ONE not in product.right.shape for product in products):
        return False
    facts = (*query.around.scope.facts.values(), *(each.fact for each in query.known.directives))
    declared = any(query.reader.notation.is_stated(key) for key in query.fact.free)
    return not declared and not any(shows_a_column(part) for fact in facts for part in distinct_parts(fact))


def cannot_fit(query: Query) -> bool:
    """In every reading a vector meets what is not one, or shapes that the author has declared clash."""
    notation = query.reader.notation

    def is_declared(misfit: Misfit) -> bool:
        shaped = [symbol for symbol in q.symbols_in(misfit.where).values() if not symbol.scalar]
        return bool(shaped) and all(notation.is_stated(symbol.key) for symbol in shaped)

    readings = query.all_readings
    if may_be_misread(query):
        return False
    if not any(fits(r) or any(doubt.kind != "constant" for doubt in r.doubts) for r in readings):
        return True
    return all(r.statement is not None and any(map(is_declared, misfits(r.statement))) for r in readings)
