"""A letter that was typed for one of like shape or name, as u is for mu and a for alpha."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from prml_sym.check.fixes.side import VALUES, Side
from prml_sym.check.fixes.splice import Splice, joined
from prml_sym.latex.syntax.spans import Span

_PAIRS = (
    r"a \alpha, b \beta, B \beta, e \epsilon, k \kappa, l \ell, l \lambda, m \mu, u \mu, n \eta, v \nu, "
    r"p \rho, r \tau, r \gamma, y \gamma, t \tau, s \sigma, w \omega, x \chi, \eta \nu, \mu \nu, \xi \zeta, "
    r"\xi \epsilon, \xi \varepsilon, \delta \sigma, \phi \psi, u v"
)
_ALIKE = [pair for typed in _PAIRS.split(", ") for pair in (typed.split(), typed.split()[::-1])]


def look_alikes(side: Side, other: Side, strangers: Collection[str]) -> Iterator[Splice]:
    """All of the side's `strangers` at once, since a formula is copied with its source's letters."""
    ours, theirs = _letters(side), set(_letters(other).values())
    alone = set(ours.values()).intersection(strangers) - theirs
    meant = {typed: like for typed, like in reversed(_ALIKE) if typed in alone and like in theirs}
    places = sorted(at for at, letter in ours.items() if letter in meant)
    if places and len(set(meant.values())) == len(meant):
        span = Span(places[0], places[-1] + 1)
        texts = (meant[side.tokens[at].text] if at in places else side.tokens[at].text for at in range(*span))
        change = " and ".join(f"{b} for {a}" for a, b in sorted(meant.items()))
        yield Splice(span, joined(*texts), f"with {change}")


def _letters(side: Side) -> dict[int, str]:
    """The plain ones outside subscripts, by their places among the tokens."""
    factors = (factor for _, factor in side.factors(*VALUES, "argument", "exponent"))
    return {
        each.base.start: side.tokens[each.base.start].text
        for each in factors
        if each.kind == "symbol" and each.base.end == each.base.start + 1
    }
