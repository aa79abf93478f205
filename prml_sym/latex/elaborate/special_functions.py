"""Functions that go by a letter: the normal Φ and φ, digamma, beta, and the multivariate gamma function.

Other things go by Φ, φ and B too, so the words must speak of the function, or at least of its subject.
"""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate.calls import SEPARATORS, bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, has, letters, scripted, spelled, split
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import MultivariateGamma
from prml_sym.terms.nodes import ONE, ZERO, Term


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    bracket, item = bracket_at(row, at + 1, ("(", "[")), scripted(row[at])
    if bracket is None or not isinstance(item.base, Letter):
        return None
    name, rows = item.base.latex, split(bracket.items)
    if name in state.lexicon.declared_names or row[at] is state.head or not all(rows):
        return None
    if has(bracket.items, ("|", ";", r"\cdot") if len(bracket.items) == 1 else "|;"):
        return None
    if name == r"\Gamma" and item.below and not item.primes and not has(bracket.items, SEPARATORS):
        found = _multivariate_gamma(state, item, rows[0])
    elif item.below or any(map(names.is_bold, letters(bracket.items))):
        return None
    elif len(rows) == 1:
        found = _of_one_number(state, item, rows[0])
    else:
        found = _beta(state, item, rows)
    if found is None:
        return None
    return state.with_scripts(state.with_scripts(*found), row[at + 1]), at + 2


def _multivariate_gamma(state: State, item: Scripted, operand: Row) -> tuple[Term, Scripted] | None:
    size = spelled(item.below)
    if not (size.isdecimal() or size in ("p", "d", "D", "m", "n", "k")):
        return None
    if state.lenient and "multivariate_gamma" not in state.said.declarations.mentions:
        return None
    state.count(count := state.term(item.below))
    return MultivariateGamma(count, state.term(operand)), replace(item, below=())


def _of_one_number(state: State, item: Scripted, operand: Row) -> tuple[Term, Scripted] | None:
    """With the scripts that are left to apply."""
    said, name = state.said.declarations.mentions, item.base.latex
    if name in (r"\psi", r"\Psi") and "digamma" in said and not item.primes and not item.above:
        return (t.call("digamma", x), item) if (x := state.term(operand)).scalar else None
    is_density = name in (r"\phi", r"\varphi") and "normal_pdf" in said
    if not (is_density or (name == r"\Phi" and "normal_cdf" in said)):
        return None
    x = state.term(operand)
    if not x.scalar or (item.primes and item.above):
        return None
    if spelled(item.above) == "-1":
        return None if is_density else (t.call("norminv", x), replace(item, above=()))
    u = t.Symbol("the argument") if item.primes else x
    value = t.Density("Normal", u, (ZERO, ONE)) if is_density else t.call("normcdf", u)
    for _ in range(item.primes):
        value = t.Derivative(value, u)
    if isinstance(u, t.Symbol) and item.primes:
        value = t.At(value, (t.Definition(u, x),))
    return value, replace(item, primes=0)


def _beta(state: State, item: Scripted, rows: list[Row]) -> tuple[Term, Scripted] | None:
    said = state.said.declarations.mentions
    if len(rows) != 2 or item.primes or "beta_function" not in said or item.base.latex != "B":
        return None
    a, b = map(state.term, rows)
    return (t.call("beta", a, b), item) if a.scalar and b.scalar else None
