"""The slips that people make. Each has a generator of the splices that would undo it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum

from prml_sym.check.fixes.side import Side
from prml_sym.check.fixes.slips import factors, indices, numbers, powers, signs, symbols
from prml_sym.check.fixes.splice import Splice
from prml_sym.check.fixes.vocabulary import Vocabulary


class Slip(Enum):
    """Each kind, with how common it is against the others."""

    def __init__(self, share: float, undo: Callable[[Side, Vocabulary], Iterator[Splice]] | None) -> None:
        self.share, self.undo = share, undo

    WRONG_RELATION = 100, None
    """Of the slips in an inequality. It and the next are not found in a side alone."""
    MISCOPIED = 3, None
    WRONG_SIGN = 30, signs.wrong_sign
    LOST_MINUS = 6, signs.lost_minus
    WRONG_OVERALL_SIGN = 0.5, signs.wrong_overall_sign
    REVERSED_DIFFERENCE = 1.5, signs.reversed_difference
    LOST_COMPLEMENT = 1, signs.lost_complement
    WRONG_COEFFICIENT = 9, numbers.wrong_coefficient
    WRONG_NUMBER_IN_SCRIPT = 3, numbers.wrong_number_in_script
    NUMBER_FOR_SYMBOL = 3, numbers.number_for_symbol
    OFF_BY_ONE = 4, numbers.off_by_one
    LOST_ONE = 1, numbers.lost_one
    WRONG_INDEX = 6, indices.wrong_index
    TRANSPOSED_INDICES = 3, indices.transposed_indices
    LOST_INDEX = 1.5, indices.lost_index
    WRONG_LABEL = 4, indices.wrong_label
    EXCHANGED_SCRIPTS = 2, indices.exchanged_scripts
    EXTRA_POWER = 5, powers.extra_power
    LOST_POWER = 0.7, powers.lost_power
    LOST_INVERSE = 5, powers.lost_inverse
    LOST_SQUARE = 6, powers.lost_square
    LOST_ROOT = 1.5, powers.lost_root
    EXTRA_ROOT = 1, powers.extra_root
    EXCHANGED_POWER = 0.3, powers.exchanged_power
    LOST_TRANSPOSE = 3.5, powers.lost_transpose
    WRONG_ORDER = 3, powers.wrong_order
    LOST_PRIME = 3, powers.lost_prime
    EXTRA_FACTOR = 2.5, factors.extra_factor
    EXTRA_TERM = 1, factors.extra_term
    LOST_TERM = 1, factors.lost_term
    UPSIDE_DOWN = 3, factors.upside_down
    LOST_TWO = 6, factors.lost_two
    LOST_HALF = 2, factors.lost_half
    LOST_SIZE = 2.5, factors.lost_size
    LOST_SYMBOL = 1, factors.lost_symbol
    LOST_MEMBER = 1.5, factors.lost_member
    WRONG_SYMBOL = 3.5, symbols.wrong_symbol
    STRAY_SYMBOL = 1, symbols.stray_symbol
    SYMBOL_FOR_MEMBER = 1, symbols.symbol_for_member
    EXCHANGED_SYMBOLS = 1.5, symbols.exchanged_symbols
    WRONG_OPERATOR = 4, symbols.wrong_operator
    WRONG_SEPARATOR = 0.5, symbols.wrong_separator
    LOST_LOGARITHM = 1, symbols.lost_logarithm


OF_VALUE = frozenset(
    (
        *(Slip.WRONG_SIGN, Slip.LOST_MINUS, Slip.WRONG_OVERALL_SIGN, Slip.REVERSED_DIFFERENCE),
        *(Slip.WRONG_COEFFICIENT, Slip.LOST_TWO, Slip.LOST_HALF, Slip.UPSIDE_DOWN),
        Slip.WRONG_OPERATOR,
    )
)
"""They leave every symbol in its place."""
