"""`Declarations`, looked up by the names that symbols have."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from prml_sym.latex.notation.declarations import Declarations, Name
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Letter, Row, Word, core, letters, opener, scripted, split
from prml_sym.terms.node import Key


class _Mention(NamedTuple):
    stem: str
    below: Row
    arguments: tuple[Row, ...]


def _mentions(typed: Iterable[Name]) -> Iterator[_Mention]:
    for name in typed:
        with suppress(Unreadable):
            row = parse(name)
            if row and isinstance(core(row[0]), Letter | Word) and (len(row) == 1 or opener(row[1]) == "("):
                arguments = split(core(row[1]).rows[0], ",;|") if len(row) > 1 else ()
                yield _Mention(core(row[0]).latex, scripted(row[0]).below, tuple(filter(None, arguments)))


def _subscripts(key: Key) -> int:
    """A label counts as one. A bracketed superscript that runs is among the indices, and does not."""
    return key.indices - (names.STEP in key.name) + ("_" in key.name)


class Said:
    def __init__(self, declarations: Declarations) -> None:
        self.declarations = declarations
        self.shapes: dict[tuple[str, int], str] = {}
        """By stem, and by whether it has a subscript."""
        self.functions: dict[str, tuple[Row, ...]] = {}
        """Each with its arguments, if they are named."""
        self._called: set[str] = set()
        for name, kind in declarations.kinds:
            for stem, below, arguments in _mentions([name]):
                self._called.update([stem] * bool(arguments))
                is_entry = len(letters(below) & INDEX_LETTERS) > 1
                if kind == "function":
                    self.functions[stem] = arguments or self.functions.get(stem, ())
                elif kind == "scalar" and is_entry:
                    continue
                elif (kind, self.shapes.get(place := (stem, bool(below) and not is_entry))) != (
                    "matrix",
                    "square",
                ):
                    self.shapes[place] = kind
        self.described = frozenset(one.stem for one in _mentions(declarations.described))
        self.named = frozenset(
            one.stem for one in _mentions(name for name in declarations.named if len(name) == 1)
        )
        self.elementwise = frozenset(one.stem for one in _mentions(name[:1] for name in declarations.mapped))
        self.functions |= dict.fromkeys(self.elementwise - self.functions.keys(), ())
        self.softmaxes = frozenset(one.stem for one in _mentions(name[:1] for name in declarations.softmaxes))
        self.basis = frozenset(one.stem for one in _mentions(declarations.basis))
        self._random = frozenset(one.stem for one in _mentions(declarations.random))
        self._independent = frozenset(one.stem for one in _mentions(declarations.independent))
        self._constant = frozenset(
            stem if letters(below) & INDEX_LETTERS else names.compose(stem, names.label(below))
            for stem, below, _ in _mentions(declarations.constant)
        )

    def shape(self, key: Key) -> str | None:
        """ "scalar", "vector", "row", "matrix" or "square"."""
        shape = self.shapes.get((names.stem_of(key.name), _subscripts(key))) if self.shapes else None
        # A Gram matrix K often shares its letter with the kernel K(x, z).
        is_kernel = shape == "square" and key.arguments == 2 and names.stem_of(key.name) not in self._called
        return None if is_kernel else shape

    def kind(self, key: Key) -> names.Kind | None:
        shape = self.shape(key)
        return _KINDS[shape] if shape else None

    def describes(self, name: str) -> bool:
        return _among(name, self.described)

    def is_random(self, name: str) -> bool:
        return _among(name, self._random)

    def is_independent(self, name: str) -> bool:
        return _among(name, self._independent)

    def is_constant(self, name: str) -> bool:
        """A constant x_0 says nothing of the other members of its family."""
        return _plain(name) in self._constant or (_among(name, self._constant) and not self.is_random(name))


_KINDS: dict[str, names.Kind] = {
    "scalar": "scalar",
    "vector": "column",
    "row": "column",
    "matrix": "matrix",
    "square": "matrix",
}


def _plain(name: str) -> str:
    """A letter that is a scalar here and a vector elsewhere is named in double braces."""
    return name[2:-2] if name.startswith("{{") and name.endswith("}}") else name


def _among(name: str, stems: frozenset[str]) -> bool:
    """What is said of x_i is said of the vector whose entry it is."""
    stem = names.stem_of(_plain(name))
    return stem in stems or stem in map(names.emboldened, stems)
