"""Which of an answer key's symbols would hide the role that the author gives to the same letter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from prml_sym.latex.elaborate.subscripts import possible_wholes
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node


def conflicting_keys(keyed: Lexicon, own: Lexicon, trees: Iterable[Node]) -> set[Key]:
    """`own` and `trees` are what the scope gives when it is read without the key."""
    computed_with = {key for tree in trees for key in _computed_with(tree)} - keyed.declared.keys()
    return {
        key
        for key in keyed.suggested
        if _is_called(keyed, own, key)
        or _is_one_of_many_densities(own, key)
        or _is_member(own, key)
        or any(whole in computed_with for whole, _ in possible_wholes(key, lenient=True))
    }


def _computed_with(tree: Node) -> Iterator[Key]:
    """The vectors and matrices that are used whole, other than as a function's argument."""
    for part in tree.walk():
        if not isinstance(part, t.Symbol | t.Entry):
            yield from (one.key for one in part.children if isinstance(one, t.Symbol) and not one.scalar)


def _is_called(keyed: Lexicon, own: Lexicon, key: Key) -> bool:
    counts = own.evidence.calls.get((key.name, key.indices), ())
    declared = (key._replace(arguments=count) in keyed.declared for count in counts)
    return not key.arguments and bool(counts) and not any(declared)


def _is_one_of_many_densities(own: Lexicon, key: Key) -> bool:
    """The key's p is one function, where the author's p(x) and p(y | x) are two."""
    letter = names.letter_of(key.name)
    densities = [one for one in own.evidence.probabilities.values() if one.letter == letter]
    return key.name == letter and len(densities) > (key.arguments > 0)


def _is_member(own: Lexicon, key: Key) -> bool:
    """The key's m_1 is a name, where the author also writes m_k."""
    stem, _, label = key.name.partition("_")
    return label.strip("{}").isdigit() and label != "{0}" and (stem, 1) in own.evidence.families
