"""What the text may be optimising: its latest functions, each in the form easiest to differentiate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from prml_sym.check.explain.lent import is_unclaimed
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Stated
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.latex.syntax.layout import source_text
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.optimisation import Extremum

_LATEST_DEFINITIONS, _LATEST_DISPLAYS = 5, 3
_MAY_BE_CONSTRAINED = (Doubt("gap", "words may constrain the problem"),)


class Objective(NamedTuple):
    source: Statement
    body: t.Term
    """It rises and falls with the function. It may be the logarithm, or lack a constant."""
    arguments: tuple[t.Term, ...] = ()
    problem: Extremum | None = None
    """The min or max under which it is displayed, so no words need say that its optimum is sought."""


def objectives(query: Query) -> Iterator[Objective]:
    """The last first. A definition that is part of another is none."""
    latest = list(filter(query.known.holds, query.known.functions[-_LATEST_DEFINITIONS:]))
    parts = query.known.reach(statement.fact for statement in latest)
    heads = ((each, each.definition.head) for each in reversed(latest))
    own = [each for each, head in heads if head.scalar and not head.indices and head.key not in parts]
    last = own[0].site.number if own and own[0].site else -1
    for number, unnamed in _unnamed(query):
        yield from [unnamed] * (number > last or own[0].definition.head.key in unnamed.body.free)
    yield from (_named(query, statement) for statement in own or _lent(query))


def _lent(query: Query) -> list[Statement]:
    """The function of an earlier section that the words before the step name, if they name just one."""
    before = reversed(query.around.scope.outline.formulas[: query.site.number])
    names = {
        source_text(formula.tokens).partition("(")[0].removesuffix(r"\left").strip()
        for formula in takewhile(lambda formula: formula.inline, before)
    }
    named = (each for key, each in query.around.earlier.items() if key.name in names)
    heads = ((each, each.definition.head) for each in named)
    found = [each for each, head in heads if head.scalar and is_unclaimed(query, head.key)]
    return found if len(found) == 1 else []


def _named(query: Query, statement: Statement) -> Objective:
    """As typed, since the definition of f(s^2) is one in the letter s."""
    head, body = statement.applied
    is_likelihood = statement.site is not None and "likelihood" in statement.site.cues.signals
    flattened = partial(
        _flattened, is_positive=is_likelihood or bool(query.reader.notation.probability(head))
    )
    for left in (t.call("log", head), head):
        for result in query.known.results.get(left, [])[-1:]:
            is_identity = result.is_trusted and result.hypothesis.identity and not result.suppositions
            ends = q.sides(result.fact) if is_identity and q.is_equation(result.fact) else None
            if ends and query.known.holds(result) and query.known.reach([body]) >= ends[1].free:
                return Objective(result, flattened(ends[1]) if left == head else ends[1], head.arguments)
    return Objective(statement, flattened(body), head.arguments)


def _flattened(body: t.Term, is_positive: bool = False) -> t.Term:
    """A likelihood is maximised through its logarithm."""
    if isinstance(body, t.Call) and body.function == "exp":
        return body.operands[0]
    is_product = isinstance(body, t.Product) or (is_positive and isinstance(body, t.Mul))
    return t.call("log", body) if is_product else body


def _unnamed(query: Query) -> Iterator[tuple[int, Objective]]:
    """The nearest display that is an expression alone, with its number."""
    outline = query.around.scope.outline
    displays = [number for number in range(query.site.number) if not outline.formulas[number].inline]
    for number in reversed(displays[-_LATEST_DISPLAYS:]):
        formula = outline.formulas[number]
        body = None if outline.sites[number] or formula.fault else query.reader.term(formula.tokens)
        problem = body if isinstance(body, Extremum) and body.domain in (t.REALS, t.Space()) else None
        body = problem.body if problem else body
        if body is not None and body.scalar and not q.is_symbol(body) and not q.contains(body, t.Derivative):
            about = query.known.symbols.ids(body.free - q.counters(body))
            if not any(each.generation for each in about):
                source = Statement(Hypothesis(t.Relation("=", body, body), Stated(formula.place), about))
                source = replace(source, gaps=_MAY_BE_CONSTRAINED) if problem else source
                yield (
                    number,
                    Objective(source, _flattened(body), (problem.variable,) if problem else (), problem),
                )
            return
