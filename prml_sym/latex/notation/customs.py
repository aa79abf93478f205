"""What a community of authors takes for granted, as tables that a profile fills.

By default they hold only what every author does. A letter is named without its font: `x` is a bold x too.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

Letters = frozenset[str]


def _table() -> Any:
    return field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Customs:
    # How a formula is parsed.

    counts: Letters = frozenset("N")
    """Capitals that count something, even where no sum ends at them."""
    other_counts: Letters = frozenset()
    """Letters that may be the size of a vector."""
    spare_indices: Letters = frozenset()
    """Subscripts that are indices on a letter which has others."""
    steps: Letters = frozenset()
    """Letters that number the steps of an iteration, in a bracketed superscript."""
    exponents: Letters = frozenset()
    """Capitals that are more often a power than a label."""
    labels: Letters = frozenset()
    """Subscripts that name a part, and never stand for a number."""
    functions: Letters = frozenset(("f", "g", "h", r"\sigma"))
    """Letters that take arguments."""
    occasional_functions: Letters = frozenset()
    vectors: Letters = frozenset()
    """Letters that are often left plain though they are vectors."""
    matrices: Letters = frozenset()
    coefficients: Letters = frozenset()
    """Letters that are scalars even beside a matrix."""
    totals: Letters = frozenset("N")
    """Capitals that are scalars even where they are inverted."""
    variables: Letters = frozenset()
    """What a prime differentiates by."""
    weights: tuple[str, ...] = ()
    """What a gradient is taken by, the likeliest first."""
    sample_index: str = ""
    targets: Letters = frozenset()
    """Vectors with an entry for each sample."""
    classes: Letters = frozenset()
    """Letters such as the C of C_k, which is a value of the class and the set of its samples."""
    sizes: Mapping[str, str] = _table()
    """The counts that are a letter's height and width."""
    member_sizes: Mapping[str, str] = _table()
    """The same, where the letter is also a family of vectors."""
    angles: Letters = frozenset()
    covariance_without_comma: bool = False

    # What a symbol means. None of these applies to a symbol that the text describes.

    meanings: Mapping[str, str] = _table()
    """For a function of one scalar: "logistic" or "digamma"."""
    positive: Letters = frozenset()
    deviations: Letters = frozenset()
    """Standard deviations, which are defined by their squares."""
    spreads: Mapping[str, str] = _table()
    """The power of each letter that is a variance."""
    definite: Letters = frozenset()
    """Letters, or whole names, of positive definite matrices."""
    off_diagonal: Letters = frozenset()
    """Subscripts of the blocks of such a matrix that are not definite themselves."""
    data: Letters = frozenset()
    """What is random under an expectation."""
    parameters: Letters = frozenset()
    """What is not, where data are."""
    design: Mapping[str, str] = _table()
    """For a design matrix, the letter of the features that are its rows."""
    outputs: Letters = frozenset()
    """The functions whose value at the n-th input is written with the subscript n."""
    inputs: Letters = frozenset()
    """What the features are functions of."""
    responsibilities: Mapping[str, str] = _table()
    """For the gamma of gamma(z_nk), the z whose subscripts it takes."""
    functionals: Mapping[str, str] = _table()
    """For H[x] and the like: "entropy", "mutual information" or "divergence"."""
    redefined: Letters = frozenset()
    """Standard functions that have a definition of their own."""
    bar_is_sample_mean: bool = False
    members_are_values: bool = False
    """The y_n beside a y(x_n) is that value."""

    @classmethod
    def from_tables(cls, tables: Mapping[str, Any]) -> Customs:
        """From plain data, with a list for each set."""
        empty = cls()
        return cls(**{name: type(getattr(empty, name))(value) for name, value in tables.items()})

    def without(self, letters: Collection[str]) -> Customs:
        """With no meaning for these letters. What is random is decided with the words in hand."""
        changes: dict[str, Any] = {}
        for name in _MEANINGS:
            table = getattr(self, name)
            kept = [entry for entry in table if entry.partition("_")[0] not in letters]
            changes[name] = {key: table[key] for key in kept} if isinstance(table, dict) else frozenset(kept)
        return replace(self, **changes)


_MEANINGS = (
    *("meanings", "positive", "deviations", "spreads", "definite"),
    *("design", "responsibilities", "functionals", "redefined"),
)
