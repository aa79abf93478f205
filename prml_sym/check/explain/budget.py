"""A bound on the judge's work for one step. It is counted, so no verdict depends on the machine."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.claims import Claim, Effort, Judge, Verdict
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import definitions_used

SEARCH, ASIDE = 60, 24
"""For finding a route or a mend, and for a question whose answer only improves a message."""
_INTEGRAL, _SOLVING, _STALLED = 6, 2, 25
_SPENT = Verdict("unknown", "undecided", "the search was cut short")


class Budget:
    """A judge that stops sifting once its probes have cost too much. One that ends undecided costs most."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._left = SEARCH
        self._known: dict[tuple[Claim, Effort], Verdict] = {}

    @property
    def spent(self) -> bool:
        return self._left <= 0

    def renew(self, amount: int = SEARCH) -> None:
        self._left = amount

    def grant(self, amount: int) -> None:
        self._left = max(self._left, amount)

    def __call__(self, claim: Claim, effort: Effort = "full") -> Verdict:
        if effort == "probe":
            claim = replace(claim, context=replace(claim.context, lemmas=()))
        if (claim, effort) in self._known:
            return self._known[claim, effort]
        if effort == "probe" and self.spent:
            return _SPENT
        verdict = self._known[claim, effort] = self._judge(claim, effort)
        if effort == "probe":
            self._left = 0 if verdict.reason == "timeout" else self._left - _cost(claim, verdict)
        return verdict


def _cost(claim: Claim, verdict: Verdict) -> int:
    if verdict.reason in ("shape", "contradictory"):
        return 1
    parts = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    analytic = any(q.contains(part, t.Integral, t.Limit) for part in parts)
    solving = any(map(q.is_equation, claim.context.assumptions))
    if verdict.outcome == "unknown":
        return _STALLED if analytic or solving else _INTEGRAL
    return _INTEGRAL if analytic else _SOLVING if solving else 1
