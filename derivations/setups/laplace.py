"""The Laplace approximation."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Eq, Exercise, Integral, det, diff, exp, log, pi, sqrt, subs


def laplace_evidence(ex: Exercise, f: Any, variable: Any, mode: Any, hessian: Any) -> Any:
    """Defines Z, the approximate integral of `f`, and evaluates it. `hessian` is that of -ln f at `mode`."""
    shift = variable - mode
    quadratic = -shift.T @ hessian @ shift / 2
    slope = subs(diff(log(f(variable)), variable), {variable: mode})
    curvature = subs(diff(log(f(variable)), variable, variable), {variable: mode})
    with ex.suppose(
        Eq(slope, 0), Eq(hessian, -curvature), why=r"At its mode, $\ln f$ has this gradient and this Hessian."
    ):
        ex.step(
            log(f(mode)) + slope.T @ shift + shift.T @ curvature @ shift / 2,
            log(f(mode)) + quadratic,
            why="So its Taylor polynomial of second order is",
        )
    Z = ex.define(
        "Z",
        Integral(exp(log(f(mode)) + quadratic), variable),
        why=r"Laplace's approximation to the integral puts this polynomial in place of $\ln f$.",
    )
    ex.step(Z, f(mode) * Integral(exp(quadratic), variable), why="Take out the constant factor.")
    volume = (2 * pi) ** (variable.shape[0] / 2) / sqrt(det(hessian))
    ex.step(Z, f(mode) * volume, tag="4.135", why="The integral is Gaussian.")
    return Z
