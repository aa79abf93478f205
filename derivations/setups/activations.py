"""Activation functions."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Integral, Normal, Sum, exp, oo
from prml_sym.terms.substitution import substitute


def logistic(ex: Exercise, argument: Any) -> Any:
    """Defines sigma, written with the declared scalar `argument`."""
    return ex.define(
        r"\sigma", 1 / (1 + exp(-argument)), of=[argument], tag="4.59", why="The logistic sigmoid is"
    )


def probit(ex: Exercise, argument: Any) -> Any:
    """Declares theta and defines Phi, written with the declared scalar `argument`."""
    theta = ex.scalars(r"\theta")
    return ex.define(
        r"\Phi",
        Integral(Normal(theta, 0, 1), (theta, -oo, argument)),
        of=[argument],
        tag="4.114",
        why="The probit function is the distribution function of a standard Gaussian.",
    )


def softmax(activation: Any, index: Any, dummy: Any) -> Any:
    """The share of `activation`, which mentions `index`, in a total that runs over `dummy`."""
    return exp(activation) / Sum(exp(substitute(activation, {index: dummy})), dummy)
