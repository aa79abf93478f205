"""Reads what follows a name: "is symmetric", "depends on x", "with x real", "ranges over ..."."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from prml_sym.check.prose import marks
from prml_sym.check.prose.clauses import COMMAS, LONGEST_PHRASE, PUNCTUATION, Clauses, Names, is_unknown
from prml_sym.check.prose.phrases import (
    NOUNS,
    Found,
    doubted,
    is_adjective,
    is_descriptive,
    properties_of,
    with_tail,
)
from prml_sym.check.prose.words import Word

_NEAR = 6
_HARMLESS_OF_A_PART = {"named", "signed", "depends", "function", "vector", "matrix", "scalar"}


@dataclass(frozen=True)
class Said:
    properties: Found
    end: int
    """The number of the word after the last one that was read."""
    objects: tuple[int, ...] = ()


def predicate_of(clauses: Clauses, names: Names) -> Said | None:
    at, before = names.end, clauses[names.start - 1]
    while clauses[at].has("adverb"):
        at += 1
    word, heads = clauses[at], clauses.heads_clause(names.start)
    if word.text in ",(" and clauses[at + 1].has("relative") and clauses[at + 2].has("copula"):
        at, heads = at + 2, not before.has("of")
    elif word.has("relative") and clauses[at + 1].has("depends_on"):
        at += 1
    is_negated = clauses[at].has("negation") and clauses[at + 1].has(
        "copula", "depends_on", "verb", "confining"
    )
    negation = [clauses[at]] if is_negated else []
    at += is_negated
    verb, is_object = clauses[at], before.has("takes_complement")
    if verb.has("depends_on"):
        return _dependence(clauses, at, is_negated)
    if verb.has("copula", "topic", "object") or (is_object and verb.has("as")):
        said = _complement(clauses, at + 1, verb, negation)
        return said if heads or is_object else _of_a_part(clauses, names, said)
    if before.has("names_for") and verb.has("quantifier"):
        return _complement(clauses, at + 1, verb, negation)
    if verb.has("possessive") or (verb.has("preposition") and heads and names.start < names.first):
        return _of_a_part(clauses, names, _later_complement(clauses, at))
    if _is_bare_predicate(clauses, at, before, heads):
        return _complement(clauses, at + (verb.text in ",(:"), verb, negation)
    if heads or is_object or (before.has("of") and verb.has("confining")):
        return _unknown_predicate(clauses, names, at)
    return None


def _later_complement(clauses: Clauses, start: int) -> Said | None:
    for at in range(start, min(clauses.end_of_clause(start), start + _NEAR)):
        if clauses[at].has("copula", "topic"):
            return _complement(clauses, at + 1, clauses[at], [])
    return None


def _unknown_predicate(clauses: Clauses, names: Names, at: int) -> Said | None:
    verb = clauses[at]
    if clauses[names.first].text != marks.NAME:
        return None
    is_verb = verb.has("confining") or _may_be_a_verb(clauses, names, verb)
    return _unless_spelt_out(clauses, at) if is_verb else None


def _unless_spelt_out(clauses: Clauses, verb: int) -> Said | None:
    """In "x satisfies ..." and "x is given by ...", a formula says the rest."""
    end = clauses.end_of_clause(verb)
    rest = clauses.words[verb : end + 1]
    if any(word.text in (*marks.RELATIONS, marks.DISPLAY, ":", "(") for word in rest):
        return None
    return Said({"unknown": True}, end)


def _may_be_a_verb(clauses: Clauses, names: Names, word: Word) -> bool:
    """Not in "there are $n$ shots", where the name counts something."""
    before = clauses[names.start - 1]
    if word.has("named") and not word.has("verb"):
        return word.text.isascii() and (names.first == 0 or clauses[names.first - 1].has(*NOUNS))
    if not is_unknown(word):
        return False
    return not before.has("verb") or before.has("takes_complement") or not word.text.isascii()


def _is_bare_predicate(clauses: Clauses, at: int, before: Word, heads: bool) -> bool:
    """As in "with x real", "and s the variance" and "A (symmetric)"."""
    word = clauses[at]
    if word.text in ",(:":
        closer = clauses[clauses.end_of_phrase(at + 1)].text
        return closer in (")" if word.text == "(" else ",.:") and is_adjective(clauses[at + 1])
    if word.has("determiner"):
        return before.has("and", "takes_complement", "names") or (heads and before.text == ",")
    is_described = is_adjective(word) or (word.has("filler") and is_adjective(clauses[at + 1]))
    return is_described and (heads or before.has("quantifier", "takes_complement"))


def _of_a_part(clauses: Clauses, names: Names, said: Said | None) -> Said | None:
    """What is said of a symbol's entries, columns or determinant may confine it."""
    if said is None or said.properties.keys() <= _HARMLESS_OF_A_PART:
        return None
    near = clauses.words[max(names.start - _NEAR, 0) : said.end]
    if not any(word.has("part", "confines") or is_adjective(word) for word in near):
        return None
    return Said({"complex" if said.properties.get("complex") else "unknown": True}, said.end)


def _dependence(clauses: Clauses, verb: int, negated: bool) -> Said:
    end = clauses.end_of_clause(verb + 1)
    stop = next((at for at in range(verb + 1, end) if clauses[at].has("through", "copula")), end)
    objects = clauses.formulas([word for word in clauses.words[verb:stop] if word.text == marks.NAME])
    return Said({"depends": negated == clauses[verb].has("free")}, end, objects)


def _complement(clauses: Clauses, start: int, verb: Word, negation: list[Word]) -> Said | None:
    end_of_clause = clauses.end_of_clause(start)
    clause = clauses.words[start:end_of_clause]
    for at, word in enumerate(clause):
        if word.has("depends_on") and not any(w.has("preposition", "named", "carrier") for w in clause[:at]):
            return _dependence(clauses, start + at, any(w.has("negation") for w in [*negation, *clause[:at]]))
        if word.has("depends_after") and (objects := clauses.formulas(clause[:at])):
            negated = any(w.has("negation", "negation_after") for w in [*negation, *clause])
            return Said({"depends": negated == word.has("free")}, end_of_clause, objects)
    if verb.has("topic", "object") or any(word.has("possessive") for word in clause[:-1]):
        return _head_final(clauses, start, verb, negation)
    end = clauses.end_of_phrase(start)
    phrase, tail = clauses.words[start:end], clauses.words[end : clauses.end_of_clause(end)]
    if all(word.text in marks.FORMULAS.replace(marks.SIZE, "") or word.has("determiner") for word in phrase):
        places = not phrase and clauses[end].has("preposition", "confining")
        return _unless_spelt_out(clauses, end) if places else None
    found = properties_of([*negation, *phrase])
    if tail and tail[0].has("preposition", "relative", "restriction") and found:
        return Said(with_tail(found, phrase, tail), end + len(tail))
    if clauses[end].has("condition"):
        return Said(doubted(found), end)
    said = Said(found, end)
    return (
        replace(said, properties=doubted(found, keep_kinds=False))
        if _is_shared_out(clauses, start, end)
        else said
    )


def _is_shared_out(clauses: Clauses, start: int, end: int) -> bool:
    """As in "A and x are a matrix and a vector", and wherever "respectively" follows."""
    has_two = clauses[start].has("one") and clauses[end].has("and") and clauses[end + 1].has("one")
    return has_two or any(word.has("respectively") for word in clauses.words[max(start - 2, 0) : end + 6])


def _head_final(clauses: Clauses, start: int, verb: Word, negation: list[Word]) -> Said | None:
    """A predicate whose noun comes last, with what qualifies it in front."""
    start += clauses[start].text in COMMAS
    end = next((at for at in range(start, start + 2 * LONGEST_PHRASE) if _closes(clauses[at])), start)
    phrase, closing = clauses.words[start:end], clauses[end]
    if (
        not phrase
        or closing.has("topic")
        or closing.text == marks.DISPLAY
        or _ends_in_formula_or_verb(phrase)
    ):
        return None
    if verb.has("object") and not (
        closing.has("takes_object") or closing.text in COMMAS and is_descriptive(phrase[-1])
    ):
        return None
    if not (closing.has("closing") or is_descriptive(phrase[-1]) or phrase[-1].has("negation_after")):
        return Said({"unknown": True}, end)
    cut = max((at + 1 for at, word in enumerate(phrase[:-1]) if word.has("possessive")), default=0)
    found = properties_of([*negation, *phrase[cut:]])
    return Said(with_tail(found, phrase[cut:], phrase[:cut]) if cut else found, end)


def _closes(word: Word) -> bool:
    return word.has("closing", "topic") or word.text in PUNCTUATION - {"(", ")"} or word.text == marks.DISPLAY


def _ends_in_formula_or_verb(phrase: Sequence[Word]) -> bool:
    if is_descriptive(phrase[-1]):
        return False
    return phrase[-1].text in marks.FORMULAS or any(word.has("verb") for word in phrase[-4:])
