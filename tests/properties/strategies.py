"""Random well-shaped terms of every kind of node, with their rewritten forms and their mutants.

A few letters serve as both free and bound variables, so that shadowing and capture come up often.
Set PROPERTY_EXAMPLES to run more examples than the default.
"""

import os
from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from prml_sym.claims import Claim, Context
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, SCALAR, ZERO, as_term
from prml_sym.terms.substitution import rename_bound

seeded = settings(
    max_examples=int(os.environ.get("PROPERTY_EXAMPLES", "40")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

D, N, a, b, i, j, n, m, z = map(t.Symbol, "DNabijnmz")
COLUMN, SQUARE, TARGETS, DESIGN = (D, ONE), (D, D), (N, ONE), (N, D)
u, v = (t.Symbol(rf"\mathbf{{{name}}}", COLUMN) for name in "uv")
A, B, S = (t.Symbol(rf"\mathbf{{{name}}}", SQUARE) for name in "ABS")
targets, design = t.Symbol(r"\mathbf{t}", TARGETS), t.Symbol(r"\mathbf{X}", DESIGN)
SUBSET = t.Subset(t.Symbol(r"\mathcal{M}"), t.Range(ONE, N))
INDICES = {N: (n, m), D: (i, j)}


def x(index):
    return t.Symbol("x", SCALAR, (index,))


def y(index):
    return t.Symbol(r"\mathbf{y}", COLUMN, (index,))


def f(argument):
    return t.Symbol("f", SCALAR, (), (argument,))


def g(argument):
    return t.Symbol("g", SCALAR, (), (argument,))


def s(index):
    return t.Symbol("s", SCALAR, (index,))


c = t.Symbol("c")
DEFINITIONS = (
    t.Definition(c, a * b + x(m)),
    t.Definition(s(n), t.Sum(x(m) * x(n) + a, m, t.Range(ONE, N))),
    t.Definition(g(a), t.Sum(a * x(n), n, t.Range(ONE, N)) + c),
)
ASSUMPTIONS = (
    *(t.Member(size, t.NATURALS) for size in INDICES),
    *(t.Member(index, t.Range(ONE, size)) for size, indices in INDICES.items() for index in indices),
    t.Definite(S),
    t.Distributed(t.Density("Normal", z, (ONE, as_term(2)))),
)
CONTEXT = Context(DEFINITIONS, ASSUMPTIONS)
SYMBOLS = (D, N, a, b, c, i, j, n, m, z, u, v, A, B, S, targets, design, x(n), y(n), f(a), g(a), s(n))


def equation(left, right):
    return Claim(t.Relation("=", left, right), CONTEXT)


class Grammar:
    """`pick` chooses one of a list of options, the simplest of which is first."""

    def __init__(self, pick, defined=True):
        self.pick, self.defined = pick, defined

    def index(self, size):
        return ONE if size == ONE else self.pick([*INDICES[size], ONE, size])

    def leaf(self, shape):
        if shape == SCALAR:
            plain = [
                a,
                b,
                x(self.index(N)),
                as_term(self.pick([2, 1, 3, 0.5, 0])),
                self.pick([N, D, t.PI, n]),
            ]
            return self.pick(plain + [c, s(self.index(N))] * self.defined)
        leaves = {
            COLUMN: [u, v, y(self.index(N))],
            SQUARE: [A, B, S, t.Identity(D)],
            TARGETS: [targets],
            DESIGN: [design],
            (N, N): [t.Identity(N), design * design.T],
        }
        return self.pick(leaves[shape]) if shape in leaves else self.leaf(shape[::-1]).T

    def term(self, shape, depth):
        if depth == 0:
            return self.leaf(shape)

        def part(wanted=shape):
            return self.term(wanted, self.pick([0, depth - 1, depth - 1]))

        rules = self.any_shape(shape, part)
        if shape == SCALAR:
            rules += self.scalars(part) + self.analysis(part)
        if shape == SQUARE:
            rules += [
                lambda: part() ** self.pick([-1, 2]),
                lambda: t.Diag(part(COLUMN)),
                lambda: t.Derivative(part(COLUMN), u),
                lambda: t.Derivative(part(SCALAR), A),
            ]
        if shape == COLUMN:
            rules += [lambda: t.Derivative(part(SCALAR), self.pick([u, y(n)]))]
        if shape[0] != ONE:
            rules += [lambda: t.Stack(part((ONE, shape[1])), self.pick(INDICES[shape[0]]), shape[0])]
        return self.pick(rules)()

    def any_shape(self, shape, part):
        def product():
            inner = self.pick([D, N])
            return part((shape[0], inner)) * part((inner, shape[1]))

        return [
            lambda: part() + part(),
            lambda: part() - part(),
            lambda: part(SCALAR) * part(),
            product,
            lambda: t.Sum(part(), *self.summation()),
            lambda: part() / self.pick([as_term(2), a, 1 + part(SCALAR) ** 2]),
            lambda: -part(),
            lambda: part() if shape == SCALAR else part(shape[::-1]).T,
            lambda: part() if shape == SCALAR else part() + t.Zero(shape),
            lambda: t.Derivative(part(), self.scalar_variable()),
            lambda: t.At(part(), (self.binding(part),)),
        ]

    def scalars(self, part):
        def entry():
            shape = self.pick([COLUMN, SQUARE, DESIGN])
            return t.Entry(part(shape), self.index(shape[0]), self.index(shape[1]))

        def call():
            name = self.pick(list(t.FUNCTIONS))
            if name == "erfinv":
                return t.Call(name, (1 / (2 + part() ** 2),))
            if name in ("log", "gamma", "digamma", "factorial"):
                return t.Call(name, (1 + part() ** 2,))
            second = as_term(2) if name == "binomial" else part()
            return t.Call(name, (part(), second)[: t.FUNCTIONS[name]])

        return [
            lambda: part() * part(),
            lambda: part() ** self.pick([2, 3, -1, N]),
            lambda: (1 + part() ** 2) ** self.pick([0.5, b]),
            lambda: t.Call("exp", (part(),)),
            call,
            lambda: self.pick([f, g] if self.defined else [f])(part()),
            entry,
            lambda: t.Trace(part(SQUARE)),
            lambda: t.Det(part(SQUARE)),
            lambda: t.Det(t.Block(((part(), part((ONE, D))), (part(COLUMN), part(SQUARE))))),
            lambda: t.Norm(part(COLUMN)) ** self.pick([2, 1]),
            lambda: t.Delta(n, self.index(N)) * part(),
            lambda: t.Product(part(), *self.summation()),
            lambda: t.Cases(((part(), (self.pick([a > 0, n <= m]),)), (part(), ()))),
        ]

    def analysis(self, part):
        def random():
            return self.pick([z, z**2]) * part() + self.pick([z, ONE])

        def normal():
            scalar = self.pick(["Normal", "Laplace", "Cauchy", "Gumbel"])
            return self.pick([t.Density(scalar, a, (b, as_term(2))), t.Density("Normal", u, (v, S))])

        def integral():
            variable = self.pick([a, b])
            weight = t.Density("Normal", variable, (x(ONE), ONE))
            whole = t.Integral(weight * variable * self.leaf(SCALAR), variable, t.REALS)
            return self.pick(
                [t.Integral(part() * variable, variable, t.Interval(ZERO, self.pick([ONE, b]))), whole]
            )

        def moment():
            first, second = 1 + b**2, as_term(self.pick([2, 3]))
            family, end = self.pick([("Gam", t.INFINITY), ("Beta", ONE), ("InvGam", t.INFINITY)])
            weight = t.Density(family, a, (first, second))
            return t.Integral(weight * self.pick([a, a**2, t.Call("log", (a,))]), a, t.Interval(ZERO, end))

        return [
            integral,
            moment,
            normal,
            lambda: t.Expectation(random(), self.pick([(), ((z, self.leaf(SCALAR)),)])),
            lambda: t.Covariance(random(), random()),
            lambda: t.Limit(self.leaf(SCALAR) + 1 / (1 + a**2), a, self.pick([ONE, b])),
        ]

    def summation(self):
        size = self.pick([N, D])
        first, second = self.pick([INDICES[size], INDICES[size][::-1]])
        whole = t.Range(ONE, size)
        domains = [
            whole,
            whole,
            whole,
            t.Range(as_term(2), size),
            t.Range(ONE, second),
            t.Without(whole, second),
        ]
        return first, self.pick(domains + [SUBSET] * (size == N))

    def scalar_variable(self):
        return self.pick([a, b, x(self.index(N)), u[self.index(D)], A[i, j]] + [c] * self.defined)

    def binding(self, part):
        head = self.pick([a, b, u, x(m), f(b), n])
        return t.Definition(head, self.index(N) if head == n else part(head.shape))

    def any_term(self, depth=3):
        return self.term(self.pick([SCALAR, SCALAR, COLUMN, SQUARE]), self.pick(range(1, depth + 1)))

    def bindings(self):
        made = [self.binding(lambda shape: self.term(shape, 1)) for _ in range(self.pick([1, 2]))]
        return tuple({binding.head.key: binding for binding in made}.values())

    def derivative(self):
        shape = self.pick([SCALAR, SCALAR, COLUMN, SQUARE])
        larger = {SCALAR: [u, A, y(n)], COLUMN: [u], SQUARE: []}[shape]
        return t.Derivative(self.term(shape, 2), self.pick([self.scalar_variable(), *larger]))

    def changed(self, term, edit):
        """`term` with `edit` applied at one place, or itself if there is none."""
        return self.pick(list(_everywhere(term, edit)) or [term])


def _everywhere(term, edit):
    yield from edit(term)
    if isinstance(term, t.Symbol | t.Identity | t.Zero | t.Delta):
        return
    only_first = isinstance(term, t.Binder | t.Derivative | t.Entry | t.At | t.Power | t.Density)
    for position, child in enumerate(term.children[:1] if only_first else term.children):
        for changed in _everywhere(child, edit) if isinstance(child, t.Term) else ():
            children = [*term.children[:position], changed, *term.children[position + 1 :]]
            yield term.map(lambda _, pending=iter(children): next(pending))  # noqa: B008


def rewritings(term):
    """Forms that have the same value."""
    match term:
        case t.Add(terms):
            yield t.Add(terms[::-1])
        case t.Neg(operand):
            yield -1 * operand
        case t.Mul(left, t.Add(terms)):
            yield t.Add(tuple(left * part for part in terms))
        case t.Mul(left, right):
            yield right * left if left.scalar or right.scalar else (right.T * left.T).T
        case t.Div(numerator, denominator):
            yield denominator**-1 * numerator
        case t.Power(base, t.Number(2)):
            yield base * base
        case t.Transpose(t.Add(terms)):
            yield t.Add(tuple(part.T for part in terms))
        case t.Trace(t.Mul(left, right)) if not (left.scalar or right.scalar):
            yield t.Trace(right * left)
        case t.Trace(matrix) | t.Det(matrix):
            yield type(term)(matrix.T)
        case t.Entry(matrix, row, column):
            yield t.Entry(matrix.T, column, row)
        case t.Delta(left, right) | t.Covariance(left, right):
            yield type(term)(right, left)
        case t.Norm(operand):
            yield (operand.T * operand) ** 0.5
        case t.Sum(t.Add(terms)) | t.Derivative(t.Add(terms)) | t.Expectation(t.Add(terms)):
            yield t.Add(tuple(replace(term, body=part) for part in terms))
        case t.Integral(t.Mul(left, right)):
            yield replace(term, body=right * left)
        case t.Sum() | t.Product() | t.Stack() | t.Integral() | t.Limit():
            yield rename_bound(term, {term.variable.key})
        case t.Call("exp", (operand,)):
            yield 1 / t.Call("exp", (-operand,))
        case t.Call("max" | "min", operands):
            yield replace(term, operands=operands[::-1])
        case t.Cases(((first, (test,)), (second, ()))):
            denial = t.Relation({">": "<=", "<=": ">"}[test.sign], test.left, test.right)
            yield t.Cases(((second, (denial,)), (first, ())))
        case t.Diag(vector):
            yield -t.Diag(-vector)
        case t.Block(rows):
            yield t.Block(tuple(tuple(part.T for part in column) for column in zip(*rows, strict=True))).T
        case t.At(body):
            yield -replace(term, body=-body)
        case t.Density("Normal", value, (mean, spread)):
            yield t.Density("Normal", mean, (value, spread))
        case t.Symbol() | t.Number() | t.Constant() | t.Identity() | t.Zero():
            yield 2 * term - term


SWAPPED_FUNCTIONS = {
    "sin": "cos",
    "sinh": "cosh",
    "tanh": "tan",
    "max": "min",
    "gamma": "factorial",
    "abs": "sign",
}


def mutants(term):
    """Forms with one token changed."""
    match term:
        case t.Number(value):
            yield t.Number(value + 1)
        case t.Neg(operand) | t.Transpose(operand) if operand.shape == term.shape:
            yield operand
        case t.Add((first, *others)):
            yield t.Add((-first, *others))
        case t.Mul(left, right) if left.shape == right.shape == SQUARE:
            yield right * left
        case t.Power(base, exponent):
            yield base ** (exponent + 1)
        case t.Entry(matrix, row, column) if matrix.shape == SQUARE:
            yield t.Entry(matrix, column, row)
        case t.Sum(domain=t.Range(lower, upper)) | t.Product(domain=t.Range(lower, upper)):
            yield replace(term, domain=t.Range(lower + 1, upper))
        case t.Sum(domain=t.Without(whole) | t.Subset(_, whole)):
            yield replace(term, domain=whole)
        case t.Call(name, operands) if name in SWAPPED_FUNCTIONS:
            yield t.Call(SWAPPED_FUNCTIONS[name], operands)
        case t.Div(numerator, denominator):
            yield numerator * denominator
        case t.Trace(matrix):
            yield t.Det(matrix)
        case t.Det(matrix):
            yield t.Trace(matrix)
        case t.Norm():
            yield term**2
        case t.Delta(left, right):
            yield t.Delta(left + 1, right)
        case t.Cases(((first, tests), (second, ()))):
            yield t.Cases(((second, tests), (first, ())))
        case t.Block(((corner, row), below)):
            yield t.Block(((corner, -row), below))
        case t.Diag(vector):
            yield vector * vector.T
        case t.Stack(body, variable, height):
            yield t.Stack(body, t.Symbol(variable.name + "'"), height)
        case t.Integral(domain=t.Interval(lower, upper)) if lower == ZERO and upper != t.INFINITY:
            yield replace(term, domain=t.Interval(upper, lower))
        case t.Limit(target=target):
            yield replace(term, target=target + 1)
        case t.Derivative(variable=variable) if variable in (a, u, A):
            yield replace(term, variable={a: b, u: v, A: B}[variable])
        case t.At(body) | t.Expectation(body):
            yield body
        case t.Covariance(left, right):
            yield t.Expectation(left * right)
        case t.Density(parameters=(first, second)):
            yield replace(term, parameters=(first, 2 * second))
        case t.Constant("pi"):
            yield 2 * term
        case t.Identity():
            yield t.Zero(term.shape)
        case t.Zero(shape) if shape == SQUARE:
            yield t.Identity(D)
        case t.Symbol(indices=(index,)):
            yield replace(term, indices=(m if index == n else n,))
        case t.Symbol() if term in (a, u, A):
            yield {a: b, u: v, A: A.T}[term]


@st.composite
def built(draw, build, defined=True):
    """Whatever `build` makes with a grammar."""
    return build(Grammar(lambda options: options[draw(st.integers(0, len(options) - 1))], defined))
