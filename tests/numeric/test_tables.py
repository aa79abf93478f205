"""Joint distributions as tables."""

from fractions import Fraction

import pytest

from prml_sym.numeric.tables.joint import Table
from prml_sym.numeric.tables.values import Space, Unsupported


def test_a_cell_that_the_table_lacks_is_unsupported():
    space = Space("seed", tables={"p": Table([("w", 1)], {(0,): 1, (1,): 3})})
    assert space._marginal("p", (("w", 1),)) == {(0,): Fraction(1, 4), (1,): Fraction(3, 4)}
    with pytest.raises(Unsupported):
        space._marginal("p", (("w", 4),))
