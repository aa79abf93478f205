"""The part of the script API for means, variances, divergences and entropies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from prml_sym.latex.printing import to_latex
from prml_sym.script.symbols import declared_domain
from prml_sym.terms import functionals
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.nodes import Operand, Symbol, Term, as_term

__all__ = ["KL", "E", "corr", "cov", "cross_entropy", "entropy", "var"]

Variables = Symbol | Sequence[Symbol]
Known = Variables | Mapping[Symbol, Operand]


def E(term: Operand, *, given: Known = (), under: Term | None = None, over: Variables = ()) -> Term:
    """Over all that `Exercise.random` names, `given` some of it. Or else `under` a density.

    A named density shows its variable. For any other, `over` names them, each on its declared domain.
    """
    known = _given(given)
    if under is None:
        if _listed(over):
            raise TypeError("over names the variables of a density: give that as under=...")
        return t.Expectation(as_term(term), known)
    if known:
        raise TypeError("a mean under a density is given nothing: make the density the conditional one")
    if not (density := as_term(under)).scalar:
        raise TypeError(f"{to_latex(density)} is not a scalar, so it is no density")
    domains = [(one, declared_domain(one) or (t.REALS if one.scalar else t.Space())) for one in _listed(over)]
    for variable, _ in domains:
        if variable.indices or variable.arguments or variable.key not in density.free:
            raise TypeError(f"{to_latex(variable)} is not a plain variable of {to_latex(density)}")
    return functionals.MeanUnder(functionals.total(density, as_term(term), *domains))


def cov(
    left: Term,
    right: Term | None = None,
    *,
    given: Known = (),
    under: Term | None = None,
    over: Variables = (),
) -> Term:
    first, last = as_term(left), as_term(left if right is None else right)
    if under is None and not _listed(over):
        return t.Covariance(first, last, _given(given))
    last = last if last.scalar else last.T
    both, *each = (E(one, given=given, under=under, over=over) for one in (first * last, first, last))
    return both - each[0] * each[1]


def var(term: Term, *, given: Known = (), under: Term | None = None, over: Variables = ()) -> Term:
    return cov(term, given=given, under=under, over=over)


def corr(left: Term, right: Term, *, given: Known = ()) -> Term:
    return cov(left, right, given=given) / (var(left, given=given) ** HALF * var(right, given=given) ** HALF)


def KL(first: Term, second: Term, *, over: Variables = ()) -> Term:
    """The mean of ln(first / second) under `first`."""
    return E(t.Call("log", (as_term(first) / _alike(first, second),)), under=first, over=over)


def cross_entropy(first: Term, second: Term, *, over: Variables = ()) -> Term:
    return E(-t.Call("log", (_alike(first, second),)), under=first, over=over)


def entropy(density: Term, *, over: Variables = ()) -> Term:
    return cross_entropy(density, density, over=over)


def _alike(first: Term, second: Term) -> Term:
    if isinstance(first, t.Density) and isinstance(second, t.Density) and first.value != second.value:
        raise TypeError(f"{to_latex(first)} and {to_latex(second)} are densities of different variables")
    return as_term(second)


def _listed(variables: Variables) -> list[Symbol]:
    terms = [as_term(one) for one in (variables if isinstance(variables, list | tuple) else [variables])]
    symbols = [one for one in terms if isinstance(one, Symbol)]
    if len(symbols) < len(terms):
        raise TypeError(f"{', '.join(map(to_latex, terms))}: only symbols can be given or averaged over")
    return symbols


def _given(known: Known) -> t.Given:
    if not isinstance(known, Mapping):
        return tuple((variable, variable) for variable in _listed(known))
    return tuple(zip(_listed(list(known)), map(as_term, known.values()), strict=True))
