"""The values that pass between the front doors, the judge and the engines. All are frozen and hashable."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Protocol

from prml_sym.results import Outcome
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Definition, Fact, Symbol
from prml_sym.terms.substitution import definitions_used

Premise = Definition | Fact


@dataclass(frozen=True)
class Context:
    definitions: tuple[Definition, ...] = ()
    assumptions: tuple[Fact, ...] = ()
    lemmas: tuple[Lemma, ...] = ()
    """Consequences of the rest. The judge may hand them to the prover; no engine reads this field."""

    def extended(self, *premises: Premise) -> Context:
        """With more premises. A new definition replaces an older one of the same symbol."""
        definitions = {d.head.key: d for d in (*self.definitions, *premises) if isinstance(d, Definition)}
        facts = (fact for fact in (*self.assumptions, *premises) if isinstance(fact, Fact))
        kept = all(definitions[old.head.key] == old for old in self.definitions)
        lemmas = (lemma for lemma in self.lemmas if kept and not self._changes_meaning(lemma.fact, premises))
        return Context(tuple(definitions.values()), tuple(dict.fromkeys(facts)), tuple(lemmas))

    def _changes_meaning(self, fact: Fact, premises: tuple[Premise, ...]) -> bool:
        """A derivative sees through a symbol once it is defined, and an expectation once it is random."""
        defined = {p.head.key for p in premises if isinstance(p, Definition) and p not in self.definitions}
        random = {key for p in premises if p not in self.assumptions for key in _made_random(p)}
        if not defined and not random:
            return False
        parts = (fact, *definitions_used((fact,), self.definitions))
        free = frozenset[Key]().union(*(part.free for part in parts))
        averages = (n for part in parts for n in part.walk() if isinstance(n, t.Average))
        return bool(defined & free or (random & free and any(True for _ in averages)))


def _made_random(premise: Premise) -> list[Key]:
    match premise:
        case t.ForAll(body):
            return _made_random(body)
        case t.Distributed(t.Density(value=Symbol() as symbol)):
            return [symbol.key]
        case t.Random(symbols):
            return [symbol.key for symbol in symbols]
    return []


@dataclass(frozen=True)
class Claim:
    """`fact` holds at every point that satisfies `context` and at which its sides are defined."""

    fact: Fact
    context: Context = Context()


@dataclass(frozen=True, eq=False)
class Lemma:
    """A fact that a proof may use once all its `obligations` are proved.

    Like a claim, it holds only where its sides are defined, and a proof may use it only there.
    """

    fact: Fact
    obligations: tuple[Claim, ...]
    named: bool = False
    """The claim asks for it, so it is tried at once."""
    cited: bool = False
    """It is quoted from outside, so its obligations need only withstand the hunt for a counterexample."""


@dataclass(frozen=True)
class Proof:
    used: tuple[Fact, ...]
    """The assumptions that the proof may rest on: the claim follows from these and the definitions alone."""
    is_algebraic: bool = True
    """It needed neither analysis nor a split into cases, which is where a false proof is likeliest."""


@dataclass(frozen=True)
class NoProof:
    reason: Literal["undecided", "unsupported", "budget", "contradictory"]
    detail: str = ""


@dataclass(frozen=True)
class Counterexample:
    values: tuple[tuple[str, str], ...]
    """Each symbol's LaTeX with its value in plain text, sizes first: ("x_{1}", "1/2"), ("N", "2")."""
    left: str
    right: str


@dataclass(frozen=True)
class Evidence:
    """What the numeric back end saw."""

    samples: int
    """Points of the context at which both sides were defined and were compared."""
    witnessed: bool
    """Some point satisfies the context, with the sides defined as far as they could be computed."""
    counterexample: Counterexample | None = None
    detail: str = ""
    """Why there are no samples, for the user."""
    related: tuple[Fact, ...] = ()
    """The assumptions that share a symbol with the claim, if only through others. The rest had no effect."""
    narrowness: str = ""
    """Why the points are too special to stand for a proof, as in "only at size 1"; empty if they are not."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str | None = None
    message: str = ""
    conditions: tuple[Fact, ...] = ()
    used: tuple[Premise, ...] = ()
    samples: int = 0
    counterexample: Counterexample | None = None


Effort = Literal["full", "probe", "trial", "test", "audit", "domain", "witness"]
TRIALS: tuple[Effort, ...] = ("trial", "test")


class Judge(Protocol):
    """How the check and the scripts ask for a verdict. The runner adds the seed and the time limit.

    With `effort="probe"` only the numeric back end runs, on a few points: a quick way to sift readings and
    mends, which gives `tested`, `refuted` or `unknown`. A `"trial"` is for a claim whose context is a guess,
    and so often false: the hunt for a counterexample comes before any long search for a proof. Its
    refutations are judged again in full before they are reported. A `"test"` is a trial for a caller that has
    no more use for `proved` than for `tested`, so there is no long search. With `"audit"` the prover does its
    utmost even on a claim that has a counterexample, so that a false proof would show as a conflict.

    Two efforts ask another question than whether the claim holds. `"domain"` gives `refuted`, with the reason
    `domain`, if at some point of the context just one side has no value; otherwise `unknown`.
    `"witness"` ignores the fact, and asks whether anything satisfies the context: `tested` if a point does,
    and otherwise `unknown`, with the reason `contradictory` if it is shown that none can.
    """

    def __call__(self, claim: Claim, effort: Effort = "full") -> Verdict: ...


@dataclass(frozen=True)
class Stage:
    """One line of a script, with just what is known at that line."""

    role: Literal["definition", "assumption", "derived", "sufficient", "cited"]
    statement: Premise
    context: Context
    """The hypotheses of this line, with the earlier results that hold under them. Never its own result."""
    tag: str | None = None
    goal: Fact | None = None
    """For a `sufficient` line: the equation that the choice in `statement` makes true."""


@dataclass(frozen=True)
class AnswerKey:
    """A script as context for anyone's write-up of its exercise."""

    exercise: str
    symbols: tuple[Symbol, ...]
    """Every symbol that the script declares or defines, with formal indices and arguments."""
    stages: tuple[Stage, ...]
