"""The definitions of a forward pass, which may stand in an earlier section, or be worded as hypotheses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from prml_sym.check.explain.lent import is_unclaimed
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts

_MOST_ADDED = 16


def slopes_in(trees: Iterable[Node]) -> list[t.Derivative]:
    parts = (part for tree in trees if q.contains(tree, t.Derivative) for part in distinct_parts(tree))
    return [part for part in parts if isinstance(part, t.Derivative)]


class Forward:
    """What the scope has defined, and the statements that are `added` to it."""

    def __init__(self, query: Query, added: Iterable[Statement] = ()) -> None:
        self.query = query
        self.added = {each.definition.head.key: each for each in added}

    def definition(self, key: Key) -> Statement | None:
        return self.query.known.definition(key) or self.added.get(key)

    def definitions_of(self, trees: Sequence[Node]) -> list[t.Definition]:
        found: dict[Key, t.Definition] = {}
        pending = [key for tree in trees for key in sorted(tree.free)]
        while pending:
            if (key := pending.pop()) not in found and (statement := self.definition(key)):
                found[key] = statement.definition
                pending += sorted(statement.fact.free)
        return list(found.values())

    def reach(self, tree: Node) -> frozenset[Key]:
        return tree.free.union(*(each.free for each in self.definitions_of([tree])))

    def link(self, trees: Sequence[Node]) -> None:
        """Adds the formulas that lead from one variable of a chain rule to another, or to the loss."""
        slopes = [each for each in slopes_in((*trees, *self.definitions_of(trees))) if q.is_plain(each.body)]
        ends = {each.symbol.key for each in slopes}
        if len(ends) < 2:
            return
        wider = Forward(self.query, self.added.values())
        pending = sorted(ends.union(*(each.body.free for each in slopes)))
        seen: set[Key] = set()
        while pending and len(wider.added) < _MOST_ADDED:
            if (key := pending.pop()) in seen:
                continue
            seen.add(key)
            if (
                not wider.definition(key)
                and (formula := self._formula(key))
                and key not in wider.reach(formula.fact)
            ):
                wider.added[key] = formula
            pending += sorted(found.fact.free) if (found := wider.definition(key)) else ()
        self.added |= {key: each for key, each in wider.added.items() if ends & wider.reach(each.fact)}

    def _formula(self, key: Key) -> Statement | None:
        for statement in self.query.known.equations([key]):
            solved = q.solved_for(q.unquantified(statement.fact)) or _deviation(statement.fact)
            if statement.is_stated and solved and solved.head.key == key and not slopes_in([solved]):
                return replace(statement.saying(solved), source=statement)
        earlier = self.query.around.earlier.get(key)
        return earlier if earlier and is_unclaimed(self.query, key) else None


def _deviation(fact: Node) -> t.Definition | None:
    """A normalisation gives its standard deviation by the square."""
    match fact:
        case t.Relation("=", t.Power(t.Symbol() as head, t.Number(2)), variance) if (
            letter_of(head.name) == r"\sigma"
        ):
            return q.as_definition(head, t.call("sqrt", variance))
    return None
