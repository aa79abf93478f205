"""An objective that is written again after a substitution: J(a) for J(w), or a dual for its Lagrangian."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.kernel.hypotheses import Hypothesis, Notation
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

_LATEST = 8
"""In definitions."""


def restated(query: Query) -> Statement | None:
    """That the step's left side is the earlier function, whose lost arguments the text gives a value."""
    known, sides = query.known, query.sides
    is_derived = query.says("computed") or query.site.cues.voice == "result"
    if sides is None or query.site.previous or not q.is_equation(query.fact) or not is_derived:
        return None
    left = sides[0]
    if not isinstance(left, t.Symbol) or not left.arguments or not all(map(q.is_plain, left.arguments)):
        return None
    names = {each.name for each in undecorated(left)}
    for earlier in filter(known.holds, known.functions[: -_LATEST - 1 : -1]):
        head, body = earlier.applied
        if head.name in names and head.shape == left.shape and not head.indices:
            lost = q.subjects(t.Add(head.arguments)) - query.fact.free if head.arguments else frozenset()
            is_other = known.definition(left.key) not in (None, earlier)
            values = [each.definition for each in known.definitions_of([body])]
            values += filter(None, (q.solved_for(q.unquantified(s.fact)) for s in known.equations(lost)))
            if not is_other and any(v.head.key in lost and _letters(v.body) & _letters(left) for v in values):
                fact = t.Relation("=", left, body)
                meaning = Hypothesis(fact, Notation(), earlier.hypothesis.about, identity=True)
                return replace(earlier, hypothesis=meaning, source=earlier)
    return None


def _letters(term: t.Term) -> set[str]:
    """The argument a may stand for all the a_i."""
    return {letter_of(key.name) for key in q.subjects(term)}
