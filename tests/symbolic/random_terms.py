"""Random well-shaped terms, over a fixed context."""

from fractions import Fraction

from prml_sym.claims import Context
from prml_sym.terms import nodes as t

N, D, a, b, p, j = map(t.Symbol, "NDabpj")
ONE = t.ONE
A, S = t.Symbol("A", (D, D)), t.Symbol("S", (D, D))
W = t.Symbol("W", (D, N))
u, v = t.Symbol("u", (D, ONE)), t.Symbol("v", (D, ONE))
ROWS = t.Range(ONE, N)
SOME = t.Subset(t.Symbol("M"), ROWS)


def member(name, index, shape=t.SCALAR):
    return t.Symbol(name, shape, (index,))


CONTEXT = Context(
    assumptions=(
        t.Member(N, t.NATURALS),
        t.Member(D, t.NATURALS),
        t.Member(j, ROWS),
        p > 0,
        t.Definite(S),
        t.ForAll(t.Member(member("s", t.Symbol("n")), t.Finite((-ONE, ONE))), t.Symbol("n"), t.INTEGERS),
    )
)


class Terms:
    def __init__(self, random):
        self.random = random

    def pick(self, depth, leaves, branches):
        return self.random.choice(leaves if depth <= 0 else branches)()

    def index(self, indices):
        index = self.random.choice([j, ONE, *indices * 4])
        return index + 1 if self.random.random() < 0.15 else index

    def over(self, binder, body, depth, indices):
        n, other = t.Symbol("nmkli"[len(indices)]), self.random.choice([j, *indices])
        domains = [ROWS] * 3 + [SOME, t.Without(ROWS, other), t.Range(ONE, other - 1), t.Range(other, N)]
        domains += [t.Range(t.as_term(2), N), t.Range(t.as_term(3), N + 1), t.Range(ONE, t.as_term(2))]
        return binder(body(depth - 1, (*indices, n)), n, self.random.choice(domains))

    def scalar(self, depth, indices=()):
        choice = self.random.choice

        def scalar():
            return self.scalar(depth - self.random.randint(1, 2), indices)

        def vector():
            return self.vector(depth - 2, indices)

        leaves = [
            lambda: choice([a, b, p, N]),
            lambda: t.as_term(choice([0, 1, 2, -1, Fraction(1, 2)])),
            lambda: member(choice("xxys"), self.index(indices)),
            lambda: member(choice("xxys"), self.index(indices)),
            lambda: self.index(indices),
            lambda: t.Delta(self.index(indices), self.index(indices)),
        ]
        functions = ["exp", "log", "abs", "sign", "sin", "cos", "tanh", "gamma"]
        branches = [
            lambda: scalar() + scalar(),
            lambda: scalar() - scalar(),
            lambda: scalar() * scalar(),
            lambda: scalar() * scalar(),
            lambda: scalar() / scalar(),
            lambda: (
                scalar() ** choice([2, -1, Fraction(1, 2), Fraction(-3, 2), a, N, self.index(indices) - 1])
            ),
            lambda: t.Call(choice(functions), (scalar(),)),
            lambda: self.over(t.Sum, self.scalar, depth, indices),
            lambda: self.over(choice([t.Sum, t.Product]), self.scalar, depth, indices),
            lambda: vector().T * vector(),
            lambda: choice([t.Trace, t.Det])(self.matrix(depth - 1, indices)),
            lambda: t.Derivative(scalar(), choice([a, p, member("x", self.index(indices))])),
            lambda: t.Cases(
                ((scalar(), (t.Relation(choice(["<", "!=", ">="]), scalar(), t.ZERO),)), (scalar(), ()))
            ),
        ]
        return self.pick(depth, leaves, branches)

    def vector(self, depth, indices=()):
        def vector():
            return self.vector(depth - 1, indices)

        leaves = [lambda: u, lambda: v, lambda: member("z", self.index(indices), (D, ONE))]
        branches = [
            lambda: vector() - vector(),
            lambda: self.scalar(depth - 1, indices) * vector(),
            lambda: self.matrix(depth - 1, indices) * vector(),
            lambda: self.over(t.Sum, self.vector, depth, indices),
            lambda: t.Derivative(self.scalar(depth - 1, indices), u),
        ]
        return self.pick(depth, leaves, branches)

    def matrix(self, depth, indices=()):
        def matrix():
            return self.matrix(depth - 1, indices)

        def vector():
            return self.vector(depth - 2, indices)

        leaves = [lambda: A, lambda: S, lambda: t.Identity(D), lambda: W * W.T, lambda: S ** Fraction(1, 2)]
        branches = [
            lambda: matrix() + matrix(),
            lambda: matrix() * matrix(),
            lambda: matrix().T,
            lambda: matrix() ** -1,
            lambda: (matrix() + matrix()) ** -1,
            lambda: self.scalar(depth - 2, indices) * matrix(),
            lambda: vector() * vector().T,
            lambda: t.Diag(vector()),
            lambda: t.Derivative(self.scalar(depth - 1, indices), self.random.choice([A, S])),
        ]
        return self.pick(depth, leaves, branches)

    def any(self, depth):
        return self.random.choice([self.scalar, self.scalar, self.scalar, self.vector, self.matrix])(depth)
