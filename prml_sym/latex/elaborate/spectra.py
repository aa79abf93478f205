"""Norms with a subscript, and the extreme eigenvalues and singular values of a matrix."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.dots import series
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Numeral,
    Row,
    Scripted,
    core,
    has,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.optimisation import Eigenvalue, PNorm, SingularValue, induced_norm, spectral_norm

_LETTERS_L = (r"\ell", "l", "L")
_FROBENIUS = ("F", "Fro", "fro", "Frob", "HS")
_SPECTRAL = ("op", "sp", "spec", r"2\to2")
_KINDS = {r"\lambda": Eigenvalue, r"\sigma": SingularValue}


def _label(row: Row) -> str:
    """Whatever its font, and without the l of l_1."""
    if len(row) == 1 and isinstance(row[0], Scripted) and row[0].base.latex in _LETTERS_L:
        return _label(row[0].below or row[0].above)
    if len(row) == 2 and row[0].latex in _LETTERS_L and isinstance(row[1], Numeral):
        return row[1].digits
    return "".join(item.letter if isinstance(item, Letter) else word(item) or item.latex for item in row)


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The lambda_max(A), sigma_min(A) or listed diagonal matrix that starts at `at`, if one does."""
    if found := _listed_diagonal(state, row, at):
        return found
    item, bracket = scripted(row[at]), bracket_at(row, at + 1, ("(", "["))
    kind = _KINDS.get(item.base.latex)
    if kind is None or bracket is None or has(bracket.items, ","):
        return None
    if (end := _label(item.below)) not in ("max", "min"):
        return None
    matrix = state.term(bracket.items)
    algebra.lift(state, matrix, "matrix", freely=state.lenient)
    if ONE in matrix.shape and not state.again:
        return None
    if kind is Eigenvalue:
        algebra.square(state, matrix)
    elif end == "min" and state.sizes.find(matrix.shape[0]) != state.sizes.find(matrix.shape[1]):
        state.doubt("size", "the least singular value is taken to be 0 for a wide matrix")
    value = kind(matrix, ONE if end == "max" else matrix.shape[1])
    return state.with_scripts(state.with_scripts(value, replace(item, below=())), row[at + 1]), at + 2


def _listed_diagonal(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The matrix diag(l_1, ..., l_n) that starts at `at`, if one does."""
    bracket = bracket_at(row, at + 1, ("(", "[", r"\{")) if word(row[at]).lower() == "diag" else None
    parts = split(bracket.items) if bracket else []
    if len(parts) < 3 or spelled(parts[-2]) != r"\dots":
        return None
    found = series(state, [state.term(part) for part in parts[:-2]], state.term(parts[-1]), row[at].token)
    if (
        found.before
        or not found.body.scalar
        or not isinstance(found.counts, t.Range)
        or found.counts.lower != ONE
    ):
        return None
    state.count(found.counts.upper)
    return state.with_scripts(
        t.Diag(t.Stack(found.body, found.variable, found.counts.upper)), row[at + 1]
    ), at + 2


def norm(state: State, item: Scripted, bars: Group) -> Term:
    operand, kind = state.term(bars.items), _label(item.below)
    if state.lenient:
        of_matrices = kind in (*_FROBENIUS, *_SPECTRAL)
        algebra.lift(state, operand, "matrix" if of_matrices else None, freely=not state.usage.bold)
    found = (
        _of_vector(state, operand, kind, item.below)
        if ONE in operand.shape
        else _of_matrix(state, operand, kind)
    )
    if found is None:
        kind = spelled(item.below)
        state.gap(f"the norm with subscript {kind} is not known")
        found = t.Symbol(rf"\mathrm{{norm}}_{{{kind}}}", t.SCALAR, (), (operand,))
    return state.with_scripts(found, replace(item, below=()))


def _of_vector(state: State, operand: Term, kind: str, below: Row) -> Term | None:
    if kind in ("", "2", *_FROBENIUS, *_SPECTRAL):
        return t.Norm(operand)
    if isinstance(operand, t.Symbol) and any(name == operand.name for name, _ in state.evidence.calls):
        return None  # That of a function.
    if kind in ("1", r"\infty"):
        return PNorm(operand, ONE if kind == "1" else t.INFINITY)
    is_order = kind in ("p", "q") or (
        len(below) == 1 and isinstance(core(below[0]), Numeral) and kind[0] != "0"
    )
    if is_order and len(below) == 1 and isinstance(below[0], Letter | Numeral):
        return PNorm(operand, state.term(below))
    return None


def _of_matrix(state: State, matrix: Term, kind: str) -> Term | None:
    said = state.said.declarations.matrix_norm
    if kind in _FROBENIUS or (kind in ("", "2") and said == "frobenius"):
        return t.Norm(matrix)
    if kind in _SPECTRAL or (kind in ("", "2") and said == "spectral"):
        return spectral_norm(matrix)
    if kind in ("", "2"):
        # Beside the Frobenius norm, another spelling is meant as another norm. Alone, authors differ.
        is_other = not state.usage.norms.isdisjoint(_FROBENIUS)
        question = "the norm of a matrix" + " with subscript 2" * bool(kind)
        is_spectral = (is_other and bool(kind)) or (
            (state.lenient or bool(kind))
            and state.prefers(
                question, "the spectral norm", "the Frobenius norm", likely=bool(kind) or is_other
            )
        )
        return spectral_norm(matrix) if is_spectral else t.Norm(matrix)
    if kind in ("1", r"\infty"):
        state.doubt("other", f"the norm of a matrix with subscript {kind} may be taken entry by entry")
        return induced_norm(matrix, ONE if kind == "1" else t.INFINITY)
    return None
