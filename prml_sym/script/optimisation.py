"""The script's functions for extreme values, norms, eigenvalues and the shapes of functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from prml_sym.latex.printing import shape_latex, to_latex
from prml_sym.script.symbols import Family, declared_domain
from prml_sym.terms import nodes as t
from prml_sym.terms import optimisation as o
from prml_sym.terms.nodes import ONE, Fact, Operand, Symbol, Term, as_term

Over = Symbol | tuple[Symbol, t.Domain] | tuple[Symbol, Operand, Operand]


def _variable(symbol: object) -> Symbol:
    if not isinstance(symbol, Symbol) or symbol.indices or symbol.arguments:
        raise TypeError("the variable of a function or of an optimum is a plain declared symbol")
    return symbol


def _scalar(body: Operand) -> Term:
    term = as_term(body)
    if not term.scalar:
        raise TypeError(f"a scalar is needed here, and {to_latex(term)} is {shape_latex(term.shape)}")
    return term


def _extremum(kind: type[o.Extremum]) -> Callable[[Operand, Over], Term]:
    def extremum(body: Operand, over: Over) -> Term:
        """Over a variable's declared domain, over `(x, lower, upper)`, or over `(x, domain)`."""
        symbol, *limits = over if isinstance(over, tuple) else (over,)
        variable = _variable(symbol)
        domain = declared_domain(variable) or (t.REALS if variable.scalar else t.Space())
        if len(limits) == 2:
            lower, upper = map(as_term, limits)
            closed = (lower != -t.INFINITY, upper != t.INFINITY)
            domain = (
                t.Range(lower, upper) if isinstance(domain, t.Range) else t.Interval(lower, upper, *closed)
            )
        elif limits and isinstance(limits[0], t.Domain):
            domain = limits[0]
        elif limits:
            raise TypeError(f"{to_latex(variable)} needs a domain, or a lower and an upper limit")
        return kind(_scalar(body), variable, domain)

    return extremum


maximum, minimum, argmax, argmin = map(_extremum, o.EXTREMA)


def ball(radius: Operand = 1) -> t.Domain:
    return o.Ball(as_term(radius))


def sphere(radius: Operand = 1) -> t.Domain:
    return o.Ball(as_term(radius), surface=True)


def norm(operand: Operand, order: Operand | Literal["fro"] = "fro") -> Term:
    """With no order, Euclidean or Frobenius. Of a matrix, the orders 1, 2 and `oo` are the induced norms."""
    term = as_term(operand)
    if isinstance(order, str):
        if order != "fro":
            raise ValueError(f"the order of a norm is a number, oo or 'fro', and not {order!r}")
        return t.Norm(term)
    power, is_vector = as_term(order), ONE in term.shape
    if power == as_term(2):
        return t.Norm(term) if is_vector else o.spectral_norm(term)
    if (isinstance(power, t.Number) and power.value < 1) or not (is_vector or power in (ONE, t.INFINITY)):
        raise ValueError(f"there is no norm of order {to_latex(power)} for {to_latex(term)}")
    return o.PNorm(term, power) if is_vector else o.induced_norm(term, power)


def eigenvalue(matrix: Term, place: Operand = 1) -> Term:
    """The largest is number 1, and the smallest has the matrix's size for its number."""
    return o.Eigenvalue(as_term(matrix), as_term(place))


def singular_value(matrix: Term, place: Operand = 1) -> Term:
    return o.SingularValue(as_term(matrix), as_term(place))


def eigenbasis(matrix: Term, values: Family, vectors: Family) -> tuple[Fact, Fact]:
    """The eigenvector equation and orthonormality, for `Exercise.assume`."""
    i, j, size = Symbol("i"), Symbol("j"), matrix.shape[0]
    if matrix.shape != (size, size) or vectors[i].shape != (size, ONE) or not values[i].scalar:
        raise TypeError("an eigenbasis takes a square matrix, a family of scalars and one of its columns")
    span = t.Range(ONE, size)
    equation = t.Relation("=", matrix * vectors[i], values[i] * vectors[i])
    orthonormal = t.Relation("=", vectors[i].T * vectors[j], t.Delta(i, j))
    return t.ForAll(equation, i, span), t.ForAll(t.ForAll(orthonormal, j, span), i, span)


def convex(body: Operand, variable: Symbol, modulus: Operand = 0) -> o.Regularity:
    """Over the variable's whole space. A positive modulus makes it strongly convex."""
    return o.Convex(_scalar(body), _variable(variable), _scalar(modulus))


def concave(body: Operand, variable: Symbol, modulus: Operand = 0) -> o.Regularity:
    return o.Concave(_scalar(body), _variable(variable), _scalar(modulus))


def smooth(body: Operand, variable: Symbol, constant: Operand) -> o.Regularity:
    """Its gradient is Lipschitz with this constant."""
    return o.Smooth(_scalar(body), _variable(variable), _scalar(constant))


def lipschitz(body: Operand, variable: Symbol, constant: Operand) -> o.Regularity:
    return o.Lipschitz(_scalar(body), _variable(variable), _scalar(constant))


def minimiser(body: Operand, variable: Symbol, point: Term) -> Fact:
    """No value of the variable gives less than `point` does."""
    return o.is_best_at(_scalar(body), _variable(variable), point, largest=False)


def maximiser(body: Operand, variable: Symbol, point: Term) -> Fact:
    return o.is_best_at(_scalar(body), _variable(variable), point, largest=True)


def gradient(body: Operand, variable: Symbol, point: Operand) -> Term:
    """At a point, such as an iterate."""
    return t.At(t.Derivative(_scalar(body), _variable(variable)), (t.Definition(variable, as_term(point)),))
