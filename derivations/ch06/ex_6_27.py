r"""Derive the Laplace approximation (6.90) to the log likelihood of a Gaussian process classifier, and the
parts (6.91), (6.92) and (6.94) of its derivative by a parameter $\theta$ of the kernel. The order of
$\mathbf{W}_N$ and $\mathbf{C}_N$ matters: it is $\mathbf{I} + \mathbf{W}_N \mathbf{C}_N$ that is inverted in
(6.91), and $\mathbf{I} + \mathbf{C}_N \mathbf{W}_N$ in (6.92) and (6.94).
"""

from prml_sym.derivations.setups.kernels import class_probabilities, log_joint
from prml_sym.script import (
    Eq,
    Exercise,
    Integral,
    Sum,
    det,
    diag,
    diff,
    exp,
    eye,
    inv,
    log,
    pi,
    rows,
    subs,
    trace,
)

ex = Exercise("Learning the kernel of a Gaussian process classifier")
N = ex.sizes("N")
n = ex.indices("n", N)
theta = ex.scalars(r"\theta")
t, a, z = ex.vectors("t_N a_N z", N)
W, H = ex.matrices("W_N H", N, definite=True)
C = ex.matrices("C_N", N, of=[theta], definite=True)(theta)
mode = ex.vectors("a_N^*", N, of=[theta])(theta)
dC = diff(C, theta)

each, s = class_probabilities(ex, a, n)
Psi = ex.define(r"\Psi", log_joint(t, a, C, n), of=[a], tag="6.80", why="The log of the joint density is")
ex.step(
    log(Integral(exp(Psi(mode) - (z - mode).T @ H @ (z - mode) / 2), z)),
    Psi(mode) - log(det(H)) / 2 + N / 2 * log(2 * pi),
    why=r"Expand it to second order about its mode, where the Hessian is $-\mathbf{H}$, and integrate.",
)
L = ex.define(
    "L",
    Psi(a) - log(det(W + inv(C))) / 2 + N / 2 * log(2 * pi),
    of=[a],
    tag="6.90",
    why="With the Hessian (6.82), the log likelihood is this function at the mode.",
)
ex.step(
    diff(L(a), theta),
    a.T @ inv(C) @ dC @ inv(C) @ a / 2 - trace(inv(eye(N) + W @ C) @ W @ dC) / 2,
    tag="6.91",
    why=r"First hold the mode fixed, and with it $\mathbf{W}_N$.",
)
slopes = ex.define(
    "W_N", diag(rows(each[n] * (1 - each[n]), n)), of=[a], why="Now move the mode, and with it"
)(a)
held = ex.matrices("C_N", N, definite=True)
joint = log_joint(t, a, held, n)
gradient = ex.step(
    diff(joint, a),
    t - s - inv(held) @ a,
    tag="6.81",
    why=r"With the kernel held fixed, $\Psi$ has the gradient",
)
ex.step(diff(joint, a, a), -slopes - inv(held), tag="6.82", why="and the Hessian that we used above.")
with ex.suppose(Eq(gradient.right, 0), why=r"At the mode the gradient is zero, so $\Psi$ adds no term, and"):
    ex.step(a, held @ (t - s), tag="6.84")
rate = diff(mode, theta)
third = each[n] * (1 - each[n]) * (1 - 2 * each[n])
volume = -log(det(slopes + inv(C))) / 2
bend = ex.step(
    diff(volume, a[n]),
    -inv(slopes + inv(C))[n, n] * third / 2,
    why=r"That leaves the determinant. One entry of $\mathbf{W}_N$ depends on each latent value.",
)
with ex.suppose(Eq(subs(diff(Psi(a), a), {a: mode}), 0), why="Let the mode follow the parameter."):
    best = ex.define("L^*", subs(subs(L(a), {W: slopes}), {a: mode}), why="There the log likelihood is")
    ex.step(
        diff(best, theta),
        subs(subs(diff(L(a), theta), {W: slopes}) + Sum(bend.right * rate[n], n), {a: mode}),
        why="By the chain rule, the total derivative is (6.91) plus one term for each latent value.",
    )
ex.step(
    -Sum(inv(W + inv(C))[n, n] * third * rate[n], n) / 2,
    -Sum((inv(eye(N) + C @ W) @ C)[n, n] * third * rate[n], n) / 2,
    tag="6.92",
    why=r"In that sum, take $\mathbf{C}_N$ out of the inverse.",
)
ex.assume(Eq(W, slopes), Eq(a, mode), why="It remains to find how the mode moves. There")
residual = mode - C @ (t - subs(s, {a: mode}))
change = ex.step(
    diff(residual, theta),
    (eye(N) + C @ W) @ rate - dC @ (t - s),
    tag="6.93",
    why="Differentiate the difference of the two sides of (6.84).",
)
ex.solve(
    Eq(change.right, 0),
    rate,
    inv(eye(N) + C @ W) @ dC @ (t - s),
    tag="6.94",
    why=r"That difference is zero for every $\theta$.",
)
