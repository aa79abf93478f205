"""What English words call a parameter: "with scale $b$", "$b$ is the rate", "and $w$ the width"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from prml_sym.check.prose.mentions import plain
from prml_sym.documents.model import Formula
from prml_sym.latex.notation.declarations import Name

_ROLES = {
    "rate": r"rate|inverse[- ]scale",
    "scale": r"scale",
    "mean": r"mean|expected value|expectation",
    "mode": r"mode|median|half[- ]life",
    "logarithm": r"logits?|log[- ](?:odds|variance|rate|probabilities)|odds",
    "variance": r"(?:co)?variance",
    "deviation": r"standard deviation",
    "precision": r"precision|concentration|sample size",
    "width": r"(?:half[- ])?width|length",
    "failure": r"failure probability|probability of failure",
}
_ROLE = "(?:" + "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items()) + ")"
_BEFORE = re.compile(rf"\b{_ROLE}(?: param\w+| matrix)?(?: is| being)?$")
_AFTER = re.compile(rf",? ?(?:(?:is|as|be|being|denotes) )?(?:the|a|its) (?:\w+ )??{_ROLE}\b")
_NEAR = 60


def parameter_roles(formulas: Sequence[Formula]) -> tuple[tuple[Name, str], ...]:
    found = []
    for formula in (each for each in formulas if each.inline):
        said = _BEFORE.search(plain(formula.before[-_NEAR:])) or _AFTER.match(plain(formula.after[:_NEAR]))
        if said and said.lastgroup:
            signs = (at for at, token in enumerate(formula.tokens) if token.text in ("=", ">", r"\in"))
            found.append((tuple(formula.tokens[: next(signs, None)]), said.lastgroup))
    return tuple(found)
