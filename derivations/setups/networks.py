"""The two uses that neural networks make of Gaussian mixtures: as a prior on weights, and as an output."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Normal, Sum, eye, log


def weights_and_components(ex: Exercise) -> tuple[Any, ...]:
    """The index i of the weights, two indices j and k of the components, and the penalty's factor lambda."""
    W, M = ex.sizes("W M")
    return ex.indices("i", W), *ex.indices("j k", M), ex.scalars(r"\lambda", positive=True)


def soft_weight_sharing(ex: Exercise, i: Any, j: Any, k: Any, mixing: Any) -> tuple[Any, Any, Any, Any, Any]:
    """Weights w_i, with a prior of components `j` (or `k`). Returns w, mu, sigma, gamma and Omega."""
    w = ex.vectors("w", ex.ranges[i].upper)
    u, mu = ex.scalars(r"w \mu_j")
    sigma = ex.scalars(r"\sigma_j", positive=True)

    def part(value: Any, component: Any) -> Any:
        return mixing[component] * Normal(value, mu[component], sigma[component] ** 2)

    penalty = ex.define(
        r"\Omega",
        -Sum(log(Sum(part(w[i], j), j)), i),
        tag="5.138",
        why="The penalty is the negative logarithm of a mixture prior on each weight.",
    )
    gamma = ex.define(
        r"\gamma_j",
        part(u, j) / Sum(part(u, k), k),
        of=[u],
        tag="5.140",
        why="The responsibility of a component for a weight is",
    )
    return w, mu, sigma, gamma, penalty


def mixture_density_error(
    ex: Exercise, t: Any, mixing: Any, mu: Any, sigma: Any, k: Any, j: Any
) -> tuple[Any, Any, Any]:
    """For one target `t`: the densities of the components, their responsibilities, and the error."""
    density = ex.define(
        "N_k",
        Normal(t, mu[k], sigma[k] ** 2 * eye(t.shape[0])),
        why="Each component gives the target an isotropic Gaussian density.",
    )
    error = ex.define(
        "E_n", -log(Sum(mixing[k] * density[k], k)), tag="5.153", why="One pattern has the error"
    )
    gamma = ex.define(
        r"\gamma_k",
        mixing[k] * density[k] / Sum(mixing[j] * density[j], j),
        tag="5.154",
        why="The responsibilities are",
    )
    return density, gamma, error
