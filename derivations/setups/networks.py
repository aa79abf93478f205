"""Neural networks: their layers and errors, and Gaussian mixtures as a prior on weights or as an output."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Normal, Sum, delta, diff, eye, gradient, log, rows, subs


def activation(ex: Exercise, order: int = 1) -> tuple[Any, ...]:
    """Any activation function h, and its derivatives up to `order`."""
    a = ex.scalars("a")
    functions = [ex.scalars("h", of=[a])]
    for primes in range(1, order + 1):
        why = "Primes mark derivatives of the activation function." if primes == 1 else ""
        functions.append(ex.define("h" + "'" * primes, diff(functions[0](a), *[a] * primes), of=[a], why=why))
    return tuple(functions)


def squared_error(ex: Exercise) -> tuple[Any, ...]:
    """n, k, the weights, the outputs y_nk(w), the targets, their squared error and the outputs' gradients."""
    N, K, W = ex.sizes("N K W")
    n, k = ex.indices("n", N), ex.indices("k", K)
    w = ex.vectors("w", W)
    y, t = ex.scalars("y_{nk}", of=[w]), ex.scalars("t_{nk}")
    error = ex.define("E", Sum((y[n, k](w) - t[n, k]) ** 2, n, k) / 2, why="The error is")
    b = ex.define("b_{nk}", diff(y[n, k](w), w), why="Name the gradient of output $k$ for pattern $n$.")
    return n, k, w, y, t, error, b


class TwoLayers:
    """A network whose error is any function F of its outputs' activations. Each layer has two indices."""

    def __init__(self, ex: Exercise, *, skip: bool) -> None:
        self.ex = ex
        D, M, K = ex.sizes("D M K")
        self.inputs, self.hidden = ex.indices("i i'", D), ex.indices("j j'", M)
        self.outputs = ex.indices("k k'", K)
        (i, _), (j, _), (k, _) = self.inputs, self.hidden, self.outputs
        self.x, self.w1, self.w2, self.s = ex.scalars("x_i w_{ji}^{(1)} w_{kj}^{(2)} s_{ki}")
        u = ex.vectors("u", K)
        F = ex.scalars("F", of=[u])
        h, self.slope, self.bend = activation(ex, order=2)
        self.a = ex.define("a_j", Sum(self.w1[j, i] * self.x[i], i), why="The network computes")
        self.z = ex.define("z_j", h(self.a[j]))
        layered = Sum(self.w2[k, j] * self.z[j], j)
        y = ex.define("y", rows(layered + Sum(self.s[k, i] * self.x[i], i) if skip else layered, k))
        self.error = ex.define("E_n", F(y), why="The error is a function of these last activations.")
        self.signal = ex.define(r"\delta", gradient(F(u), u, y), why="By them, it has the derivatives")
        self.curvature = ex.define("M", subs(diff(F(u), u, u), {u: y}), tag="5.92")

    def hessian(self, tags: tuple[str | None, ...] = (None, None, None)) -> None:
        """Its blocks within the second layer, within the first, and between the two."""
        ex, error, x, z, w1, w2 = self.ex, self.error, self.x, self.z, self.w1, self.w2
        (i, i2), (j, j2), (k, k2) = self.inputs, self.hidden, self.outputs
        signal, M, slope = self.signal, self.curvature, self.slope(self.a[j])
        back = Sum(w2[k, j] * signal[k], k)
        ex.step(diff(error, w2[k, j]), signal[k] * z[j], why="Backpropagation gives the first derivatives.")
        ex.step(diff(error, w1[j, i]), x[i] * slope * back)
        ex.step(diff(signal[k], w2[k2, j2]), M[k, k2] * z[j2], why="The signals depend on both layers.")
        ex.step(diff(signal[k], w1[j2, i2]), x[i2] * self.slope(self.a[j2]) * Sum(w2[k2, j2] * M[k, k2], k2))
        ex.step(
            diff(error, w2[k, j], w2[k2, j2]),
            z[j] * z[j2] * M[k, k2],
            tag=tags[0],
            why="With both weights in the second layer, only the signal varies.",
        )
        through = slope * self.slope(self.a[j2]) * Sum(w2[k, j] * w2[k2, j2] * M[k, k2], k, k2)
        ex.step(
            diff(error, w1[j, i], w1[j2, i2]),
            x[i] * x[i2] * (delta(j, j2) * self.bend(self.a[j]) * back + through),
            tag=tags[1],
            why="With both in the first, so does the slope of a hidden unit that they share.",
        )
        ex.step(
            diff(error, w1[j, i], w2[k, j2]),
            x[i] * slope * (delta(j, j2) * signal[k] + z[j2] * Sum(w2[k2, j] * M[k, k2], k2)),
            tag=tags[2],
            why="With one in each, the second weight may itself occur in the first derivative.",
        )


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
