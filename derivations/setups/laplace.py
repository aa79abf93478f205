"""The Laplace approximation."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Integral, det, exp, log, pi, sqrt


def laplace_evidence(ex: Exercise, f: Any, variable: Any, mode: Any, hessian: Any) -> Any:
    """Defines Z, the approximate integral of `f`, and evaluates it. `hessian` is that of -ln f at `mode`."""
    quadratic = -(variable - mode).T @ hessian @ (variable - mode) / 2
    Z = ex.define(
        "Z",
        Integral(exp(log(f(mode)) + quadratic), variable),
        why=r"Laplace's method expands $\ln f$ to second order about its mode, where it has no linear term.",
    )
    ex.step(Z, f(mode) * Integral(exp(quadratic), variable), why="Take out the constant factor.")
    volume = (2 * pi) ** (variable.shape[0] / 2) / sqrt(det(hessian))
    ex.step(Z, f(mode) * volume, tag="4.135", why="The integral is Gaussian.")
    return Z
