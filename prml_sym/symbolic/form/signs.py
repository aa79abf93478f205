"""The arithmetic of sets of signs."""

from __future__ import annotations

from prml_sym.symbolic.form.polynomial import ANY_SIGN, NEGATIVE, NONZERO, POSITIVE, ZERO, Rational, Signs


def flipped(signs: Signs) -> Signs:
    return signs & ZERO | (POSITIVE if signs & NEGATIVE else 0) | (NEGATIVE if signs & POSITIVE else 0)


def sign_of_number(number: Rational) -> Signs:
    return POSITIVE if number > 0 else NEGATIVE if number < 0 else ZERO


def sign_of_product(left: Signs, right: Signs) -> Signs:
    straight, turned = right if left & POSITIVE else 0, flipped(right) if left & NEGATIVE else 0
    return straight | turned | left & ZERO


def sign_of_sum(left: Signs, right: Signs) -> Signs:
    if ZERO not in (left, right) and (left | right) & NONZERO == NONZERO:
        return ANY_SIGN
    return (left | right) & NONZERO | left & right & ZERO


def sign_of_power(base: Signs, exponent: Rational) -> Signs:
    signs = base if exponent % 2 == 1 else base & ZERO | (POSITIVE if base & NONZERO else 0)
    return signs & NONZERO or signs if exponent < 0 else signs
