"""The directives that settle a conditional step. One is offered only if it has been seen to do so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.check.explain.query import Query
from prml_sym.claims import Premise
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import substitute

_SPARE = {"i": "ijklmn", "z": "xzuvwy"}
"""For the indices and the arguments that stand for any."""


def stated(query: Query, premise: Premise) -> Premise:
    """As its author might write it: free indices range over all their values, and are plain letters."""
    body = q.unquantified(premise)
    plain = t.Relation("=", body.head, body.body) if isinstance(body, t.Definition) else body
    assert isinstance(plain, t.Fact)
    bound = {each.variable for each in q.quantifiers(premise)}
    bound |= set(premise.parameters) if isinstance(premise, t.Definition) else set()
    taken = {key.name for key in plain.free}
    for symbol in sorted((each for each in bound if each.name[1:2] == "_"), key=lambda each: each.name):
        spare = (letter for letter in _SPARE.get(symbol.name[0], "") if letter not in taken)
        if (letter := next(spare, None)) and symbol.scalar and symbol.name not in query.around.typed:
            taken.add(letter)
            plain = substitute(plain, {symbol: replace(symbol, name=letter)})
    return plain


def settling(query: Query, guessed: Sequence[Hypothesis]) -> tuple[str, ...]:
    """The step is a theorem under these guesses. Empty unless each can be stated by a directive."""
    directives = [
        hypothesis.origin.directive or _directive(query, hypothesis.fact)
        for hypothesis in guessed
        if isinstance(hypothesis.origin, Guess)
    ]
    return tuple(dict.fromkeys(directives)) if all(directives) else ()


def _directive(query: Query, premise: Premise | None) -> str:
    """Empty unless it is read back as the premise."""
    if premise is None or isinstance(premise, t.Random):
        return ""
    fact = stated(query, premise)
    text = to_latex(fact)
    links = [link for chain in lay_out(retyped(text, query.site.link.sign.token)) for link in chain.links]
    reading = query.reader.first(links[0]) if len(links) == 1 else None
    if reading is None or reading.statement is None or to_latex(reading.statement) != text:
        return ""
    is_same = reading.statement.free >= fact.free - q.counters(fact)
    return f"{'define' if isinstance(premise, t.Definition) else 'assume'} {text}" * is_same
