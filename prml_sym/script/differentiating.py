"""Derivatives by the rules that one uses by hand, which keep the form and the names of what they are given.

The prover's normal form multiplies everything out, so it is asked only where no rule applies. Nothing here is
trusted: whoever shows a result has it judged.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from prml_sym.claims import Context
from prml_sym.script.algebra import length, minus, plus, replaced, times, transposed, zero
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.queries import is_plain, is_zero, reached
from prml_sym.terms.substitution import expand, fresh, instantiate, rename_bound, substitute

Simplify = Callable[[Term, Context], Term]


def _place(member: Node) -> tuple[Term, ...]:
    if isinstance(member, t.Entry):
        return (*_place(member.matrix), member.row, member.column)
    return member.indices if isinstance(member, t.Symbol) else ()


class Differentiator:
    """`known` gives the values of derivatives that were found earlier."""

    def __init__(
        self, variable: Term, context: Context, simplify: Simplify, known: Mapping[Term, Term]
    ) -> None:
        self.variable, self.context, self.simplify, self.known = variable, context, simplify, known
        self.symbol = t.Derivative(variable, variable).symbol
        self.definitions = {each.head.key: each for each in context.definitions}

    def varies(self, term: Term) -> bool:
        return self.symbol.key in reached([term], self.context.definitions)

    def of(self, term: Term) -> Term:
        whole = t.Derivative(term, self.variable)
        if not self.varies(term):
            return zero(whole.shape)
        if whole in self.known:
            return self.known[whole]
        by_rule = self._by_rule(term, whole.shape)
        return self.simplify(whole, self.context) if by_rule is None else by_rule

    def _by_rule(self, term: Term, shape: t.Shape) -> Term | None:
        by_scalar = self.variable.scalar
        match term:
            case t.Add(terms):
                return plus(map(self.of, terms), shape)
            case t.Neg(operand):
                return minus(self.of(operand))
            case t.Mul(left, right) if left.scalar and not self.varies(left):
                return times(left, self.of(right))
            case t.Mul(left, right) if by_scalar or (left.scalar and right.scalar):
                return plus((times(self.of(left), right), times(left, self.of(right))), shape)
            case t.Div(top, bottom) if not self.varies(bottom):
                return times(1 / bottom, self.of(top))
            case t.Div(top, bottom) if by_scalar or term.scalar:
                return plus(
                    (times(1 / bottom, self.of(top)), times(-top / bottom**2, self.of(bottom))), shape
                )
            case t.Sum():
                return self._of_sum(rename_bound(term, self.variable.free))
            case t.Symbol() if term.key in self.definitions and term.key != self.symbol.key:
                body = instantiate(self.definitions[term.key], term)
                by_rule: Term = replaced(self.of(body), {body: term})
                return by_rule
            case t.Power(t.Norm(inner), exponent) if exponent == t.as_term(2) and inner.shape[1] == ONE:
                return self._of_square(inner)
            case t.Power(base, exponent) if base.scalar and not self.varies(exponent):
                less = t.Number(exponent.value - 1) if isinstance(exponent, t.Number) else exponent - 1
                return times(exponent, base if less == ONE else base**less, self.of(base))
            case t.Call("log", (t.Det(matrix),)) if by_scalar and is_plain(self.variable):
                return t.Trace(times(matrix**-1, self.of(matrix)))
            case t.Call("log", (t.Density("Normal", x, (mean, spread)),)) if x.scalar:
                by_mean = times((x - mean) / spread, plus((self.of(mean), minus(self.of(x))), shape))
                by_spread = times(((x - mean) ** 2 / spread - 1) / (2 * spread), self.of(spread))
                return plus((by_mean, by_spread), shape)
            case t.Call(function, (inner,)) if not isinstance(inner, t.Det | t.Density):
                letter = fresh(t.Symbol("z"), inner.free)
                slope = self.simplify(t.Derivative(t.Call(function, (letter,)), letter), Context())
                return times(substitute(slope, {letter: inner}), self.of(inner))
        return None

    def _of_sum(self, total: t.Sum) -> Term | None:
        """Of a sum over the members of the variable's family, one term is left."""
        parts = distinct_parts(
            expand(total.body, [d for d in self.context.definitions if d.head.key != self.symbol.key])
        )
        places = {
            _place(part) for part in parts if type(part) is type(self.variable) and self._is_member(part)
        }
        if len(places) == 1 and total.variable in (place := places.pop()):
            own = _place(self.variable)[place.index(total.variable)]
            is_in_range = t.Member(own, total.domain) in self.context.assumptions
            return self.of(substitute(total.body, {total.variable: own})) if is_in_range else None
        context = self.context.extended(t.Member(total.variable, total.domain))
        body = Differentiator(self.variable, context, self.simplify, self.known).of(total.body)
        if is_zero(body):
            return body
        negated = minus(body)
        is_negative = length(negated) < length(body)
        result = t.Sum(negated if is_negative else body, total.variable, total.domain)
        return -result if is_negative else result

    def _is_member(self, part: Node) -> bool:
        symbol = part.matrix if isinstance(part, t.Entry) else part
        return isinstance(symbol, t.Symbol) and symbol.key == self.symbol.key

    def _of_square(self, column: Term) -> Term | None:
        if self.variable.scalar:
            return times(2, column.T, self.of(column))
        return times(2, transposed(self.of(column)), column) if self.variable.shape[1] == ONE else None
