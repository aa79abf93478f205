"""The calculus of variations."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Eq, Exercise, diff, subs


def first_variation(functional: Any, function: Any, direction: Any, epsilon: Any) -> Any:
    """The rate at which `functional` changes as `function` starts to move along `direction`."""
    return subs(diff(subs(functional, {function: function + epsilon * direction}), epsilon), {epsilon: 0})


def vanishes_everywhere(ex: Exercise, functional_derivative: Any) -> None:
    """Passes from a first variation that is zero in every direction to a condition at each point."""
    ex.assume(
        Eq(functional_derivative, 0),
        cite="the fundamental lemma of the calculus of variations",
        why="The first variation is zero in every direction only if, at each point,",
    )
