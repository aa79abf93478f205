"""Random variables, events and their probabilities, and what a model says of them.

A `Variable` is random. A `Symbol` or a `Run` beside it in `Takes` is one of its states, so p(x_n) is
`Prob((Takes(Variable("x", (n,)), Symbol("x", indices=(n,))),))`. Each `law` is one arbitrary joint
distribution of all the variables, positive at every state. One named p_{a} is smooth in a, and a
`Derivative` by a is one along any direction. A claim with these nodes goes to `kernel.probability`, and no
other part of an engine meets them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts, node
from prml_sym.terms.nodes import Fact, Symbol, Term

Show = Callable[[Node], str]


def _listed(parts: Iterable[Node], show: Show) -> str:
    return ", ".join(map(show, parts))


def _given(parts: tuple[Node, ...], show: Show) -> str:
    return rf" \mid {_listed(parts, show)}" if parts else ""


def _members(name: str, span: tuple[Term, ...], show: Show) -> str:
    stem = f"{{{name}}}" if "_" in name else name
    return f"{stem}_{{{':'.join(map(show, span))}}}" if span else name


@node
class Variable(Term):
    """`span` is empty, or a member's index, or the first and last of some members, which may be none."""

    name: str
    span: tuple[Term, ...] = ()

    @property
    def state(self) -> Symbol | Run:
        """The value that has its own name."""
        return self.state_named(self.name)

    def state_named(self, name: str) -> Symbol | Run:
        return Run(name, *self.span) if len(self.span) == 2 else Symbol(name, indices=self.span)

    def to_latex(self, show: Show) -> str:
        return _members(self.name, self.span, show)


@node
class Run(Term):
    """The symbols from `name`_`first` to `name`_`last`, as the state of as many variables."""

    name: str
    first: Term
    last: Term

    def _free(self) -> frozenset[Key]:
        return super()._free() | {Key(self.name, 1)}

    def to_latex(self, show: Show) -> str:
        return _members(self.name, (self.first, self.last), show)


# Events. So is a `Relation` between terms with variables in them, and a `ForAll` over a range of events.


@node
class Takes(Fact):
    variable: Variable
    value: Term

    def to_latex(self, show: Show) -> str:
        own = self.value == self.variable.state
        return show(self.variable) if own else f"{show(self.variable)} = {show(self.value)}"


@node
class Not(Fact):
    event: Fact

    def to_latex(self, show: Show) -> str:
        return f"({show(self.event)})^{{c}}"


@node
class AllOf(Fact):
    events: tuple[Fact, ...]

    def to_latex(self, show: Show) -> str:
        return r" \cap ".join(f"({show(event)})" for event in self.events) or r"\Omega"


def any_of(*events: Fact) -> Fact:
    return Not(AllOf(tuple(map(Not, events))))


@node
class Indicator(t.Abbreviation):
    """1 if all the facts hold, and otherwise 0."""

    facts: tuple[Fact, ...]

    def unfold(self) -> Term:
        return t.Cases(((t.ONE, self.facts), (t.ZERO, ())))

    def to_latex(self, show: Show) -> str:
        return rf"\mathbb{{1}}\left[{_listed(self.facts, show)}\right]"


# Numbers that a law gives


@node
class Prob(Term):
    """That all `events` happen if all of `given` do. Of continuous variables' states, it is the density."""

    events: tuple[Fact, ...]
    given: tuple[Fact, ...] = ()
    law: str = "p"

    def to_latex(self, show: Show) -> str:
        return f"{self.law}({_listed(self.events, show)}{_given(self.given, show)})"


@node
class Mean(Term):
    """Of `body` over the variables in it."""

    body: Term
    given: tuple[Fact, ...] = ()
    law: str = "p"

    def to_latex(self, show: Show) -> str:
        return rf"\mathbb{{E}}\left[{show(self.body)}{_given(self.given, show)}\right]"


@node
class Cdf(Term):
    """The distribution function of `variable`, which the text calls `name`, or its inverse."""

    name: str
    variable: Variable
    at: Term
    inverse: bool = False

    def to_latex(self, show: Show) -> str:
        return f"{self.name}{'^{-1}' * self.inverse}({show(self.at)})"


@node
class OverStates(Term):
    """The sum or the maximum of `body` as `value` runs through the states of `variable`.

    An integral over a continuous variable is such a sum. The states of a family's members are bound by name,
    so the binding reaches into definitions, and into a `Run` that has them among others.
    """

    body: Term
    value: Symbol | Run
    variable: Variable
    operation: Literal["sum", "max"] = "sum"

    def to_latex(self, show: Show) -> str:
        return rf"\left(\{self.operation}_{{{show(self.value)}}} \left[{show(self.body)}\right]\right)"


# What a model says. `Member(variable, Finite(...))` lists a variable's states, and a `Relation` bounds them.


@node
class Independent(Fact):
    """If not `holds`, it says that the independence fails for some distribution that the context allows."""

    left: tuple[Variable, ...]
    right: tuple[Variable, ...]
    given: tuple[Variable, ...] = ()
    law: str = "p"
    holds: bool = True

    def to_latex(self, show: Show) -> str:
        sign = r"\not" * (not self.holds) + r"\perp\!\!\!\perp"
        return f"{_listed(self.left, show)} {sign} {_listed(self.right, show)}{_given(self.given, show)}"


class Factor(NamedTuple):
    term: Term
    loops: tuple[tuple[Symbol, t.Range], ...]
    """The products that it stands under, the outermost first."""


@node
class Factorises(Fact):
    """A graphical model. The variables that it leaves out depend on its own in any way.

    If every factor of `product` is a `Prob`, the graph is directed, each variable stands before a bar at most
    once, and those that never do have any joint distribution. Otherwise the factors are positive potentials,
    and `joint` is proportional to their product. A product may run to infinity.
    """

    joint: Prob
    product: Term

    @property
    def factors(self) -> list[Factor]:
        return list(factors_of(self.product))

    @property
    def is_directed(self) -> bool:
        return all(isinstance(factor.term, Prob) for factor in self.factors)

    def to_latex(self, show: Show) -> str:
        sign = "=" if self.is_directed else r"\propto"
        joint = show(self.joint) if self.joint.events else rf"{self.joint.law}(\dots)"
        return f"{joint} {sign} {show(self.product)}"


def factors_of(term: Term, loops: tuple[tuple[Symbol, t.Range], ...] = ()) -> Iterator[Factor]:
    match term:
        case t.Mul(left, right):
            yield from (*factors_of(left, loops), *factors_of(right, loops))
        case t.Product(body, index, t.Range() as span):
            yield from factors_of(body, (*loops, (index, span)))
        case _:
            yield Factor(term, loops)


@node
class Continuous(Fact):
    """No single value has any probability. With `uniform`, it is uniform between 0 and 1."""

    variable: Variable
    uniform: bool = False

    def to_latex(self, show: Show) -> str:
        said = r"\sim U(0, 1)" if self.uniform else r"\text{ is continuous}"
        return f"{show(self.variable)} {said}"


_REGULARITIES = {
    "independent": "the variables are independent",
    "homogeneous": "the members of a sequence have the same conditional distribution",
    "uniform": "all states are equally likely",
    "one law": "the distributions are one and the same",
}


@node
class Regular(Fact):
    """Something that holds of all the variables and laws at once."""

    kind: Literal["independent", "homogeneous", "uniform", "one law"]

    @property
    def words(self) -> str:
        return _REGULARITIES[self.kind]

    def to_latex(self, show: Show) -> str:
        return rf"\text{{{self.words}}}"


PROBABILISTIC = (Variable, Prob, Mean, Cdf, OverStates, Independent, Factorises, Regular)


def span_of(named: Variable | Run | Symbol) -> tuple[Term, ...]:
    if isinstance(named, Run):
        return named.first, named.last
    return named.span if isinstance(named, Variable) else named.indices


def has_parameter(law: str, parameter: str) -> bool:
    return law.endswith(f"_{{{parameter}}}")


def variables_in(*trees: Node) -> list[Variable]:
    found = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, Variable))
    return list(dict.fromkeys(found))


def variables_of(events: Iterable[Fact]) -> tuple[Variable, ...]:
    return tuple(variables_in(*events))


def density(of: Iterable[Variable], given: Iterable[Variable] = (), law: str = "p") -> Prob:
    """p(of | given), with each variable at the state that has its name."""
    return Prob(tuple(Takes(v, v.state) for v in of), tuple(Takes(v, v.state) for v in given), law)
