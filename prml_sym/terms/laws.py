"""That a term has a named law, as plain claims about expectations or densities.

An affine function of Gaussians is Gaussian, so its mean and covariance say all. Any other law is fixed by its
Laplace or Mellin transform on an interval. A posterior is proportional to the prior times the likelihood.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, node
from prml_sym.terms.nodes import Fact, Term, call
from prml_sym.terms.reducible import Part, Reducible, Way, degrees
from prml_sym.terms.substitution import expand, free_symbols, fresh
from prml_sym.terms.up_to import Irreducible


@node
class Follows(Reducible):
    """`density.value` has this law, given the random symbols in its parameters and those in `given`."""

    density: t.Density
    given: tuple[t.Symbol, ...] = ()

    def to_latex(self, show: Callable[[Node], str]) -> str:
        value, _, law = show(t.Distributed(self.density)).partition(r" \sim ")
        return value + (r" \mid " + ", ".join(map(show, self.given)) if self.given else "") + rf" \sim {law}"

    def ways(self, definitions: Sequence[t.Definition], assumptions: tuple[Fact, ...]) -> list[Way]:
        density = expand(self.density, definitions)
        laws = {fact: expand(law, definitions) for fact in assumptions if (law := law_in(fact)) is not None}
        if not all(isinstance(law.value, t.Symbol) for law in laws.values()):
            raise Irreducible("a law of something other than a symbol is assumed")
        random = {_key(law) for law in laws.values()}
        conditions = (*density.parameters, *(expand(each, definitions) for each in self.given))
        given = random & {symbol.key for term in conditions for symbol in _unaveraged(term)}
        fixed = {fact: law for fact, law in laws.items() if _key(law) in given}
        free = _ancestors(density.value.free, [law for fact, law in laws.items() if fact not in fixed])
        if any(isinstance(fact, t.Random) and fact.free & density.value.free for fact in assumptions):
            raise Irreducible("a symbol in it is random, and has no named law")
        members = (s for s in free_symbols(density.value) if s.key in random and s.indices)
        if not all(
            any(law.value == s or q.quantifiers(f) for f, law in laws.items() if _key(law) == s.key)
            for s in members
        ):
            raise Irreducible("a member of a family has no law")
        if not free:
            raise Irreducible("nothing with a known law is left to vary")
        if any(_parents(law) & set(map(_key, free)) for law in fixed.values()):
            return [_posterior(density, laws, fixed, assumptions)]
        read = {s for term in (density.value, *free) for s in free_symbols(term) if s.key in given}
        if any(s.indices for s in read) and not read <= {s for term in conditions for s in _unaveraged(term)}:
            raise Irreducible("only some members of a family are given")
        kept = _without_laws(assumptions, fixed)
        # To be given x = y + z is less than to be given both, so then a counterexample shows nothing.
        is_exact = given <= t.Add((*self.density.parameters, *self.given)).free
        if density.family == "Normal" and _is_gaussian(density.value, free):
            return [Way(tuple(part._replace(follows=is_exact) for part in _moments(density)), kept)]
        taken = self.free.union(*(part.free for part in (*definitions, *assumptions)))
        s = fresh(t.Symbol("s", density.value.shape), taken | {d.head.key for d in definitions})
        ways = [
            Way((part._replace(follows=is_exact),), (*kept, *needs))
            for part, needs in _transforms(density, s)
        ]
        if not ways:
            raise Irreducible("a claim that something has this law is not checked")
        return ways


def law_in(fact: Node) -> t.Density | None:
    inner = q.unquantified(fact)
    return inner.density if isinstance(inner, t.Distributed) else None


def _key(law: t.Density) -> Key:
    assert isinstance(law.value, t.Symbol)
    return law.value.key


def _parents(law: t.Density) -> frozenset[Key]:
    return t.Add(law.parameters).free


def _unaveraged(tree: Node) -> Iterator[t.Symbol]:
    if isinstance(tree, t.Symbol):
        yield tree
    if not isinstance(tree, t.Average):
        yield from (symbol for child in tree.children for symbol in _unaveraged(child))


def _ancestors(keys: frozenset[Key], laws: list[t.Density]) -> list[t.Density]:
    found = [law for law in laws if _key(law) in keys]
    wider = keys.union(*map(_parents, found))
    return found if wider == keys else _ancestors(wider, laws)


def _without_laws(assumptions: tuple[Fact, ...], laws: dict[Fact, t.Density]) -> tuple[Fact, ...]:
    """These symbols take any one value that they can."""
    kept = [fact for fact in assumptions if fact not in laws]
    for fact, law in laws.items():
        for need in law.requirements():
            for quantifier in reversed(q.quantifiers(fact)):
                need = replace(quantifier, body=need)
            kept.append(need)
    return tuple(dict.fromkeys(kept))


def _is_gaussian(value: Term, laws: list[t.Density]) -> bool:
    random = set(map(_key, laws))

    def is_affine(term: Term) -> bool:
        found = degrees(term, random, {})
        return found is not None and found <= {0, 1} and not any(map(bends, term.walk()))

    def bends(part: Node) -> bool:
        """Such as |x| and x^2/x, which have the degree 1 too."""
        inner = part.denominator if isinstance(part, t.Div) else part
        is_curved = isinstance(part, t.Div | t.Power | t.Norm | t.Call)
        return is_curved and not inner.free.isdisjoint(random)

    return is_affine(value) and all(
        law.family == "Normal" and is_affine(law.parameters[0]) and law.parameters[1].free.isdisjoint(random)
        for law in laws
    )


def _moments(density: t.Density) -> tuple[Part, ...]:
    x, (mean, spread) = density.value, density.parameters
    return (
        Part(t.Relation("=", t.Expectation(x), mean), "the mean is another"),
        Part(t.Relation("=", t.Covariance(x, x), spread), f"the {'co' * (not x.scalar)}variance is another"),
    )


def _posterior(
    density: t.Density, laws: dict[Fact, t.Density], data: dict[Fact, t.Density], assumed: tuple[Fact, ...]
) -> Way:
    x = density.value
    priors = {fact: law for fact, law in laws.items() if law.value == x and not q.quantifiers(fact)}
    if not isinstance(x, t.Symbol) or not q.is_plain(x) or len(priors) != 1 or x.key in _parents(density):
        raise Irreducible("a law given the descendants of something other than one symbol is not checked")
    known = priors | data
    others = {_key(law) for fact, law in laws.items() if fact not in known}
    (prior,) = priors.values()
    if any(_parents(law) & others for law in known.values()):
        raise Irreducible("the posterior is an average over other unknowns")
    if q.unquantified(prior.requirements()[-1]) != density.requirements()[-1]:
        raise Irreducible("the posterior and the prior have other supports")
    joint: Term = prior
    for fact, law in ((fact, law) for fact, law in data.items() if x.key in _parents(law)):
        if x.key in law.requirements()[-1].free:
            raise Irreducible("the support of the data moves with the unknown")
        likelihood: Term = law
        for quantifier in reversed(q.quantifiers(fact)):
            likelihood = t.Product(
                likelihood, quantifier.variable, _observed(quantifier.domain, law, density)
            )
        joint = joint * likelihood
    part = Part(t.UpTo("factor", joint, density, (x,)), "it is no multiple of the prior times the likelihood")
    return Way((part,), _without_laws(assumed, known))


def _observed(stated: t.Domain, law: t.Density, posterior: t.Density) -> t.Domain:
    """Where the law has no last member, the data are those that the posterior sums over."""
    if isinstance(stated, t.Range) and stated.upper != t.INFINITY:
        return stated
    summed = {part.domain for part in posterior.walk() if isinstance(part, t.Sum) and _key(law) in part.free}
    if len(summed) != 1:
        raise Irreducible("the number of observations is not stated")
    return summed.pop()


def _exp(x: Term) -> Term:
    return call("exp", x)


_LAPLACE: dict[str, Callable[..., Term]] = {
    "Gam": lambda s, a, b: (b / (b + s)) ** a,
    "Poisson": lambda s, rate: _exp(rate * (_exp(-s) - 1)),
    "Bern": lambda s, p: 1 - p + p * _exp(-s),
    "Bin": lambda s, n, p: (1 - p + p * _exp(-s)) ** n,
    "GeomFailures": lambda s, p: p / (1 - (1 - p) * _exp(-s)),
    "Geom": lambda s, p: p * _exp(-s) / (1 - (1 - p) * _exp(-s)),
    "U": lambda s, a, b: (_exp(-s * a) - _exp(-s * b)) / (s * (b - a)),
    "Laplace": lambda s, mean, b: _exp(-s * mean) / (1 - (b * s) ** 2),
    "Gumbel": lambda s, mode, b: _exp(-s * mode) * call("gamma", 1 + b * s),
}
"""The mean of exp(-s x), for s > 0."""
_MELLIN: dict[str, Callable[..., Term]] = {
    "Gam": lambda s, a, b: call("gamma", a + s) / (call("gamma", a) * b**s),
    "Beta": lambda s, a, b: call("beta", a + s, b) / call("beta", a, b),
    "Rayleigh": lambda s, b: (2 * b**2) ** (s / 2) * call("gamma", 1 + s / 2),
}
"""The mean of x^s, for 0 < s < 1."""


def _transforms(density: t.Density, s: t.Symbol) -> Iterator[tuple[Part, tuple[Fact, ...]]]:
    """Each with where it is taken."""
    family, x, parameters = density.family, density.value, density.parameters
    match family:
        case "Expon":
            family, parameters = "Gam", (t.ONE, *parameters)
        case "ChiSquared":
            family, parameters = "Gam", (parameters[0] / 2, t.ONE / 2)
        case "InvGam":
            family, x = "Gam", 1 / x
        case "LogNormal":
            family, x = "Normal", call("log", x)
    differ = "the moment-generating functions differ"
    if family == "Normal":
        mean, spread = parameters
        value = _exp(s.T * mean + s.T * spread * s / 2)
        yield Part(t.Relation("=", t.Expectation(_exp(s.T * x)), value), differ), ()
    if family in _LAPLACE:
        part = Part(t.Relation("=", t.Expectation(_exp(-s * x)), _LAPLACE[family](s, *parameters)), differ)
        yield part, (s > 0, *([s * parameters[1] < 1] if family == "Laplace" else []))
    if family in _MELLIN:
        fact = t.Relation("=", t.Expectation(x**s), _MELLIN[family](s, *parameters))
        yield Part(fact, "the moments of order s differ"), (s > 0, s < 1)
