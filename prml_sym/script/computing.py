"""The value of a move, for a line that prints no result. It is only a proposal, judged like any other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from prml_sym.claims import Claim, Context
from prml_sym.interop.symbols import unmarked
from prml_sym.kernel.judge import judge, simplified
from prml_sym.script.algebra import length, replaced, with_distinct_indices
from prml_sym.script.differentiating import Differentiator
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import Term
from prml_sym.terms.queries import reached, unquantified
from prml_sym.terms.substitution import definitions_used, expand

MOVES = (t.Derivative, t.Integral, t.Limit, t.Average, t.At)
SYMPY_GIVES_UP = (TypeError, ValueError, NotImplementedError)


def moves_in(tree: Node) -> int:
    return sum(isinstance(part, MOVES) for part in distinct_parts(tree))


def best_of(candidates: Iterable[Term]) -> Term:
    return min(candidates, key=lambda term: (moves_in(term), length(term)))


def is_plausible(fact: t.Fact, context: Context) -> bool:
    return judge(Claim(fact, replace(context, lemmas=())), "probe").outcome != "refuted"


def computed(term: Term, context: Context) -> Term:
    """The shortest value that is found, with as few moves left undone as may be."""
    found = [normal_form(term, context), by_hand(term, context, {}), simplified(term, context)]
    written_out = expand(term, context.definitions)
    if all(moves_in(each) or _has_closed_form(each) for each in found):
        found += _by_sympy(written_out)
    new = (each for each in dict.fromkeys(found) if each != term)
    sound = [each for each in new if is_plausible(t.Relation("=", term, each), context)]
    if sound and (not moves_in(term) or best_of(sound) != written_out):
        value: Term = with_distinct_indices(best_of(sound), term.free)
        return value
    raise ValueError(f"no other form of {term} was found: give the result that you expect")


def _has_closed_form(term: Term) -> bool:
    """It may have one: it sums over no arbitrary family."""
    parts = distinct_parts(term)
    arbitrary = any(isinstance(part, t.Symbol) and (part.indices or not part.scalar) for part in parts)
    return not arbitrary and any(isinstance(part, t.Sum | t.Product) for part in parts)


def _by_sympy(term: Term) -> Iterator[Term]:
    with suppress(*SYMPY_GIVES_UP):
        yield unmarked(t.as_term(term.to_sympy().doit()))[0]


def by_hand(term: Any, context: Context, known: Mapping[Term, Term]) -> Any:
    """Each move made where it stands, and the rest left as it is written."""
    if not moves_in(term):
        return term
    if term in known:
        return known[term]
    if isinstance(term, t.Derivative):
        return Differentiator(term.variable, context, normal_form, known).of(
            by_hand(term.body, context, known)
        )
    if isinstance(term, MOVES):
        return normal_form(term, context)
    if isinstance(term, t.Sum | t.Product):
        context = context.extended(t.Member(term.variable, term.domain))
    return term.map(lambda child: by_hand(child, context, known))


def normal_form(term: Term, context: Context) -> Term:
    """The prover's, with the defined names kept where the term's moves allow."""
    used = definitions_used([term], context.definitions)
    parts = [part for tree in (term, *(each.body for each in used)) for part in distinct_parts(tree)]
    uses = [
        part for part in parts if isinstance(part, t.Symbol) and any(part.key == d.head.key for d in used)
    ]
    opened = {use.key for use in uses if _is_moved(use, parts, context)}
    kept = tuple(each for each in context.definitions if each.head.key in opened or each not in used)
    value = simplified(term, Context(kept, context.assumptions))
    names = {simplified(use, Context(kept, context.assumptions)): use for use in uses if use.key in opened}
    folded: Term = replaced(value, {body: use for body, use in names.items() if length(body) > length(use)})
    result: Term = replaced(value if folded == term else folded, _turned_in_vain(value, context))
    return result


def _turned_in_vain(term: Term, context: Context) -> dict[Term, Term]:
    """The transposes of symmetric matrices and of their inverses, which the normal form is apt to leave."""
    facts = [unquantified(fact) for fact in context.assumptions]
    symmetric = [fact.matrix for fact in facts if isinstance(fact, t.Definite)]
    symmetric += [
        f.right for f in facts if isinstance(f, t.Relation) and f.sign == "=" and f.left == f.right.T
    ]
    keys = {matrix.key for matrix in symmetric if isinstance(matrix, t.Symbol)}
    turned = (part for part in distinct_parts(term) if isinstance(part, t.Transpose))
    bases = {part: part.matrix.base if isinstance(part.matrix, t.Power) else part.matrix for part in turned}
    return {
        part: part.matrix for part, base in bases.items() if isinstance(base, t.Symbol) and base.key in keys
    }


def _is_moved(use: t.Symbol, parts: list[Node], context: Context) -> bool:
    """Some move acts on what the name stands for. With no move at all, the names are what is to be opened."""
    varied: set[Key] = set()
    for part in parts:
        if isinstance(part, t.Derivative):
            varied.add(part.symbol.key)
        elif isinstance(part, t.Integral | t.Limit):
            varied.add(part.variable.key)
        elif isinstance(part, t.At):
            varied.update(binding.head.key for binding in part.bindings)
        elif isinstance(part, t.Average):
            return True
        elif isinstance(part, t.Symbol) and part.arguments:  # Its parameters take the arguments' values.
            varied.update(
                p.key
                for d in context.definitions
                if d.head.key == part.key
                for p in d.head.arguments
                if isinstance(p, t.Symbol) and p not in part.arguments
            )
    return not any(isinstance(part, MOVES) for part in parts) or bool(
        varied & reached([use], context.definitions)
    )
