"""A step that fails with a law's parameters as presumed may hold with them as other books have them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.restating import confirmed
from prml_sym.check.explain.search import Search
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.kernel.rules import pose
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q


def under_rival_parameters(search: Search, each: Attempt) -> Finding | None:
    goal = each.goal
    trees = (each.claim.fact, *each.claim.context.definitions, *each.claim.context.assumptions)
    laws = (part for tree in trees if q.contains(tree, t.Density) for part in tree.walk())
    families = list(dict.fromkeys(law.family for law in laws if isinstance(law, t.Density) and law.presumed))
    for chosen in dict.fromkeys((tuple(families), *((family,) for family in families))) if families else ():
        texts: dict[str, None] = {}

        def changed(tree: Any, chosen: tuple[str, ...] = chosen, texts: dict[str, None] = texts) -> Any:
            if tree is None or not q.contains(tree, t.Density):
                return tree
            if isinstance(tree, t.Density) and tree.presumed and tree.family in chosen:
                rival = tree.record.rival
                assert rival is not None
                texts[rival.text] = None
                return t.Density(rival.family, tree.value, rival.parameters(*tree.parameters))
            return tree.map(changed)

        fact, hypotheses = changed(goal.fact), [replace(h, fact=changed(h.fact)) for h in goal.hypotheses]
        hypotheses += (Hypothesis(None, Guess("unstated", text=text)) for text in texts)
        other = replace(goal, fact=fact, hypotheses=tuple(hypotheses))
        posed = pose(other) if texts else None
        if posed and (finding := confirmed(search, replace(each, goal=other, posed=posed))):
            return finding
    return None
