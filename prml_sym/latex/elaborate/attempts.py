"""One reading of one formula, begun again whenever it changes what a letter is."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from prml_sym.input_limits import NESTING, RELATION_SIZE, LimitExceeded
from prml_sym.latex.elaborate.expressions import Reader
from prml_sym.latex.notation.ambiguity import NO_CHOICES, Choices, Questions
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.terms.node import Key

Result = TypeVar("Result")
_MOST_RETRIES = 20


def attempt(
    lexicon: Lexicon,
    job: Callable[[State], Result],
    choices: Choices = NO_CHOICES,
    questions: Questions | None = None,
    *,
    learning: bool = False,
) -> tuple[State, Result]:
    emboldened: set[Key] = set()
    indexed: set[str] = set()
    for retries in range(_MOST_RETRIES):
        state = Reader(lexicon, choices, {} if questions is None else questions, learning=learning)
        state.emboldened, state.indexed = emboldened, indexed
        try:
            result = job(state)
        except LimitExceeded as error:
            raise Unreadable(f"the formula is {error}") from None
        except RecursionError:
            raise Unreadable(f"the formula is {NESTING.message}") from None
        if not state.again or retries * state.factors > RELATION_SIZE.most:  # The huge get fewer tries.
            break
    return state, result
