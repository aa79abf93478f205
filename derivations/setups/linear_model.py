"""Linear basis function models, and the priors that chapters 3 and 7 put on their weights."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Eq, Exercise, Gam, Normal, Product, Sum, det, diag, eye, inv, log, norm, pi, rows


def matrix_model(ex: Exercise) -> tuple[Any, ...]:
    """N, M, an arbitrary design matrix Phi, the targets t and the weights w."""
    N, M = ex.sizes("N M")
    return N, M, ex.matrices(r"\Phi", N, M), ex.vectors("t", N), ex.vectors("w", M)


def basis_functions(ex: Exercise) -> tuple[Any, ...]:
    """N, M, the index n of the data, any input x, the inputs x_n, and the M basis functions phi."""
    N, M, D = ex.sizes("N M D")
    n = ex.indices("n", N)
    x, inputs = ex.vectors("x x_n", D)
    return N, M, n, x, inputs, ex.vectors(r"\phi", M, of=[x])


def design_matrix(ex: Exercise, features: Any, n: Any) -> Any:
    """Defines Phi from the features of the nth input."""
    return ex.define(
        r"\Phi", rows(features.T, n), tag="3.16", why="The design matrix has one row for each input."
    )


def regularised_error(ex: Exercise, Phi: Any, t: Any, w: Any) -> tuple[Any, ...]:
    """alpha, beta and E(w), for the prior N(w | 0, I / alpha) and noise of precision beta."""
    alpha, beta = ex.scalars(r"\alpha \beta", positive=True)
    error = beta / 2 * norm(t - Phi @ w) ** 2 + alpha / 2 * w.T @ w
    return alpha, beta, ex.define("E", error, of=[w], tag="3.79", why="The regularised error is")


def posterior_mode(ex: Exercise, Phi: Any, t: Any, alpha: Any, beta: Any) -> tuple[Any, Any]:
    """Defines the Hessian A of the regularised error, and its minimiser m_N."""
    hessian = alpha * eye(Phi.shape[1]) + beta * Phi.T @ Phi
    A = ex.define("A", hessian, tag="3.81", why="The posterior has the precision and the mean")
    return A, ex.define("m_N", beta * inv(A) @ Phi.T @ t, tag="3.84")


def normal_gamma_prior(ex: Exercise, w: Any) -> tuple[Any, ...]:
    """beta, m_0, S_0, a_0, b_0 and the prior density of (w, beta)."""
    beta, a0, b0 = ex.scalars(r"\beta a_0 b_0", positive=True)
    m0, S0 = ex.vectors("m_0", w.shape[0]), ex.matrices("S_0", w.shape[0], definite=True)
    density = Normal(w, m0, S0 / beta) * Gam(beta, a0, b0)
    return beta, m0, S0, a0, b0, ex.define("p", density, of=[w, beta], tag="3.112", why="The prior is")


def normal_gamma_update(ex: Exercise, Phi: Any, t: Any, *prior: Any) -> tuple[Any, ...]:
    """Defines m_N, S_N, a_N and b_N from the prior's m_0, S_0, a_0 and b_0."""
    m0, S0, a0, b0 = prior
    SN = ex.define("S_N", inv(inv(S0) + Phi.T @ Phi), why="Name the updated parameters.")
    mN = ex.define("m_N", SN @ (inv(S0) @ m0 + Phi.T @ t))
    aN = ex.define("a_N", a0 + t.shape[0] / 2)
    bN = ex.define("b_N", b0 + (t.T @ t + m0.T @ inv(S0) @ m0 - mN.T @ inv(SN) @ mN) / 2)
    return mN, SN, aN, bN


def relevance_prior(ex: Exercise, M: Any) -> tuple[Any, ...]:
    """The index i of the weights, their precisions alpha, and A = diag(alpha)."""
    i = ex.indices("i", M)
    alpha = ex.vectors(r"\alpha", M)
    ex.assume(alpha[i] > 0, why="Each weight has a prior precision of its own.")
    return i, alpha, ex.define("A", diag(alpha))


def relevance_posterior(ex: Exercise, Phi: Any, t: Any, A: Any, beta: Any) -> tuple[Any, Any]:
    """Defines the mean m and the covariance Sigma of the weights of a relevance vector machine."""
    covariance = inv(A + beta * Phi.T @ Phi)
    Sigma = ex.define(r"\Sigma", covariance, tag="7.83", why="Name the posterior's covariance and mean.")
    return ex.define("m", beta * Sigma @ Phi.T @ t, tag="7.82"), Sigma


def marginal_covariance(ex: Exercise, Phi: Any, A: Any, beta: Any) -> Any:
    """Defines the covariance C of the targets of a relevance vector machine."""
    covariance = eye(Phi.shape[0]) / beta + Phi @ inv(A) @ Phi.T
    return ex.define("C", covariance, tag="7.86", why="The covariance of the targets is called")


def relevance_machine(ex: Exercise, Phi: Any, t: Any) -> tuple[Any, ...]:
    """The whole model for regression: beta, the index i, alpha, A, m, Sigma and C."""
    beta = ex.scalars(r"\beta", positive=True)
    i, alpha, A = relevance_prior(ex, Phi.shape[1])
    m, Sigma = relevance_posterior(ex, Phi, t, A, beta)
    return beta, i, alpha, A, m, Sigma, marginal_covariance(ex, Phi, A, beta)


def log_evidence(ex: Exercise, Phi: Any, t: Any, w: Any) -> tuple[Any, ...]:
    """alpha, beta, the regularised error, its Hessian A, its minimiser m_N, and L = ln p(t | alpha, beta)."""
    alpha, beta, error = regularised_error(ex, Phi, t, w)
    A, mN = posterior_mode(ex, Phi, t, alpha, beta)
    N, M = Phi.shape
    value = M / 2 * log(alpha) + N / 2 * log(beta) - error(mN) - log(det(A)) / 2 - N / 2 * log(2 * pi)
    return alpha, beta, error, A, mN, ex.define("L", value, tag="3.86", why="The log evidence is")


def log_determinant(ex: Exercise, A: Any, alpha: Any, data_term: Any, value: Any, i: Any) -> Any:
    """Derives ln |A| for A = alpha I + data_term, where `value` is the ith eigenvalue of data_term."""
    M = A.shape[0]
    U, G = ex.matrices("U G", M)
    shifted, product = alpha * eye(M) + G, Product(value + alpha, i)
    ex.assume(
        Eq(G, U @ diag(rows(value, i)) @ U.T),
        Eq(U.T @ U, eye(M)),
        cite="the spectral theorem",
        why=r"A symmetric matrix $\mathbf{G}$ with these eigenvalues has the form",
    )
    ex.step(shifted, U @ diag(rows(value + alpha, i)) @ U.T, why=r"Adding $\alpha$ shifts each eigenvalue,")
    ex.step(det(shifted), product, why="and the orthogonal factors drop out of the determinant.")
    general = ex.step(log(det(shifted)), Sum(log(value + alpha), i))
    ex.assume(Eq(G, data_term), why="Apply this to")
    return ex.step(log(det(A)), general.right, using=[general])
