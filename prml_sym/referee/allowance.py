"""A bound on the judge's work for one step. It is counted, not timed, so verdicts are the same on any machine."""

from __future__ import annotations

from prml_sym.claims import Claim, Effort, Judge, Verdict
from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import definitions_used

_SEARCH, _INTEGRAL, _SOLVING, _STALLED = 160, 10, 3, 55
_SPENT = Verdict("unknown", "undecided", "the search for grounds was cut short")


class Allowance:
    """A judge that stops sifting once its probes have cost too much. One that ends undecided costs most."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._left = _SEARCH
        self._known: dict[tuple[Claim, Effort], Verdict] = {}

    @property
    def spent(self) -> bool:
        return self._left <= 0

    def renew(self) -> None:
        self._left = _SEARCH

    def __call__(self, claim: Claim, effort: Effort = "full") -> Verdict:
        if (claim, effort) in self._known:
            return self._known[claim, effort]
        if effort == "probe" and self.spent:
            return _SPENT
        verdict = self._known[claim, effort] = self._judge(claim, effort)
        if effort == "probe":
            self._left -= _cost(claim, verdict)
        return verdict


def _cost(claim: Claim, verdict: Verdict) -> int:
    if verdict.reason in ("shape", "contradictory"):
        return 1
    if verdict.outcome == "unknown":
        return _SEARCH if verdict.reason == "timeout" else _STALLED
    parts = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    if any(forms.contains(part, t.Integral, t.Limit) for part in parts):
        return _INTEGRAL
    return _SOLVING if any(map(forms.is_equation, claim.context.assumptions)) else 1
