"""Syntax to terms: sums, products, slashes, brackets and the scripts on them."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from prml_sym.input_limits import NESTING, RELATION_SIZE
from prml_sym.latex.elaborate import (
    algebra,
    broadcasting,
    calls,
    compositions,
    constants,
    constructs,
    derivatives,
    entrywise,
    facts,
    functions,
    grids,
    integrals,
    numerals,
    probability,
    spectra,
    summation_convention,
    sums,
    symbols,
)
from prml_sym.latex.elaborate.dots import apart_from, endless, series
from prml_sym.latex.elaborate.subscripts import subscript_parts, superscript
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.tree import (
    Command,
    Grid,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    letters,
    mark,
    opener,
    scripted,
    spelled,
    word,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

_ADDITIVE = ("+", "-", r"\pm", r"\mp")
_TIMES = (r"\cdot", r"\times", "*")
_OTHER_PRODUCTS = (r"\circ", r"\odot", r"\oslash", r"\otimes", r"\oplus", r"\cap", r"\cup")
_MOST_FACTORS = 2 * NESTING.most
_MOST_DIGITS = 1000


@lru_cache(maxsize=1024)
def _number(digits: str) -> t.Number:
    return t.Number(Fraction(digits))


class Reader(State):
    depth = factors = 0

    def fact(self, row: Row) -> list[t.Fact]:
        return facts.conditions(self, row)

    def term(self, row: Row) -> Term:
        if not row:
            raise Unreadable("a term is missing")
        row = calls.with_primes_transposing(self, sums.with_sigmas_summing(self, row))
        row = integrals.with_terms_under_a_bar(self, numerals.with_crosses_multiplying(self, row))
        terms: list[Term] = []
        at = 0
        while at < len(row):
            if (
                terms
                and at + 1 < len(row)
                and mark(row[at + 1]) == r"\dots"
                and spelled(row[at : at + 3]) in (r"+\dots", r"-\dots", r"+\dots+", r"-\dots-")
            ):
                at = self._dotted_sum(terms, row, at + 2)
            else:
                term, at = self._signed(row, at, leading=not terms)
                terms.append(term)
        return algebra.add(self, terms)

    def _signed(self, row: Row, at: int, *, leading: bool) -> tuple[Term, int]:
        signs = []
        while at < len(row) and isinstance(row[at], Mark) and mark(row[at]) in _ADDITIVE:
            signs.append(mark(row[at]))
            NESTING.check(len(signs))
            at += 1
        if at == len(row):
            raise Unreadable(f"nothing follows {row[-1].latex}", row[-1].token)
        term, at = self.product(row, at)
        for sign in reversed(signs):
            if sign in (r"\pm", r"\mp"):
                term = t.Mul(self._either_sign(), term)
            if sign in ("-", r"\mp"):
                term = algebra.negated(term) if leading else t.Neg(term)
        return term, at

    def _either_sign(self) -> Term:
        sign = t.Symbol(r"(\pm 1)")
        self.premises.append(t.Member(sign, t.Finite((algebra.MINUS_ONE, ONE))))
        self.doubt("other", r"\pm may mean that one of the signs is right")
        return sign

    def _dotted_sum(self, terms: list[Term], row: Row, at: int) -> int:
        if at == len(row):
            terms[:] = endless(self, terms) or [*terms, self.opaque(row, "ends in dots", terms[0].shape)]
            return at
        last, end = self.product(row, at + 1)
        last = t.Neg(last) if mark(row[at]) == "-" else last
        found = series(self, terms, last, row[at - 1].token)
        terms[:] = [*found.before, t.Sum(found.body, found.variable, found.counts)]
        return end

    def product(self, row: Row, at: int) -> tuple[Term, int]:
        if name := _schur_complement(self, row):
            self.gap_unless_defined(Key(name), f"{name} is a Schur complement, which is not worked out")
            return self.symbol(name), len(row)
        if summed := summation_convention.read(self, row, at):
            return summed
        factors: list[Term] = []
        start = at
        while at < len(row) and not (isinstance(row[at], Mark) and mark(row[at]) in _ADDITIVE):
            if len(factors) > _MOST_FACTORS or at - start > 4 * _MOST_FACTORS:
                raise Unreadable(f"the product is {NESTING.message}", row[at].token)
            if factors and mark(row[at]) in (*_TIMES, *_OTHER_PRODUCTS, "/", r"\div", "|", r"\dots"):
                at = self._infix(factors, row, at)
            else:
                factor, end = self.factor(row, at)
                item = row[at]
                is_bold_zero = isinstance(item, Numeral) and item.bold and item.digits == "0"
                is_bold_zero |= (
                    core(item).latex == "0" and constants.has_size(self, item) and factor == t.ZERO
                )
                if is_bold_zero and factors and factors[-1].shape[1] != ONE:
                    factor = t.Zero((factors[-1].shape[1], constants.width_of_zeros(self, item)))
                factors.append(factor)
                at = end
        if not factors:
            beside = row[min(at, len(row) - 1)]
            raise Unreadable(f"a term is missing beside {beside.latex}", beside.token)
        return algebra.multiply(self, factors), at

    def _infix(self, factors: list[Term], row: Row, at: int) -> int:
        operator, item = mark(row[at]), row[at]
        if operator == "|":
            if not isinstance(item, Scripted):
                raise Unreadable("this bar has no partner, and is in no function's brackets", item.token)
            factors[:] = [integrals.evaluated(self, algebra.multiply(self, factors), item)]
            return at + 1
        if end := entrywise.infix(self, factors, row, at):
            return end
        if operator in _TIMES and at + 1 < len(row) and mark(row[at + 1]) == r"\dots":
            return at + 1
        at += 1 + (operator == r"\dots" and at + 1 < len(row) and mark(row[at + 1]) in _TIMES)
        if at == len(row):
            raise Unreadable(f"nothing follows {item.latex}", item.token)
        if operator in ("/", r"\div"):
            bottom, at = functions.reach(self, row, at, "the denominator", row[at - 2])
            factors[:] = [algebra.quotient(self, algebra.multiply(self, factors), bottom)]
            return at
        start = at
        following, at = (
            self._signed(row, at, leading=True) if mark(row[at]) in _ADDITIVE else self.factor(row, at)
        )
        if operator == r"\dots":
            return self._dotted_product(factors, following, row, at)
        if operator == r"\cdot" and algebra.is_column(factors[-1]) and t.ONE not in following.shape:
            following, at = self.product(row, start)  # As in x . A y.
        if operator == r"\cdot":
            algebra.lift_dotted(self, factors[-1], following)
        if operator == r"\cdot" and _are_vectors(algebra.multiply(self, factors), following):
            factors[:] = [algebra.inner_product(self, algebra.multiply(self, factors), following)]
        elif operator in _OTHER_PRODUCTS or _are_vectors(algebra.multiply(self, factors), following):
            self._unknown_product(factors, operator, following)
        else:
            if operator == r"\times" and all(map(self._may_be_set, (*factors, following))):
                self.guess(r"\times between capitals is a product of numbers")
            if operator == "*" and not (following.scalar or factors[-1].scalar):
                self.gap("* may be a convolution, or a product entry by entry")
                self.guess("* is the matrix product")
            factors.append(following)
        return at

    def _dotted_product(self, factors: list[Term], following: Term, row: Row, at: int) -> int:
        """A factor with dots on both sides takes the place of one member."""
        token, shown = row[at - 1].token, [following]
        while self.lenient and (end := _after_dots(row, at)):
            factor, at = self.factor(row, end)
            shown.append(factor)
        found = series(self, factors, shown[-1], token, shown[:-1])
        counts = apart_from(self, found, shown[:-1], token)
        factors[:] = [*found.before, t.Product(found.body, found.variable, counts), *shown[:-1]]
        return at

    def _unknown_product(self, factors: list[Term], operator: str, following: Term) -> None:
        self.gap(f"{operator} is an operation that is not known")
        if sum(not factor.scalar for factor in factors) > 1:
            self.guess(f"{operator} binds more tightly than a matrix product")
        factors[-1] = t.Symbol(operator, following.shape, (), (factors[-1], following))

    def _may_be_set(self, term: Term) -> bool:
        if not (self.lenient and term.scalar and isinstance(term, t.Symbol)) or self.said.shape(term.key):
            return False
        is_number = self.usage.is_count(term.name) or term.key in self.lexicon.declared
        return names.is_capital(term.name) and not (
            is_number or term.arguments or term.key in self.evidence.bodies
        )

    def factor(self, row: Row, at: int) -> tuple[Term, int]:
        if at >= len(row):
            raise Unreadable(f"nothing follows {row[-1].latex}", row[-1].token)
        self.depth += 1
        self.factors += 1
        RELATION_SIZE.check(self.factors)
        NESTING.check(self.depth)
        try:
            term, at = constructs.factor(self, row, at) or self._operand(row, at)
        except Unreadable as error:
            error.token = error.token or row[at].token
            raise
        finally:
            self.depth -= 1
        if at < len(row) and mark(row[at]) == "!":
            if at + 1 < len(row) and mark(row[at + 1]) == "!":
                self.gap("a double factorial is not known")
                return self.with_scripts(t.Symbol("!!", t.SCALAR, (), (term,)), row[at + 1]), at + 2
            return self.with_scripts(t.Call("factorial", (term,)), row[at]), at + 1
        return term, at

    def _operand(self, row: Row, at: int) -> tuple[Term, int]:
        item = row[at]
        base = core(item)
        if isinstance(base, Letter | Word):
            if base.latex == r"\mathbb{E}" and not calls.bracket_at(row, at + 1, functions.BRACKETS):
                row, end = _with_brackets(row, at)
                return self.factor(row, 0)[0], end
            if word(item) == "exp" and letters(scripted(item).above) and not calls.bracket_at(row, at + 1):
                return self.factor((replace(scripted(item), base=Letter(item.token, "e")),), 0)[0], at + 1
            found = probability.read(self, row, at) or functions.read(self, row, at)
            term, end = found or calls.read(self, row, at)
            return compositions.cancelled(term), end
        if isinstance(base, Mark):
            return self._operator(row, at)
        if isinstance(base, Numeral) and base.digits == "1" and (base.bold or constants.has_size(self, item)):
            return constants.ones(self, item), at + 1
        if isinstance(base, Numeral) and base.digits == "0" and (base.bold or constants.has_size(self, item)):
            return constants.zeros(self, item), at + 1
        if isinstance(item, Numeral) and "." in item.digits and _ends_in_dots(row, at):
            value = self._enclosed(item)
            self.decimals[-1] = (self.decimals[-1][0], 2 * self.decimals[-1][1])  # It is cut, not rounded.
            return value, at + 2
        if isinstance(base, Group) and base.opener in "([" and _is_positive_part(scripted(item)):
            part = entrywise.extreme(self, "max", t.ZERO, self.term(base.items))
            rest = replace(scripted(item), below=()) if scripted(item).below else base
            return self.with_scripts(part, rest), at + 1
        if isinstance(base, Group) and base.opener == r"\|":
            return spectra.norm(self, scripted(item), base), at + 1
        return self.with_scripts(self._enclosed(base), item), at + 1

    def _operator(self, row: Row, at: int) -> tuple[Term, int]:
        item = row[at]
        text = mark(item)
        if text in (r"\sum", r"\prod"):
            return sums.read(self, row, at)
        if text == r"\int":
            return integrals.read(self, row, at)
        if text == r"\%":
            self.gap("a percentage may be the share or the number before its sign")
            return t.Number(Fraction(1, 100)), at + 1
        if text == r"\emptyset" and len(row) == 1 and self.lenient:
            self.gap("the empty set is taken for a value like any other")
            return t.Symbol(text), at + 1
        if text == r"\infty":
            return t.INFINITY, at + 1
        if text == "{}" and superscript(self, scripted(item).above, shaped=True).transposed:
            operand, end = self.factor(row, at + 1)
            return algebra.transposed(self, operand), end
        choose = scripted(row[at + 1]) if text == "{}" and at + 1 < len(row) else None
        total = scripted(item).below or scripted(item).above
        if choose and choose.base.latex == "C" and choose.below and total:
            return t.Call("binomial", (self.term(total), self.term(choose.below))), at + 2
        if text in (r"\bigcup", r"\bigcap"):
            raise Unsupported("sets are not supported as objects", item.token)
        raise Unreadable(f"{core(item).latex} is out of place", item.token)

    def _enclosed(self, base: Syntax) -> Term:
        match base:
            case Numeral(token, digits):
                if len(digits) > _MOST_DIGITS:
                    raise Unreadable(f"a number is past the limit of {_MOST_DIGITS:,} digits", token)
                if places := len(digits.partition(".")[2]):
                    self.decimals.append((_number(digits), Fraction(1, 2 * 10**places)))
                return _number(digits)
            case Command(_, r"\frac", (top, bottom)):
                return algebra.quotient(self, self.term(top), self.term(bottom))
            case Command(_, r"\binom", (top, bottom)):
                return grids.choices(self, top, bottom)
            case Command(_, r"\sqrt", (radicand, *degree)):
                root = algebra.divide(ONE, self.term(degree[0]) if degree else t.as_term(2))
                return algebra.power(self, self.term(radicand), root)
            case Grid():
                return grids.read(self, base)
            case Group():
                return grids.bracketed(self, base)
        return self.opaque((base,))

    def with_scripts(self, term: Term, item: Syntax) -> Term:
        if not isinstance(item, Scripted):
            return term
        term = self.with_scripts(term, item.base)
        if item.primes and term.scalar and len(item.below) == 1 and item.below[0].latex in item.base.letters:
            for _ in range(item.primes):  # As in (x y)'_x.
                term = t.Derivative(term, self.term(item.below))
            item = replace(item, primes=0, below=())
        for _ in range(item.primes):
            term = derivatives.primed(self, term, item)
        if integrals.is_evaluation(item, term):
            return integrals.evaluated(self, term, item)
        if opener(item) == r"\langle" and spelled(item.below) in ("F", r"\mathbf{F}"):
            item = replace(item, below=())
        if entrywise.exponent_of(item):
            return entrywise.raised(
                self, self.with_scripts(term, Scripted(item.token, core(item), item.below)), item
            )
        raised = superscript(self, item.above, shaped=not term.scalar)
        if raised.label:
            return self.opaque((item,), "has a superscript that is not known", term.shape)
        inverse_first = spelled(raised.exponent) == "-1" or raised.transposed
        if item.below and not inverse_first:
            term = self._entry(term, item)
        if raised.exponent:
            term = algebra.power(self, term, self.term(raised.exponent))
        if raised.transposed:
            term = algebra.transposed(self, term)
        return self._entry(term, item) if item.below and inverse_first else term

    def _entry(self, term: Term, item: Scripted) -> Term:
        parts = subscript_parts(item.below, paired=ONE not in term.shape)
        labelled = any(isinstance(core(part), Word) for part in item.below) or has(item.below, ("=",))
        if len(parts) <= 2 and not labelled:
            algebra.lift(self, term, "column" if len(parts) == 1 else "matrix", freely=self.lenient)
            if not term.scalar and (len(parts) == 2 or ONE in term.shape):
                return symbols.entry(self, term, [self.term(part) for part in parts])
        return self.opaque((replace(item, above=()),), "has a subscript that is not known")


def _schur_complement(state: State, row: Row) -> str:
    """M/A as one name, for two bold matrices in a scope that does not work entry by entry."""
    if len(row) != 3 or mark(row[1]) != "/" or not state.lenient or broadcasting.is_entrywise(state):
        return ""
    are_matrices = all(
        isinstance(item, Letter) and names.kind_of(item.latex) == "matrix" for item in row[::2]
    )
    return spelled(row) if are_matrices else ""


def _after_dots(row: Row, at: int) -> int:
    """The position of the factor after the dots at `at`, or 0."""
    end = next((n for n in range(at, len(row)) if mark(row[n]) not in (*_TIMES, r"\dots")), 0)
    return end if end and has(row[at:end], (r"\dots",)) and not mark(row[end]) else 0


def _ends_in_dots(row: Row, at: int) -> bool:
    return at + 2 == len(row) and mark(row[-1]) == r"\dots"


def _is_positive_part(item: Scripted) -> bool:
    """Above a bracket with capitals, a plus may mark a pseudo-inverse."""
    is_above = spelled(item.above) == "+" and not item.below and not any(map(names.is_capital, item.letters))
    return (is_above or spelled(item.below) == "+") and not isinstance(item.base, Scripted)


def _are_vectors(left: Term, right: Term) -> bool:
    """Two columns or two rows, which have no matrix product."""
    return any(all(map(is_kind, (left, right))) for is_kind in (algebra.is_column, algebra.is_row))


def _with_brackets(row: Row, at: int) -> tuple[Row, int]:
    """An operator with the factors after it in brackets, and the position after them."""
    end = functions.run_end(row, at + 2)
    if at + 1 == len(row) or mark(row[at + 1]):
        raise Unreadable(f"{row[at].latex} needs brackets round its argument", row[at].token)
    end = next((n for n in range(at + 2, end) if core(row[n]) == core(row[at])), end)
    return (row[at], Group(row[at].token, "[", row[at + 1 : end], "]")), end
