"""Means, divergences and entropies under a given density: sums and integrals, printed by their names."""

from __future__ import annotations

from collections.abc import Callable

from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import support
from prml_sym.terms.node import Node, node
from prml_sym.terms.nodes import Term


def total(density: Term, operand: Term, *over: tuple[t.Symbol, t.Domain]) -> Term:
    """Of `density * operand` over these variables or, with none, over the support of a named density."""
    if not over:
        if not (isinstance(density, t.Density) and isinstance(density.value, t.Symbol)):
            raise TypeError("name the variables of a density that is not a named one of a symbol")
        if density.family in ("Mult", "Cat"):
            raise TypeError("a mean under a density of a vector of counts needs Exercise.random")
        over = ((density.value, support(density)),)
    term: Term = t.Mul(density, operand)
    for variable, domain in reversed(over):
        is_discrete = isinstance(domain, t.Range | t.Finite | t.Subset | t.Without)
        term = (t.Sum if is_discrete else t.Integral)(term, variable, domain)
    return term


@node
class MeanUnder(t.Abbreviation):
    """`whole` is what `total` makes. That the density adds up to 1 is for the context to say."""

    whole: Term

    def _shape(self) -> t.Shape:
        return self.whole.shape

    def unfold(self) -> Term:
        return self.whole

    def to_latex(self, show: Callable[[Node], str]) -> str:
        body = self.whole
        while isinstance(body, t.Sum | t.Integral):
            body = body.body
        match body:
            case t.Mul(density, t.Call("log", (t.Div(top, other),))) if top == density:
                return rf"\mathrm{{KL}}\left({show(density)} \,\|\, {show(other)}\right)"
            case t.Mul(density, t.Neg(t.Call("log", (other,)))):
                return rf"\mathrm{{H}}\left[{', '.join(map(show, dict.fromkeys((density, other))))}\right]"
            case t.Mul(density, operand):
                return rf"\mathbb{{E}}_{{{show(density)}}}\left[{show(operand)}\right]"
        return rf"\left[{show(self.whole)}\right]"
