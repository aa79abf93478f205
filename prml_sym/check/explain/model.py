"""A route is one set of facts from which a step might follow. With a reading, it is an attempt."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from prml_sym.check.explain.one_sided import one_sided
from prml_sym.check.resolve.statements import Statement
from prml_sym.claims import Claim, Context, Premise, Stage, Verdict
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.kernel.rules import Goal, Posed
from prml_sym.kernel.theorems import Theorem
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import expand


@dataclass(frozen=True)
class Route:
    """With no field set: the scope's definitions and bounds."""

    without: frozenset[Key] = frozenset()
    """Symbols whose definitions are left out."""
    probability: bool = False
    """By the sum and product rules."""
    equations: tuple[Statement, ...] = ()
    start: Statement | None = None
    """An earlier result for the same left side."""
    target: Statement | None = None
    """The step gives a value, which is to make this equation hold."""
    script: Context | None = None
    stage: Stage | None = None
    """The script's line that the step is taken to be."""
    extra: tuple[Hypothesis, ...] = ()
    is_whole: bool = False
    """Its equations are all that the text states of the step's symbols."""
    lent: tuple[Statement, ...] = ()
    """Definitions from earlier sections."""
    in_range: bool = False
    """The arguments of the named densities are taken to be where those have a value."""
    is_total: bool = False
    """A derivative also acts on the data, through their model."""
    is_worked_out: bool = False
    """It finds what the step's left side must be, where the step might pass for a definition."""
    is_constrained: bool = False
    """It adds a Lagrangian's constraints, without which its derivatives leave the multipliers open."""
    redefines: bool = False
    """Its `start` takes the left side for an earlier function in other variables, as later steps do."""

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (*self.equations, *filter(None, (self.start, self.target)))

    @property
    def is_trusted(self) -> bool:
        guessed = any(isinstance(hypothesis.origin, Guess) for hypothesis in self.extra)
        return not guessed and all(statement.is_trusted for statement in self.statements)

    @property
    def is_choice(self) -> bool:
        return bool(self.target or (self.stage and self.stage.goal is not None))

    @property
    def at_a_point(self) -> bool:
        """The step is to hold only where some equation does."""
        return bool(self.equations or self.target or (self.script and picks_a_point(self.script)))

    @property
    def is_remote(self) -> bool:
        return bool(self.equations or self.target or (self.at_a_point and not self.stage))


@dataclass(frozen=True)
class Attempt:
    route: Route
    reading: Reading
    goal: Goal
    posed: Posed
    dependent: tuple[t.Symbol, ...] = ()
    """Symbols that were made functions of a derivative's variable."""
    gaps: tuple[Doubt, ...] = ()
    """In the premises."""
    has_network: bool = False
    """An undefined loss was made a function of the outputs of a forward pass that the text gives whole."""
    has_loss: bool = False
    """The same, whole or not."""

    @property
    def claim(self) -> Claim:
        return self.posed.claim

    @cached_property
    def one_sided(self) -> frozenset[Key]:
        """Symbols on one side only, which no equation of the route ties to the other."""
        context = self.claim.context
        if self.route.target:
            own = q.unknowns(self.claim.fact, context.definitions)
            return own - q.unknowns(self.route.target.fact, context.definitions)
        if self.route.is_worked_out and (ends := q.sides(self.claim.fact)):
            return q.unknowns(ends[1], context.definitions) - q.reached(ends[:1], context.definitions)
        equations = filter(q.is_equation, context.assumptions if self.route.at_a_point else ())
        return one_sided(self.claim, (*self.distributions, *equations))

    @property
    def distributions(self) -> list[t.Fact]:
        return [fact for fact in self.claim.context.assumptions if q.contains(fact, t.Distributed)]

    @property
    def doubts(self) -> list[Doubt]:
        """The reading's, less those that the context has settled."""
        random = [fact for fact in self.claim.context.assumptions if isinstance(fact, t.Random)]
        is_iid = len(random) == 1 and random[0].independent_members
        settled = {
            "random": bool(self.distributions) or is_iid,
            "upstream": self.has_network and not self.one_sided,
        }
        if self.route.probability and any(doubt.kind == "values" for doubt in self.reading.doubts):
            settled["values"] = q.sums_only_states(expand(self.claim.fact, self.claim.context.definitions))
        unseen = [Doubt("upstream", "the forward pass may have paths that the text does not give")]
        found = [doubt for doubt in self.reading.doubts if not settled.get(doubt.kind)]
        return found + unseen * (self.has_loss and not settled["upstream"])

    @property
    def in_force(self) -> tuple[Hypothesis, ...]:
        context = self.claim.context
        premises: tuple[Premise, ...] = (*context.definitions, *context.assumptions)
        return (*self.posed.consumed, *(self.posed.sources[p] for p in premises if p in self.posed.sources))


@dataclass(frozen=True)
class Finding:
    attempt: Attempt
    verdict: Verdict
    theorem: Theorem | None = None

    @property
    def holds(self) -> bool:
        return self.verdict.outcome in ("proved", "tested")


def picks_a_point(context: Context) -> bool:
    return any(map(q.picks_a_point, context.assumptions))
