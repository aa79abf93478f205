"""What is known of signs, integers and finite values, and which assumptions have been drawn on.

A sign follows from the signs of terms and factors, or linearly from facts. A quantified fact is used at the
subscripts that the question mentions. Every answer errs towards "any sign".
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from typing import Any

from prml_sym.symbolic.atoms.elementary import ABS, EXP, pi
from prml_sym.symbolic.atoms.guards import within
from prml_sym.symbolic.atoms.rewriting import is_continuous_in, refreshed, substitute
from prml_sym.symbolic.atoms.special import ARCTAN
from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.factoring import base_of, factor
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.linear import Inequality, refutation
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Atom,
    Head,
    Monomial,
    Poly,
    Rational,
    Signs,
    Variable,
    View,
    is_natural,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.form.signs import flipped, sign_of_number, sign_of_power, sign_of_product, sign_of_sum
from prml_sym.symbolic.form.subscripts import assignments, candidates, subscripts
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Fact

LINKED_ROUNDS = 3
MOST_NESTED_QUESTIONS = 14
MOST_FACTORED_TERMS = 30


class Knowledge:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.facts: list[Known] = []
        self.used: set[Fact] = set()
        """Every assumption that some answer has rested on."""
        self.is_algebraic = True
        """So far no case has been supposed, and no integral, expectation, series or limit met."""
        self.varied: dict[Key, Callable[[Poly], Poly]] = {}
        """Stand-ins for the variables of derivatives, each with the way back to the point that it is near."""
        self.sign_rules: list[Callable[[Poly], Signs]] = []
        """Further ways to find a sign, asked when those here leave it open."""
        self.memo: dict[Hashable, Any] = {}
        """For results that hold as long as the facts do."""
        self._signs: dict[Poly, Signs] = {}
        self._instantiated: dict[tuple[Known, Poly], list[Known]] = {}
        self._depth = 0

    def learn(self, fact: Known) -> None:
        """A quantified variable that the fact does not mention must be known to have a value."""
        if fact in self.facts or (fact.poly.constant is not None and fact.signs & self.signs(fact.poly)):
            return
        self.facts.append(fact)
        self._forget_answers()
        if not fact.signs & ZERO and fact.poly.as_atom is None:
            self._learn_factors(fact)
        elif fact.signs in (NONNEGATIVE, NONPOSITIVE) and any(len(m) > 1 for m in fact.poly.terms):
            self._learn_weak_factor(fact)
        for atom in fact.poly.atoms if len(fact.poly.terms) == 1 and not fact.signs & ZERO else ():
            if atom[0].kind is ABS:
                self.learn(replace(fact, poly=self.ring.open(atom).operand, signs=NONZERO))
        self._learn_both_ends(fact)

    def _learn_both_ends(self, fact: Known) -> None:
        """|x| < a puts x between -a and a."""
        sizes = [atom for atom in fact.poly.atoms if atom[0].kind is ABS]
        if len(sizes) != 1 or len(fact.poly.terms) == 1 or fact.signs & NONZERO == NONZERO:
            return
        coefficient = fact.poly.terms.get(((sizes[0], 1),), 0)
        if coefficient and sign_of_number(-coefficient) & fact.signs:
            view = self.ring.open(sizes[0])
            for end in (view.operand, -view.operand):
                self.learn(replace(fact, poly=fact.poly + (end - view.raised()) * coefficient))

    def _learn_factors(self, fact: Known) -> None:
        number, powers = factor(fact.poly)
        if len(powers) == 1 and powers[0][1] == 1:
            return
        signs = [sign_of_power(self.signs(base) & NONZERO, exponent) for base, exponent in powers]
        for place, (base, exponent) in enumerate(powers):
            others = reduce(sign_of_product, signs[:place] + signs[place + 1 :], sign_of_number(number))
            own = sign_of_product(fact.signs, others) if exponent % 2 == 1 else NONZERO
            if self.signs(base) & ~own and base.variables >= set(fact.variables):
                self.facts.append(Known(base, own, fact.variables, fact.condition, fact.sources))
            elif self.signs(base) & ~own and self._can_drop_variables(fact, base):
                kept = tuple(variable for variable in fact.variables if variable in base.variables)
                self.facts.append(Known(base, own, kept, None, fact.sources))
        self._forget_answers()

    def _learn_weak_factor(self, fact: Known) -> None:
        """A weak sign passes to one factor, if all the others have strict ones."""
        number, powers = factor(fact.poly)
        signs = {base: sign_of_power(self.signs(base), exponent) for base, exponent in powers}
        doubtful = [(base, e) for base, e in powers if signs[base] not in (POSITIVE, NEGATIVE)]
        if len(powers) > 1 and len(doubtful) == 1:
            ((base, exponent),) = doubtful
            others = (signs[other] for other in signs if other != base)
            own = reduce(sign_of_product, others, sign_of_product(fact.signs, sign_of_number(number)))
            if exponent % 2 == 1 and base.variables >= set(fact.variables):
                self.facts.append(Known(base, own, fact.variables, fact.condition, fact.sources))
                self._forget_answers()

    def _can_drop_variables(self, fact: Known, poly: Poly) -> bool:
        spans = [self.ring.spans[v] for v in fact.variables if v not in poly.variables]
        return fact.condition is None and all(
            lower is None or upper is None or self.has_sign(upper - lower, NONNEGATIVE)
            for lower, upper in spans
        )

    def _forget_answers(self) -> None:
        self._signs = {poly: signs for poly, signs in self._signs.items() if signs in (POSITIVE, NEGATIVE)}
        self.memo = {}

    @contextmanager
    def supposing(self, *facts: Known) -> Iterator[None]:
        """Within the block these hold too. All that is learned in it is forgotten afterwards."""
        saved = list(self.facts), dict(self._signs), dict(self._instantiated), self.memo
        self.is_algebraic &= not facts
        try:
            for fact in facts:
                self.learn(fact)
            yield
        finally:
            self.facts, self._signs, self._instantiated, self.memo = saved

    def unpinned(self, variables: Iterable[Variable]) -> tuple[Variable, ...]:
        """Those of which nothing is supposed, in order. What is shown of them holds for their whole spans."""
        if "pinned" not in self.memo:
            self.memo["pinned"] = {v for f in self.facts for v in f.poly.variables if v not in f.variables}
        return tuple(sorted(set(variables) - self.memo["pinned"]))

    def has_sign(self, poly: Poly, signs: Signs) -> bool:
        return not self.signs(poly) & ~signs

    def is_positive(self, poly: Poly) -> bool:
        return self.has_sign(poly, POSITIVE)

    def is_nonzero(self, poly: Poly) -> bool:
        return self.has_sign(poly, NONZERO)

    def signs(self, poly: Poly) -> Signs:
        """The signs that `poly` may have, where it is defined."""
        if (number := poly.constant) is not None:
            return sign_of_number(number)
        if poly not in self._signs:
            if self._depth >= MOST_NESTED_QUESTIONS:
                return ANY_SIGN
            self._signs[poly] = ANY_SIGN  # The answer to a question that leads back to itself.
            self._depth += 1
            try:
                self._signs[poly] = self._by_every_rule(poly)
            finally:
                self._depth -= 1
        return self._signs[poly]

    def _by_every_rule(self, poly: Poly) -> Signs:
        signs = ANY_SIGN
        own = (self._by_terms, self._by_facts, self._by_nearness, self._by_exponents, self._by_factors)
        for rule in (*own, *self.sign_rules):
            signs &= rule(poly)
            if signs in (POSITIVE, NEGATIVE, ZERO, 0):
                break
        return signs or ZERO

    def _by_terms(self, poly: Poly) -> Signs:
        self.ring.budget.spend(1 + len(poly.terms))
        if atom := poly.as_atom:
            return atom[0].kind.signs(self.ring.inspect(atom))
        signs = ZERO
        for monomial, coefficient in poly.terms.items():
            own = sign_of_product(self._of_monomial(monomial), sign_of_number(coefficient))
            if (signs := sign_of_sum(signs, own)) == ANY_SIGN:
                break
        return signs

    def _of_monomial(self, monomial: Monomial) -> Signs:
        signs = POSITIVE
        for atom, exponent in monomial:
            signs = sign_of_product(signs, sign_of_power(self.signs(base_of(self.ring.one, atom)), exponent))
        return signs

    def _by_factors(self, poly: Poly) -> Signs:
        is_linear = all(len(monomial) <= 1 and all(e == 1 for _, e in monomial) for monomial in poly.terms)
        if is_linear or not 1 < len(poly.terms) <= MOST_FACTORED_TERMS:
            return ANY_SIGN
        number, powers = factor(poly)
        if len(powers) == 1 and powers[0][1] == 1 and len(powers[0][0].terms) == len(poly.terms):
            return ANY_SIGN
        signs = (sign_of_power(self.signs(base), exponent) for base, exponent in powers)
        return reduce(sign_of_product, signs, sign_of_number(number))

    def _by_exponents(self, poly: Poly) -> Signs:
        """exp(a) - exp(b) has the sign of a - b."""
        if len(poly.terms) != 2 or any(atom[0].kind is not EXP for atom in poly.atoms):
            return ANY_SIGN
        first, second = poly.terms.values()
        if first != -second:
            return ANY_SIGN
        exponents = (
            self.ring.open(atom).operand * (count if coefficient > 0 else -count)
            for monomial, coefficient in poly.terms.items()
            for atom, count in monomial
        )
        return self.signs(self.ring.total(exponents))

    def _by_nearness(self, poly: Poly) -> Signs:
        """A continuous function keeps a strict sign near a point."""
        varied = [key for key in self.varied if key in poly.symbols]
        if not varied or not is_continuous_in(poly, varied[-1]):
            return ANY_SIGN
        if len(poly.terms) > 1 and any(self.ring.spans[v] == (None, None) for v in poly.variables):
            return ANY_SIGN  # Under an integral no one neighbourhood need serve the whole region.
        try:
            signs = self.signs(self.varied[varied[-1]](poly))
        except Undefined:
            return ANY_SIGN
        return ANY_SIGN if signs & ZERO else signs

    def _by_facts(self, poly: Poly) -> Signs:
        direct = [fact for monomial in poly.terms if monomial for fact in self.about(monomial)]
        direct += self._between_members(poly)
        stated = {monomial for fact in direct for monomial in fact.poly.terms}
        loose = (
            Poly(self.ring, {monomial: 1}) for monomial in poly.terms if monomial and monomial not in stated
        )
        if not stated or any(self._by_terms(unit) == ANY_SIGN for unit in loose):
            return ANY_SIGN
        facts = self._linked(poly, direct)
        signs = ANY_SIGN
        for fact in facts:
            if fact.signs == NONZERO and _proportional(fact.poly, poly):
                signs = NONZERO
                self.used |= fact.sources
        rows = [row for fact in facts for row in self._inequalities(fact)]
        for sign in (NEGATIVE, POSITIVE, ZERO):
            if signs & sign and rows:
                sources = refutation([*rows, *self._inequalities(Known(poly, sign))])
                if sources is not None:
                    signs &= ~sign
                    self.used |= sources
        return signs

    def _inequalities(self, fact: Known) -> list[Inequality]:
        rows = []
        for poly, signs in ((fact.poly, fact.signs), (-fact.poly, flipped(fact.signs))):
            if signs == POSITIVE and self.is_integer(poly):
                rows.append(Inequality(poly - 1, False, fact.sources))
            elif not signs & NEGATIVE:
                rows.append(Inequality(poly, signs == POSITIVE, fact.sources))
        return rows

    def _between_members(self, poly: Poly) -> list[Known]:
        """Facts such as a_i <= a_j for all i and j, at subscripts from different terms."""
        if len(poly.terms) != 2 or () in poly.terms:
            return []
        general = (fact for fact in self.facts if len(fact.variables) > 1 and len(fact.poly.terms) > 1)
        instances = (instance for fact in general for instance in self._instances(fact, poly))
        return [instance for instance in instances if poly.terms.keys() <= instance.poly.terms.keys()]

    def _linked(self, poly: Poly, direct: list[Known]) -> list[Known]:
        """The facts that are linked to `poly` by shared monomials, with those monomials' own signs."""
        facts = dict.fromkeys(direct)
        seen: dict[Monomial, None] = {(): None}
        seen.update(dict.fromkeys(poly.terms))
        fresh = [monomial for fact in direct for monomial in fact.poly.terms]
        for _ in range(LINKED_ROUNDS - 1):
            fresh = [monomial for monomial in dict.fromkeys(fresh) if monomial not in seen]
            seen.update(dict.fromkeys(fresh))
            found = [fact for monomial in fresh for fact in self.about(monomial) if fact not in facts]
            facts.update(dict.fromkeys(found))
            fresh = [monomial for fact in found for monomial in fact.poly.terms]
        for monomial in {**seen, **dict.fromkeys(fresh)}:
            unit = Poly(self.ring, {monomial: 1})
            if monomial and (signs := self._by_terms(unit)) != ANY_SIGN:
                facts[Known(unit, signs)] = None
        return list(facts)

    def about(self, monomial: Monomial) -> list[Known]:
        """The facts, at particular values of their variables, in which this monomial is a term."""
        memo = self.memo
        if ("about", monomial) not in memo:
            memo["about", monomial] = []
            unit = Poly(self.ring, {monomial: 1})
            found = [
                k for fact in self.facts for k in self._instances(fact, unit) if monomial in k.poly.terms
            ]
            if (variable := unit.as_variable) is not None:
                lower, upper = self.ring.spans[variable]
                found += [] if lower is None else [Known(unit - lower, NONNEGATIVE)]
                found += [] if upper is None else [Known(upper - unit, NONNEGATIVE)]
            elif (atom := unit.as_atom) and atom[0].kind is ARCTAN:
                found += [Known(pi(self.ring) + unit * side, POSITIVE) for side in (2, -2)]
            memo["about", monomial] = found
        known: list[Known] = memo["about", monomial]
        return known

    def _instances(self, fact: Known, target: Poly) -> Iterator[Known]:
        if not fact.variables and fact.condition is None:
            if target.terms.keys() <= fact.poly.terms.keys():
                yield fact
            return
        if not any(_resembles(next(iter(target.terms)), general) for general in fact.poly.terms):
            return
        if (fact, target) not in self._instantiated:
            places = subscripts(target)
            anywhere = [self.ring.index(variable) for variable in sorted(target.variables)]
            options = {
                v: candidates(fact.poly, v, places) or anywhere or self._whole_numbers(target, fact.poly)
                for v in fact.variables
            }
            found = [
                Known(
                    substitute(fact.poly, values),
                    fact.signs,
                    (),
                    None,
                    fact.sources,
                    fact.is_integer,
                    fact.values,
                )
                for values in assignments(options)
                if self.applies(fact, values)
            ]
            if not found:
                return  # It may apply once more is known.
            self._instantiated[fact, target] = found
        yield from self._instantiated[fact, target]

    def _whole_numbers(self, target: Poly, general: Poly) -> list[Poly]:
        """The integer symbols that a fact lacks: values for a variable that is in no subscript."""
        integers = (fact.poly for fact in self.facts if fact.is_integer and not fact.variables)
        return [whole for whole in integers if whole.symbols <= target.symbols - general.symbols]

    def applies(self, fact: Known, values: dict[Variable, Poly]) -> bool:
        """Whether the values are known to lie in their variables' spans and to meet the fact's condition."""
        for variable, value in values.items():
            lower, upper = (
                None if end is None else substitute(end, values) for end in self.ring.spans[variable]
            )
            if not self.is_integer(value) or within(value, (lower, upper)) != 1:
                return False
        return fact.condition is None or refreshed(substitute(fact.condition, values)) == 1

    def _stated(self, atom: Atom, wanted: Callable[[Known], object]) -> Known | None:
        unit = Poly(self.ring, {((atom, 1),): 1})
        for fact in filter(wanted, self.facts):
            for instance in self._instances(fact, unit):
                if instance.poly == unit:
                    self.used |= instance.sources
                    return instance
        return None

    def values(self, atom: Atom) -> tuple[Rational, ...]:
        """The only values that the atom takes; none if that is not known."""
        stated = self._stated(atom, lambda fact: fact.values)
        return stated.values if stated else ()

    def is_integer(self, poly: Poly) -> bool:
        return all(
            coefficient.denominator == 1
            and all(is_natural(e) and self._is_integer_atom(a) for a, e in monomial)
            for monomial, coefficient in poly.terms.items()
        )

    def _is_integer_atom(self, atom: Atom) -> bool:
        if atom[0] == self.ring.index_head:
            return True
        memo = self.memo
        if ("integer", atom) not in memo:
            memo["integer", atom] = False
            by_kind = atom[0].kind.is_integer(self.ring.inspect(atom))
            memo["integer", atom] = by_kind or bool(self._stated(atom, lambda fact: fact.is_integer))
        return bool(memo["integer", atom])

    def is_defined(self, poly: Poly) -> bool:
        """Whether every factor is known to have a value, whatever the guards beside it."""
        for atom, exponent in dict.fromkeys(power for monomial in poly.terms for power in monomial):
            needed = (NONZERO if exponent < 0 else ANY_SIGN) & (NONNEGATIVE if exponent % 1 else ANY_SIGN)
            if needed != ANY_SIGN and not self.has_sign(base_of(poly, atom), needed):
                return False
            if not self._has_value(self.ring.inspect(atom)):
                return False
        return True

    def _has_value(self, view: View) -> bool:
        memo = self.memo
        if ("defined", view.atom) not in memo:
            memo["defined", view.atom] = all(map(self.is_defined, view.parts)) and view.kind.is_defined(view)
        return bool(memo["defined", view.atom])


def _proportional(left: Poly, right: Poly) -> bool:
    if left.terms.keys() != right.terms.keys():
        return False
    monomial = next(iter(left.terms))
    return left * right.terms[monomial] == right * left.terms[monomial]


def _resembles(monomial: Monomial, general: Monomial) -> bool:
    """Whether giving values to the variables of `general` might make it `monomial`."""

    def fits(head: Head, other: Head) -> bool:
        return head.kind is other.kind and head.label == other.label and other.symbols <= head.symbols

    return len(monomial) == len(general) and all(
        any(fits(a[0], b[0]) for b, _ in general) for a, _ in monomial
    )
