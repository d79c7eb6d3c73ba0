"""Read the numbers a problem gives: 0.01, "1%", "1/100" or a Fraction."""

import math
from fractions import Fraction
from functools import lru_cache

Number = Fraction | float
Given = Fraction | float | str


def number(given: Given, name: str = "a value") -> Number:
    """A Fraction, unless given a float with too many digits to have been typed.

    >>> number("9.6%"), number(0.096), number(2**0.5)
    (Fraction(12, 125), Fraction(12, 125), 1.4142135623730951)
    """
    if isinstance(given, Fraction):
        return given
    if isinstance(given, int):
        return Fraction(given)
    try:
        return _read(given)
    except (ValueError, TypeError, ZeroDivisionError):
        raise ValueError(
            f'{name} must be a finite number such as 0.01, "1%" or "1/100", not {given!r}'
        ) from None


@lru_cache(maxsize=1024, typed=True)  # A long run meets the same few numbers again and again.
def _read(given: float | str) -> Number:
    if isinstance(given, float) and math.isfinite(given) and float(f"{given:.12g}") != given:
        return float(given)
    text = str(given).strip().lower()
    if len(text.partition("e")[2].lstrip("+-")) > 4:
        raise ValueError("Fraction would write out every digit of this power of ten")
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def weight(given: Given, name: str = "a weight") -> Number:
    """A number that is not negative."""
    if (value := number(given, name)) < 0:
        raise ValueError(f"{name} cannot be negative, but is {given}")
    return value


def chance(given: Given, name: str = "a probability") -> Number:
    """A number from 0 to 1."""
    if (value := weight(given, name)) > 1:
        raise ValueError(f'{name} cannot be above 1, but is {given}; write a percentage as "5%"')
    return value


def exact(value: Number) -> Fraction:
    """A number as a Fraction, taking a float such as 5 / 13 for the fraction it came from."""
    if isinstance(value, Fraction):
        return value
    simple = Fraction(value).limit_denominator(10**6)
    return simple if float(simple) == value else Fraction(value)


def probability(given: Given, name: str = "a probability") -> Fraction:
    """An exact number from 0 to 1.

    >>> probability("1%") == probability(0.01) == probability("1/100")
    True
    """
    return exact(chance(given, name))


def whole(given: Given, name: str) -> int:
    """A count: 0, 1, 2 and so on."""
    if (value := weight(given, name)) % 1:
        raise ValueError(f"{name} must be a whole number, not {given}")
    return int(value)


def nearest(amount: Fraction) -> int:
    """The closest whole number. Halves go up, as on the page; round() sends them to even ones.

    >>> nearest(Fraction(5, 2)), round(Fraction(5, 2))
    (3, 2)
    """
    return math.floor(amount + Fraction(1, 2))
