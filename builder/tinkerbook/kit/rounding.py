"""The one way that numbers are rounded: in decimal, with halves going away from zero."""

import math
from fractions import Fraction
from typing import TypeAlias

Real: TypeAlias = Fraction | float | int

FLOAT_DIGITS = 15  # that a float is sure to hold


def exact(value: Real) -> Fraction:
    """The fraction that a number stands for, taking a float as the decimal that was typed.

    >>> exact(0.1)
    Fraction(1, 10)
    """
    if type(value) is Fraction:
        return value
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


def settled(value: Real) -> Fraction:
    """As `exact`, without the error in a float's last digit, which would decide a half.

    >>> 0.285 * 100, settled(0.285 * 100)
    (28.499999999999996, Fraction(57, 2))
    """
    return Fraction(f"{value:.{FLOAT_DIGITS}g}") if isinstance(value, float) else exact(value)


def meant(value: float) -> Fraction:
    """The number that float arithmetic was aiming at.

    >>> meant(1000.1 - 1000), meant(1 / 3), meant(2**0.5 * 2**0.5)
    (Fraction(1, 10), Fraction(1, 3), Fraction(2, 1))
    """
    short = Fraction(f"{value:.9g}")
    simple = Fraction(value).limit_denominator(10**4)
    for candidate, slack in ((short, 1e-12), (simple, 1e-15)):
        if abs(candidate - Fraction(value)) <= slack * abs(value):
            return candidate
    return settled(value)


def magnitude(value: Fraction) -> int:
    """The power of ten of a number's first digit. Zero counts as units.

    >>> [magnitude(Fraction(text)) for text in ("999.9", "1000", "-0.05")]
    [2, 3, -2]
    """
    top, bottom = abs(value.numerator) or 1, value.denominator
    power = round(math.log10(top) - math.log10(bottom))
    is_below = top < bottom * 10**power if power >= 0 else top * 10**-power < bottom
    return power - int(is_below)


def rounded(value: Fraction, places: int) -> Fraction:
    """`value` to `places` decimal places. Below zero, it goes to tens, hundreds and so on."""
    step = Fraction(10) ** -places
    size = math.floor(abs(value) / step + Fraction(1, 2)) * step
    return -size if value < 0 else size


def places_for(figures: int, value: Fraction) -> int:
    """The decimal places at which `value` has that many significant figures."""
    return figures - 1 - magnitude(value)


def places_in(value: Fraction) -> int | None:
    """The fewest places that write `value` exactly, or None if its decimal never ends.

    >>> [places_in(Fraction(text)) for text in ("0.250", "1900", "1/3")]
    [2, -2, None]
    """
    most = value.denominator.bit_length()
    digits, rest = divmod(value.numerator * 10**most, value.denominator)
    if rest:
        return None
    while digits and digits % 10 == 0:
        digits, most = digits // 10, most - 1
    return most if digits else 0
