"""Linear-Gaussian models with a continuous latent variable."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Eq, Exercise, Normal, Sum, definite, diff, eye, inv, log, proportional, stationary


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


def two_states(ex: Exercise, now: str, then: str) -> tuple[Any, ...]:
    """A linear dynamical system's states at two successive times, with the filter's step between them.

    Returns those states, the earlier one's filtered mean and covariance, A, P, and the densities of the
    filtered state, the transition, the emission and the smoothed later state.
    """
    D, M = ex.sizes("D M")
    z, later, mu, mean = ex.vectors(rf"z_{{{now}}} z_{{{then}}} \mu_{{{now}}} \widehat{{\mu}}_{{{then}}}", M)
    V, spread, noise = ex.matrices(rf"V_{{{now}}} \widehat{{V}}_{{{then}}} \Gamma", M, definite=True)
    A, C, x = ex.matrices("A", M), ex.matrices("C", D, M), ex.vectors(f"x_{{{then}}}", D)
    Sigma = ex.matrices(r"\Sigma", D, definite=True)
    P = ex.define(f"P_{{{now}}}", A @ V @ A.T + noise, tag="13.88", why="The prediction has the covariance")
    densities = Normal(z, mu, V), Normal(later, A @ z, noise), Normal(x, C @ later, Sigma)
    return z, later, mu, V, A, P, *densities, Normal(later, mean, spread)


def reverse_transition(ex: Exercise, filtered: Any, transition: Any, A: Any, P: Any, now: str) -> Any:
    """Applies Bayes' theorem to the transition. Returns J and the earlier state's density given the later."""
    (mu, V), later, noise = filtered.parameters, transition.value, transition.parameters[1]
    J, W = ex.matrices(f"J_{{{now}}}", A.shape[0]), ex.matrices("W", A.shape[0], definite=True)
    ex.assume(Eq(J, V @ A.T @ inv(P)), Eq(W, inv(inv(V) + A.T @ inv(noise) @ A)), tag="13.102", why="Write")
    backward = Normal(filtered.value, mu + J @ (later - A @ mu), W)
    ex.step(
        filtered * transition,
        Normal(later, A @ mu, P) * backward,
        why="By (2.115) and (2.116), the joint density of the two states also factorises the other way.",
    )
    return J, W, backward


def linear_gaussian(ex: Exercise) -> tuple[Any, ...]:
    """Declares the letters of (2.99) and (2.100). Returns x, mu, Lambda, and then y, A, b, L."""
    M, D = ex.sizes("M D")
    x, mu = ex.vectors(r"x \mu", M)
    y, b = ex.vectors("y b", D)
    Lambda, L = ex.matrices(r"\Lambda", M, definite=True), ex.matrices("L", D, definite=True)
    return x, mu, Lambda, y, ex.matrices("A", D, M), b, L
