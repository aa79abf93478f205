"""What a scope's words say about how its formulas are to be read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from prml_sym.latex.tex.tokens import Token

Name = tuple[Token, ...]
"""One symbol as it is typed in the text: `W_1`, `x_n`, `f(x)`. It speaks for its whole family."""


@dataclass(frozen=True)
class Declarations:
    kinds: tuple[tuple[Name, Literal["scalar", "vector", "row", "matrix", "square", "function"]], ...] = ()
    random: tuple[Name, ...] = ()
    constant: tuple[Name, ...] = ()
    independent: tuple[Name, ...] = ()
    """Random symbols that are independent of each other, as are the members of their families."""
    samples: frozenset[str] = frozenset()
    """Letters that stand bare for all the members of their family, as the y of a likelihood p(y | m) does."""
    described: tuple[Name, ...] = ()
    """Symbols with a meaning of the author's own, to which no custom of a profile applies."""
    named: tuple[Name, ...] = ()
    """Symbols that the words say something of, other than that they are constants."""
    row_vectors: bool = False
    elementwise: bool = False
    """The words speak of work entry by entry."""
    mapped: tuple[Name, ...] = ()
    """Functions that act on each entry."""
    softmaxes: tuple[Name, ...] = ()
    indices: frozenset[str] = frozenset()
    """Letters that the words make indices, as "the true class c" does."""
    basis: tuple[Name, ...] = ()
    hadamard_signs: tuple[str, ...] = ()
    broadcasts: bool = False
    softmax_axis: Literal["rows", "columns"] | None = None
    summation: bool = False
    """An index that occurs twice in a product is summed."""
    unsummed: frozenset[Token] = frozenset()
    """The tokens of the formulas for which that does not hold."""
    gradients: Literal["columns", "rows"] | None = None
    log_base: int | None = None
    dimension: str = ""
    """The letter for the dimension of the space that the words speak of."""
    matrix_norm: Literal["spectral", "frobenius"] | None = None
    """What the norm of a matrix is, with no subscript or with the subscript 2."""
    parameters: tuple[tuple[Name, str], ...] = ()
    """What the words call each: a rate, a scale, a precision."""
    mentions: frozenset[str] = frozenset()
    """What the words speak of anywhere in the scope: the keys of the table `mention` of a language."""


NO_DECLARATIONS = Declarations()
