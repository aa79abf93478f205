"""Linear-Gaussian models with a continuous latent variable."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Normal, Sum, definite, diff, eye, inv, log, proportional, stationary


def latent_likelihood(ex: Exercise) -> tuple[Any, ...]:
    """Defines the log likelihood of probabilistic PCA. Returns N, n, x, mu, C and that likelihood."""
    N, D, M = ex.sizes("N D M")
    n = ex.indices("n", N)
    x, mu = ex.vectors(r"x_n \mu", D)
    W = ex.matrices("W", D, M)
    sigma = ex.scalars(r"\sigma", positive=True)
    C = ex.define("C", W @ W.T + sigma**2 * eye(D), tag="12.36")
    return N, n, x, mu, C, ex.define("L", Sum(log(Normal(x[n], mu, C)), n), tag="12.43")


def only_maximum(ex: Exercise, likelihood: Any, C: Any, x: Any, mu: Any, n: Any, N: Any) -> None:
    """Shows that the sample mean is the one maximum of a Gaussian log likelihood with the covariance C."""
    ex.step(diff(likelihood, mu), inv(C) @ Sum(x[n] - mu, n), why="Differentiate by the mean.")
    ex.step(diff(likelihood, mu, mu), -N * inv(C), why="Differentiate again.")
    ex.show(definite(C), why="The covariance is a semidefinite matrix plus a definite one.")
    ex.show(
        definite(N * inv(C)),
        why="So the Hessian is negative definite everywhere, and a stationary point is the only maximum.",
    )
    ex.solve(stationary(likelihood, mu), mu, Sum(x[n], n) / N, tag="12.1")


def kalman_update(
    ex: Exercise, z: Any, x: Any, mean: Any, P: Any, C: Any, Sigma: Any, *, time: str, tags: tuple[str, ...]
) -> None:
    """Conditions z ~ N(mean, P) on x ~ N(Cz, Sigma). `tags` number the mean, covariance and gain."""
    mean_tag, covariance_tag, gain_tag = tags
    joint = Normal(x, C @ z, Sigma) * Normal(z, mean, P)
    V = ex.define(
        f"V_{time}",
        inv(inv(P) + C.T @ inv(Sigma) @ C),
        why="By (2.116) and (2.117), the new moments should be",
    )
    mu = ex.define(rf"\mu_{time}", V @ (C.T @ inv(Sigma) @ x + inv(P) @ mean))
    ex.show(
        proportional(joint, Normal(z, mu, V), z),
        why="Completing the square in the joint density confirms it.",
    )
    K = ex.define(f"K_{time}", P @ C.T @ inv(C @ P @ C.T + Sigma), tag=gain_tag, why="The Kalman gain is")
    shrunk = ex.step(
        V, (eye(z.shape[0]) - K @ C) @ P, tag=covariance_tag, why="Use Woodbury's identity (C.7)."
    )
    gain = ex.step(V @ C.T @ inv(Sigma), K, why="By (C.5), the gain is also the weight of the observation.")
    ex.step(mu, mean + K @ (x - C @ mean), tag=mean_tag, why="Put both into the mean.", using=[shrunk, gain])
