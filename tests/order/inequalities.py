"""Inequalities that hold, and near misses that do not. Each is a goal followed by its assumptions."""

from fractions import Fraction

from prml_sym.claims import Claim, Context
from prml_sym.terms import nodes as t

N, K, D = sizes = [t.Symbol(name) for name in "NKD"]
a, b, c, x, y, z, s, n, m, k = (t.Symbol(name) for name in "abcxyzsnmk")
u, v, w = (t.Symbol(rf"\mathbf{{{name}}}", (D, t.ONE)) for name in "uvw")
A, B, C = (t.Symbol(rf"\mathbf{{{name}}}", (D, D)) for name in "ABC")
Phi, target = t.Symbol(r"\mathbf{\Phi}", (N, D)), t.Symbol(r"\mathbf{t}", (N, t.ONE))
half, I, pi = t.Number(Fraction(1, 2)), t.Identity(D), t.PI
E = t.Expectation
PD, det, diag, norm, trace = t.Definite, t.Det, t.Diag, t.Norm, t.Trace


def function(name):
    return lambda *operands: t.Call(name, tuple(map(t.as_term, operands)))


exp, log, sin, cos, tanh, erf = map(function, ("exp", "log", "sin", "cos", "tanh", "erf"))
Gamma, Max, Min = map(function, ("gamma", "max", "min"))


def Rational(top, bottom):
    return t.Number(Fraction(top, bottom))


def Matrix(rows):
    return t.Block(tuple(tuple(map(t.as_term, row)) for row in rows))


def sqrt(value):
    return value**half


def inv(matrix):
    return matrix**-1


def step(fact):
    return t.Cases(((t.ONE, (fact,)), (t.ZERO, ())))


def PSD(matrix):
    return t.Definite(matrix, False)


def family(name, shape=t.SCALAR):
    return lambda *indices: t.Symbol(name, shape, tuple(map(t.as_term, indices)))


p, q, f, g = map(family, "pqfg")
phi, weights = family(r"\boldsymbol{\phi}", (D, t.ONE)), family(r"\mathbf{m}", (D, t.ONE))
Cov = family(r"\mathbf{S}", (D, D))


def S(body, index=n, size=N):
    return t.Sum(t.as_term(body), index, t.Range(t.ONE, size))


def P(body):
    return t.Product(body, n, t.Range(t.ONE, N))


def each(fact, index=n, size=N):
    return t.ForAll(fact, index, t.Range(t.ONE, size))


def Eq(left, right):
    return t.Relation("=", left, t.as_term(right))


def Ne(left, right):
    return t.Relation("!=", left, t.as_term(right))


def among(term, *values):
    return t.Member(term, t.Finite(tuple(t.Number(Fraction(value)) for value in values)))


def sigma(value):
    return 1 / (1 + exp(-value))


def softplus(value):
    return log(1 + exp(value))


def lam(value):
    return (sigma(value) - half) / (2 * value)


def cross_entropy(vector):
    output = sigma(vector.T * phi(n))
    return -S(f(n) * log(output) + (1 - f(n)) * log(1 - output))


def ridge(vector):
    return norm(Phi * vector - target) ** 2 + a * vector.T * vector


def softmax(index):
    return exp(g(n, index)) / S(exp(g(n, m)), m, K)


def h(point):
    return t.Symbol("h", arguments=(point,))


def r(point):
    return t.Symbol("r", arguments=(point,))


def integral(body):
    return t.Integral(body, x, t.REALS)


def density(function):
    return t.ForAll(function(x) > 0, x, t.REALS), Eq(integral(function(x)), 1)


def claim(goal, *assumptions):
    counts = tuple(t.Member(size, t.NATURALS) for size in sizes)
    return Claim(goal, Context((), (*counts, *assumptions)))


P_POSITIVE, Q_POSITIVE, F_POSITIVE = each(p(n) > 0), each(q(n) > 0), each(f(n) > 0)
P_SUMS, Q_SUMS = Eq(S(p(n)), 1), Eq(S(q(n)), 1)
WEIGHTS, SIMPLEX = (each(p(n) >= 0), P_SUMS), (P_POSITIVE, P_SUMS)
INNER = p(m) > 0, p(m) < 1
IN_RANGE, BEYOND = t.Member(m, t.Range(t.ONE, N)), t.Member(m, t.NATURALS)
ABOUT_A_SUM = t.Distributed(t.Density("Normal", x, (S(f(n)), t.ONE)))
UNIT, NONZERO = (s >= 0, s <= 1), u.T * u > 0
mean, average = S(p(n) * f(n)), S(f(n)) / N
logistic_hessian = S(sigma(w.T * phi(n)) * (1 - sigma(w.T * phi(n))) * phi(n) * phi(n).T)
scores = u.T * weights(k) * (w.T * phi(n))
outer = S(phi(n) * phi(n).T)
centre = S(phi(n)) / N
shares = t.Stack(p(n), n, N)
gaussian_divergence = trace(inv(B) * A) - D + log(det(B) / det(A)) + (u - v).T * inv(B) * (u - v)

TRUE = {
    "scaled": (x >= y, s > 0, a + s * x >= b + s * y, a <= b),
    "squeezed": (Eq(S(f(n)), 1), S(f(n)) >= 1, S(f(n)) <= 1),
    "one positive term": (S(p(n) * (1 - p(n))) > 0, each(p(n) >= 0), each(p(n) <= 1), *INNER, IN_RANGE),
    "outline": (mean < a + b + c, Eq(mean + S(exp(f(n))), a + b + c + x), x < S(exp(f(n)))),
    "outline at an index": (h(g(m, 1)) >= 0, each(h(g(m, 1)) >= mean, m), mean >= 0, IN_RANGE),
    "integrals under a sum": (S(integral((h(x) - f(n)) ** 2 * r(x) ** 2)) >= 0,),
    "two squares": (a**2 + b**2 >= 2 * a * b,),
    "three squares": (a**2 + b**2 + c**2 >= a * b + b * c + c * a,),
    "no real root": (x**2 + x + 1 > 0,),
    "quartic": (x**4 + 3 >= 4 * x,),
    "reciprocal": (x + 1 / x >= 2, x > 0),
    "reciprocals reversed": (1 / b < 1 / a, a > 0, a < b),
    "mean of two": (sqrt(a * b) <= (a + b) / 2, a >= 0, b >= 0),
    "least below root": (a <= sqrt(a * b), a >= 0, a <= b),
    "minimum below root": (Min(a, b) <= sqrt(a * b), a >= 0, b >= 0),
    "root is subadditive": (sqrt(a + b) <= sqrt(a) + sqrt(b), a > 0, b > 0),
    "product of bounds": (a * x <= b * y, a >= 0, a <= b, x >= 0, x <= y),
    "cube is monotone": (a**3 <= b**3, a <= b),
    "bernoulli variance": (s * (1 - s) <= Rational(1, 4),),
    "convex square": ((s * a + (1 - s) * b) ** 2 <= s * a**2 + (1 - s) * b**2, *UNIT),
    "between": (s * a + (1 - s) * b <= Max(a, b), *UNIT),
    "triangle": (abs(a + b) <= abs(a) + abs(b),),
    "hinge above step": (Max(0, 1 - x) >= step(x <= 0),),
    "exponential above step": (exp(-x) >= step(x <= 0),),
    "parabola": (a * x - b * x**2 / 2 <= a**2 / (2 * b), b > 0),
    "constants": (log(2) + 2 < exp(1),),
    "pi": (pi**2 < 10,),
    "log tangent": (log(x) <= x - 1, x > 0),
    "log tangent strict": (log(x) < x - 1, x > 1),
    "log from below": (log(x) >= 1 - 1 / x, x > 0),
    "log dual": (log(x) <= a * x - log(a) - 1, x > 0, a > 0),
    "log second order": (log(1 + x) >= x - x**2 / 2, x >= 0),
    "log monotone": (log(a) < log(b), a > 0, a < b),
    "exp tangent": (exp(x) >= 1 + x,),
    "exp tangent strict": (exp(x) > 1 + x, x > 0),
    "exp tangent anywhere": (exp(-x) >= exp(-y) - exp(-y) * (x - y),),
    "exp second order": (exp(x) >= 1 + x + x**2 / 2, x >= 0),
    "exp monotone pair": ((x - y) * (exp(x) - exp(y)) >= 0,),
    "exp convex": (exp(s * a + (1 - s) * b) <= s * exp(a) + (1 - s) * exp(b), *UNIT),
    "gamma kernel mode": (a * log(x) - b * x <= a * log(a / b) - a, a > 0, b > 0, x > 0),
    "variance estimate": (-N * log(x) / 2 - a / (2 * x) <= -N * log(a / N) / 2 - N / 2, a > 0, x > 0),
    "bernoulli estimate": (
        a * log(s) + b * log(1 - s) <= a * log(a / (a + b)) + b * log(b / (a + b)),
        a > 0, b > 0, s > 0, s < 1,
    ),
    "binary entropy": (-s * log(s) - (1 - s) * log(1 - s) <= log(2), s > 0, s < 1),
    "binary divergence": (s * log(s / x) + (1 - s) * log((1 - s) / (1 - x)) >= 0, s > 0, s < 1, x < 1),
    "scalar gaussian divergence": (log(b / a) + (a**2 + (x - y) ** 2) / (2 * b**2) - half >= 0, a > 0, b > 0),
    "boosting": (a * exp(x) + b * exp(-x) >= 2 * sqrt(a * b), a > 0, b > 0),
    "sigmoid monotone": (sigma(a) < sigma(b), a < b),
    "sigmoid slope": (t.Derivative(sigma(x), x) <= Rational(1, 4),),
    "sigmoid bound": (sigma(x) <= exp(s * x + s * log(s) + (1 - s) * log(1 - s)), s > 0, s < 1),
    "softplus above ramp": (softplus(x) > Max(0, x),),
    "softplus midpoint": (softplus((a + b) / 2) <= (softplus(a) + softplus(b)) / 2,),
    "softplus convex": (softplus(s * a + (1 - s) * b) <= s * softplus(a) + (1 - s) * softplus(b), *UNIT),
    "softplus tangent": (softplus(x) >= softplus(y) + sigma(y) * (x - y),),
    "tanh below identity": (tanh(x) <= x, x >= 0),
    "sine below identity": (sin(x) <= x, x >= 0),
    "cosine": (cos(x) >= 1 - x**2 / 2,),
    "erf monotone": (erf(a) <= erf(b), a <= b),
    "lambda falls": (lam(b) <= lam(a), a > 0, b > a),
    "lambda monotone": ((lam(b) - lam(a)) * (lam(c) - lam(b)) >= 0, a > 0, b > a, c > b),
    "gamma grows": (Gamma(x + 1) > Gamma(x), x > 1),
    "squares under a sum": (S((f(n) - g(n)) ** 2) >= 0,),
    "weighted squares": (S(p(n) * (f(n) - a) ** 2) + b * norm(u - v) ** 2 >= 0, P_POSITIVE, b >= 0),
    "committee": (average**2 <= S(f(n) ** 2) / N,),
    "cauchy schwarz": (S(f(n) * g(n)) ** 2 <= S(f(n) ** 2) * S(g(n) ** 2),),
    "variance": (mean**2 <= S(p(n) * f(n) ** 2), *WEIGHTS),
    "mean is best": (S((f(n) - average) ** 2) <= S((f(n) - a) ** 2),),
    "harmonic mean": (N / S(1 / f(n)) <= average, F_POSITIVE),
    "square of a sum": (S(f(n) ** 2) <= S(f(n)) ** 2, F_POSITIVE),
    "absolute sum": (abs(S(f(n))) <= S(abs(f(n))),),
    "termwise": (S(p(n) * f(n)) <= S(p(n) * g(n)), P_POSITIVE, each(f(n) <= g(n))),
    "mean below bound": (mean <= a, *WEIGHTS, each(f(n) <= a)),
    "hull": (w.T * S(p(n) * phi(n)) + b > 0, *WEIGHTS, each(w.T * phi(n) + b > 0)),
    "spins": (S(f(n) * g(n)) <= N, each(among(f(n), -1, 1)), each(among(g(n), -1, 1))),
    "share below one": (each(p(n) <= 1), *WEIGHTS),
    "softmax below one": (each(exp(f(n)) / S(exp(f(m)), m) <= 1),),
    "log sum exp above term": (each(log(S(exp(f(m)), m)) >= f(n)),),
    "entropy": (-S(p(n) * log(p(n))) >= 0, *SIMPLEX),
    "gini": (S(p(n) * (1 - p(n))) <= 1 - 1 / N, *WEIGHTS),
    "most entropy": (-S(p(n) * log(p(n))) <= log(N), *SIMPLEX),
    "gibbs": (-S(p(n) * log(q(n) / p(n))) >= 0, *SIMPLEX, Q_POSITIVE, Q_SUMS),
    "log sum": (S(p(n) * log(p(n) / q(n))) >= S(p(n)) * log(S(p(n)) / S(q(n))), P_POSITIVE, Q_POSITIVE),
    "jensen log": (log(mean) >= S(p(n) * log(f(n))), *WEIGHTS, F_POSITIVE),
    "jensen exp": (exp(mean) <= S(p(n) * exp(f(n))), *WEIGHTS),
    "jensen softplus": (softplus(mean) <= S(p(n) * softplus(f(n))), *WEIGHTS),
    "jensen fourth power": (average**4 <= S(f(n) ** 4) / N,),
    "jensen root": (S(p(n) * sqrt(f(n))) <= sqrt(mean), *SIMPLEX, F_POSITIVE),
    "evidence bound": (log(S(q(n))) >= S(p(n) * log(q(n) / p(n))), *SIMPLEX, Q_POSITIVE),
    "free energy": (log(S(exp(f(n)))) >= mean - S(p(n) * log(p(n))), *SIMPLEX),
    "evidence bound for data": (
        S(log(S(f(n, k), k, K))) >= S(S(p(n, k) * log(f(n, k) / p(n, k)), k, K)),
        each(each(f(n, k) > 0, k, K)), each(each(p(n, k) > 0, k, K)), each(Eq(S(p(n, k), k, K), 1)),
    ),
    "mutual information": (
        S(S(p(n, k) * log(p(n, k) / (S(p(m, k), m) * S(p(n, m), m, K))), k, K)) >= 0,
        each(each(p(n, k) > 0, k, K)), Eq(S(S(p(n, k), k, K)), 1),
    ),
    "multinomial estimate": (S(f(n) * log(p(n))) <= S(f(n) * log(f(n) / S(f(m), m))), *SIMPLEX, F_POSITIVE),
    "geometric mean": (P(f(n)) ** (1 / N) <= average, F_POSITIVE),
    "log sum exp midpoint": (2 * log(S(exp((f(n) + g(n)) / 2))) <= log(S(exp(f(n)))) + log(S(exp(g(n)))),),
    "product below one": (P(f(n)) <= 1, each(f(n) >= 0), each(f(n) <= 1)),
    "mixture likelihood": (log(mean) <= 0, *SIMPLEX, F_POSITIVE, each(f(n) <= 1)),
    "logistic error convex": (
        cross_entropy((u + v) / 2) <= (cross_entropy(u) + cross_entropy(v)) / 2, each(among(f(n), 0, 1)),
    ),
    "logistic error positive": (cross_entropy(u) > 0, each(among(f(n), 0, 1))),
    "softmax curvature": (S(S(softmax(k) * scores**2, k, K) - S(softmax(k) * scores, k, K) ** 2) >= 0,),
    "inner product": ((u.T * v) ** 2 <= (u.T * u) * (v.T * v),),
    "inner product by norms": (u.T * v <= norm(u) * norm(v),),
    "norm triangle": (norm(u + v) <= norm(u) + norm(v),),
    "distinct points": (2 / (u.T * u + v.T * v - 2 * u.T * v) > 0, Ne(u, v)),
    "residual": (norm(Phi * w - target) ** 2 + a >= a,),
    "square residual": ((A * u - v).T * (A * u - v) >= 0,),
    "logistic form": (u.T * logistic_hessian * u >= 0,),
    "mahalanobis": ((u - v).T * inv(A) * (u - v) >= 0, PD(A)),
    "definite form": (u.T * (A + B) * u > 0, PD(A), PSD(B), NONZERO),
    "forms of a family": (S((u - phi(n)).T * inv(Cov(n)) * (u - phi(n))) >= 0, each(PD(Cov(n)))),
    "cauchy schwarz in a metric": ((u.T * A * v) ** 2 <= (u.T * A * u) * (v.T * A * v), PSD(A)),
    "entry of a kernel": (A[1, 2] ** 2 <= A[1, 1] * A[2, 2], PSD(A), D >= 2),
    "trace of a product": (trace(A * B) >= 0, PSD(A), PSD(B)),
    "quadratic minimum": (u.T * A * u / 2 - v.T * u >= -v.T * inv(A) * v / 2, PD(A)),
    "stationary point": (u.T * A * u / 2 - v.T * u >= w.T * A * w / 2 - v.T * w, PSD(A), Eq(A * w, v)),
    "ridge": (ridge(w) >= ridge(inv(Phi.T * Phi + a * I) * Phi.T * target), a > 0),
    "least squares": (
        norm(Phi * w - target) ** 2 >= norm(Phi * inv(Phi.T * Phi) * Phi.T * target - target) ** 2,
    ),
    "centre is best": (
        S((phi(n) - u).T * inv(A) * (phi(n) - u)) >= S((phi(n) - centre).T * inv(A) * (phi(n) - centre)),
        PD(A),
    ),
    "variance shrinks": (u.T * inv(inv(A) + b * v * v.T) * u <= u.T * A * u, PD(A), b > 0),
    "process variance": (c - u.T * inv(A + I / b) * u <= c, PD(A), b > 0),
    "log determinant": (log(det(A)) <= trace(A) - D, PD(A)),
    "gaussian divergence": (gaussian_divergence >= 0, PD(A), PD(B)),
    "logistic hessian": (PSD(logistic_hessian),),
    "regularised hessian": (PD(logistic_hessian + a * I), a > 0),
    "weighted gram": (PD(Phi.T * diag(shares) * Phi), P_POSITIVE, PD(Phi.T * Phi)),
    "scatter": (PSD(S((phi(n) - u) * (phi(n) - u).T)),),
    "sample covariance": (PSD(outer / N - centre * centre.T),),
    "congruence": (PSD((B + C).T * A * (B + C)), PSD(A)),
    "posterior covariance": (PD(inv(a * I + b * outer)), a > 0, b > 0),
    "multinomial covariance": (PSD(diag(shares) - shares * shares.T), *WEIGHTS),
    "inverses reversed": (PSD(inv(B) - inv(A)), PD(A), PD(B), PSD(A - B)),
    "product of kernels": (PSD(t.Stack(t.Stack(A[n, m] * B[n, m], m, D).T, n, D)), PSD(A), PSD(B)),
    "integral of a square": (integral((h(x) - r(x)) ** 2) >= 0,),
    "integral cauchy schwarz": (integral(h(x) * r(x)) ** 2 <= integral(h(x) ** 2) * integral(r(x) ** 2),),
    "integral gibbs": (integral(h(x) * log(h(x) / r(x))) >= 0, *density(h), *density(r)),
    "integral evidence bound": (
        log(integral(r(x))) >= integral(h(x) * log(r(x) / h(x))), *density(h), density(r)[0],
    ),
    "integral variance": (integral(x * h(x)) ** 2 <= integral(x**2 * h(x)), *density(h)),
    "error bound": (
        integral(Min(h(x), r(x))) <= integral(sqrt(h(x) * r(x))), density(h)[0], density(r)[0],
    ),
    "expected square": (E(x) ** 2 <= E(x**2), t.Random((x,))),
    "expected exponential": (exp(E(x)) <= E(exp(x)), t.Random((x,))),
    "correlation": (E(x * y) ** 2 <= E(x**2) * E(y**2), t.Random((x, y))),
    "expected committee": (E(average**2) <= S(E(f(n) ** 2)) / N, t.Random((f(n),))),
    "two by two": (PD(Matrix([[1, s], [s, 1]])), s > -1, s < 1),
    "joint covariance": (PSD(Matrix([[A, A * C.T], [C * A, B + C * A * C.T]])), PD(A), PD(B)),
}  # fmt: skip

FALSE = {
    "scaled by what may be 0": (x >= y, s >= 0, a + s * x >= b + s * y, a <= b),
    "bounded on one side": (Eq(S(f(n)), 1), S(f(n)) >= 1),
    "a term out of range": (S(p(n) * (1 - p(n))) > 0, each(p(n) >= 0), each(p(n) <= 1), *INNER, BEYOND),
    "one positive term among any": (S(p(n) * (1 - p(n))) > 0, *INNER, IN_RANGE),
    "outline of a weak chain": (mean < a + b + c, Eq(mean + S(exp(f(n))), a + b + c + x), x <= S(exp(f(n)))),
    "outline out of range": (h(g(m, 1)) >= 0, each(h(g(m, 1)) >= mean, m), mean >= 0, BEYOND),
    "outline of a random symbol": (E(x) <= x + S(f(n)), S(f(n)) >= 0, ABOUT_A_SUM),
    "outline of a random matrix": (trace(E(x * I)) <= D * x + S(f(n)), S(f(n)) >= 0, ABOUT_A_SUM),
    "outline of a random bound": (E(y) <= S(x * f(n)), y <= S(x * f(n)), t.Random((x, y))),
    "two squares strict": (a**2 + b**2 > 2 * a * b,),
    "two squares too far": (a**2 + b**2 >= 3 * a * b,),
    "double root": (49 * x**2 + 1369 > 518 * x,),
    "vanishing lead": (a**2 * x**2 + a * x + a**2 >= 0,),
    "reciprocal of any sign": (x + 1 / x >= 2,),
    "reciprocals of any sign": (1 / b < 1 / a, a < b),
    "across a pole": (1 / (x - 1) ** 3 <= -1, x >= 0),
    "across a logarithm's pole": (log(x**2) >= 0, x <= -half),
    "product of bounds of any sign": (a * x <= b * y, a <= b, x <= y),
    "square is not monotone": (a**2 <= b**2, a <= b),
    "root of a square": (sqrt(a**2 + b**2) <= a + b,),
    "convex square outside": ((s * a + (1 - s) * b) ** 2 <= s * a**2 + (1 - s) * b**2, s >= 0),
    "triangle strict": (abs(a + b) < abs(a) + abs(b),),
    "constants": (log(1 + Rational(1, 10**30)) <= 0,),
    "log tangent strict": (log(x) < x - 1, x > 0),
    "log second order": (log(1 + x) >= x - x**2 / 2, x > -1),
    "exp tangent strict": (exp(x) > 1 + x, x >= 0),
    "exp second order": (exp(x) >= 1 + x + x**2 / 2,),
    "exp against a power": (exp(x) >= x ** Rational(27183, 10000), x > 0),
    "exp convex strict": (exp(s * a + (1 - s) * b) < s * exp(a) + (1 - s) * exp(b), s > 0, s < 1),
    "gamma kernel with a negative shape": (a * log(x) - b * x <= a * log(a / b) - a, x > 0),
    "tanh": (tanh(x) <= x,),
    "lambda rises": (lam(b) >= lam(a), a > 0, b > a),
    "sum that may be empty": (t.Sum(exp(f(n)) * (x**2 + x + 1), n, t.Range(t.as_term(2), N)) > 0,),
    "subset that may be empty": (t.Sum(exp(f(n)), n, t.Subset(t.Symbol("M"), t.Range(t.ONE, N))) > 0,),
    "fixed constant": (S(f(n)) ** 2 <= 8 * S(f(n) ** 2),),
    "negative weights": (mean**2 <= S(p(n) * f(n) ** 2), P_SUMS),
    "weights with no total": (mean**2 <= S(p(n) * f(n) ** 2), P_POSITIVE),
    "cauchy schwarz strict": (S(f(n) * g(n)) ** 2 < S(f(n) ** 2) * S(g(n) ** 2), F_POSITIVE, each(g(n) > 0)),
    "weights that may vanish": (S(p(n) * f(n) ** 2) > 0, *WEIGHTS, S(f(n) ** 2) > 0),
    "share of any sign": (each(p(n) <= 1), P_SUMS),
    "share strictly below one": (each(p(n) < 1), *SIMPLEX),
    "gibbs with no total": (-S(p(n) * log(q(n) / p(n))) >= 0, *SIMPLEX, Q_POSITIVE),
    "gibbs strict": (-S(p(n) * log(q(n) / p(n))) > 0, *SIMPLEX, Q_POSITIVE, Q_SUMS),
    "jensen reversed": (log(mean) <= S(p(n) * log(f(n))), *WEIGHTS, F_POSITIVE),
    "jensen cube": (average**3 <= S(f(n) ** 3) / N,),
    "product of any sign": (P(f(n)) <= 1, each(f(n) <= 1)),
    "zero vector": (u.T * A * u > 0, PD(A)),
    "singular form": (u.T * A * u > 0, PSD(A), NONZERO),
    "logistic form strict": (u.T * logistic_hessian * u > 0, NONZERO),
    "mixed form": (u.T * A * v >= 0, PD(A)),
    "form of a product": (u.T * A * B * u >= 0, PD(A), PD(B)),
    "symmetric is not enough": (u.T * A * u >= 0, Eq(A.T, A)),
    "saddle": (u.T * A * u / 2 - v.T * u >= -v.T * inv(A) * v / 2, Eq(A.T, A)),
    "variance shrinks strictly": (u.T * inv(inv(A) + v * v.T) * u < u.T * A * u, PD(A), NONZERO),
    "variance grows": (u.T * inv(inv(A) + b * v * v.T) * u <= u.T * A * u, PD(A)),
    "log determinant of any matrix": (log(det(A)) <= trace(A) - D,),
    "gram of any rank": (PD(Phi.T * Phi),),
    "not symmetric": (PSD(I + A - A.T),),
    "squares are not ordered": (PSD(A * A - B * B), PD(A), PD(B), PSD(A - B)),
    "congruence of any rank": (PD(B.T * A * B), PD(A)),
    "two by two": (PD(Matrix([[1, s], [s, 1]])), s >= -1, s <= 1),
    "integral backwards": (t.Integral((h(x) - r(x)) ** 2, x, t.Interval(a, b)) >= 0,),
    "integral with no total": (integral(h(x)) ** 2 <= integral(h(x) ** 2),),
    "expected square strict": (E(x) ** 2 < E(x**2), t.Random((x,))),
    "singular blocks": (PD(Matrix([[A, A], [A, A]])), PD(A)),
}  # fmt: skip
