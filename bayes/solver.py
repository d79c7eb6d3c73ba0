"""From any of the 16 probabilities to the rest.

The 2×2 tables that fit the givens form a convex shape. It starts as every mixture of the four
one-cell tables, and each given slices it with a plane. A probability takes its least and greatest
values at the shape's corners, so a few corners are all that need be kept.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations, product
from math import gcd
from operator import eq
from typing import NamedTuple

from bayes.events import PROBABILITIES, part_and_whole, read_off
from bayes.given import Given, probability

Table = tuple[int, ...]  # Counts, as only their proportions matter.
Fit = tuple[set[Table], tuple[str, ...]]
Passes = Callable[[Fraction, Fraction], bool]  # Whether a given will do for a value.
CORNERS = {tuple(int(cell == full) for cell in range(4)) for full in range(4)}


class Solution(NamedTuple):
    """What the givens settle. If they contradict each other, only `contradictory` is filled in."""

    values: dict[str, Fraction]
    undetermined: dict[str, tuple[Fraction, Fraction]]  # With the bounds that each lies within.
    undefined: tuple[str, ...] = ()  # Conditional on something that cannot happen.
    redundant: tuple[str, ...] = ()  # Already fixed by the givens before them.
    contradictory: tuple[str, ...] = ()  # Givens that clash, none of them a bystander.
    free: int = 0  # Degrees of freedom left, out of three.


def solve(givens: Mapping[str, Given], *, allow_rounding: bool = False) -> Solution:
    """Work out all that follows. To give a conditional is to say that its condition can happen.

    With `allow_rounding`, a given may be a rounding of what the others make it.

    >>> eggs = solve({"y": 0.4, "y|x": "5/13", "~x&~y": 0.2})
    >>> eggs.values["x"], eggs.values["x|y"]
    (Fraction(13, 20), Fraction(5, 8))
    >>> solve({"x": "30%", "y": "50%", "x&y": "40%"}).contradictory
    ('x', 'x&y')
    """
    for name in givens:
        if name not in PROBABILITIES:
            raise ValueError(f"{name!r} is not one of the 16: {', '.join(PROBABILITIES)}")
    known = {name: probability(value, f"P({name})") for name, value in givens.items()}
    corners, redundant = _fit(known)
    if not corners and allow_rounding:
        clash = _clash(known, allow_rounding=False)
        if _is_gross({name: known[name] for name in clash}):  # which spares a long search
            return Solution({}, {}, contradictory=clash)
        corners, redundant = _fit_rounded(known)
    if not corners:
        return Solution({}, {}, contradictory=_clash(known, allow_rounding))
    seen = {name: _values(name, corners) for name in PROBABILITIES}
    return Solution(
        values={name: min(v) for name, v in seen.items() if len(v) == 1},
        undetermined={name: (min(v), max(v)) for name, v in seen.items() if len(v) > 1},
        undefined=tuple(name for name, v in seen.items() if not v),
        redundant=redundant,
        free=_dimension(corners),
    )


def _fit(known: Mapping[str, Fraction], passes: Passes = eq) -> Fit:
    """The corners of the tables that fit, and the givens that cut nothing away."""
    corners, redundant = CORNERS, []
    for name, value in known.items():
        if not (allowed := _values(name, corners)):
            return set(), ()
        closest = min(max(value, min(allowed)), max(allowed))
        if closest != value and not passes(value, closest):
            return set(), ()
        if allowed == {closest}:
            redundant.append(name)
        else:
            corners = _slice(corners, name, closest)
    conditions_can_happen = all(_values(name, corners) for name in known)
    return corners if conditions_can_happen else set(), tuple(redundant)


def _fit_rounded(known: Mapping[str, Fraction]) -> Fit:
    """Three givens at most can be free. Try each choice of those to take at their word."""
    shortest_first = sorted(known, key=lambda name: known[name].denominator)
    for trusted in combinations(shortest_first, max(min(3, len(known) - 1), 0)):
        fit = _fit({name: known[name] for name in (*trusted, *known)}, _is_rounding)
        if fit[0]:
            return fit
    return set(), ()


def _is_gross(clash: Mapping[str, Fraction]) -> bool:
    """Whether each given is over a point from what the others allow: far beyond any rounding."""
    orders = ({**{n: v for n, v in clash.items() if n != last}, **clash} for last in clash)
    return not any(_fit(order, lambda a, b: abs(a - b) <= 0.01)[0] for order in orders)


def _is_rounding(given: Fraction, value: Fraction) -> bool:
    """Whether `given` is `value` rounded to three figures or more, or to two such as 7.8%.

    So 40% stands for 40.0%, and 1% for 1.00%. Nor is 0%, 100% or 1/3 ever a rounding.
    """
    for places in range(3, 18):
        digits = given * 10**places
        if digits.denominator == 1 and (digits >= 100 or (digits >= 10 and digits % 10)):
            return given < 1 and abs(given - value) * 10**places <= Fraction(1, 2)
    return False


def _values(name: str, corners: set[Table]) -> set[Fraction]:
    return {value for table in corners if (value := read_off(name, table)) is not None}


def _slice(corners: set[Table], name: str, value: Fraction) -> set[Table]:
    """Keep where part = value × whole: corners on that plane, and crossings between the others."""
    height = {}
    for table in corners:
        part, whole = part_and_whole(name, table)
        height[table] = part * value.denominator - value.numerator * whole
    return {table for table in corners if height[table] == 0} | {
        _lowest([up * b - down * a for a, b in zip(above, below, strict=True)])
        for (above, up), (below, down) in product(height.items(), repeat=2)
        if up > 0 > down
    }


def _lowest(counts: list[int]) -> Table:
    common = gcd(*counts)
    return tuple(count // common for count in counts)


def _dimension(corners: set[Table]) -> int:
    """How many cuts through the middle it takes to leave a single table."""
    for name in PROBABILITIES:
        if len(values := _values(name, corners)) > 1:
            return 1 + _dimension(_slice(corners, name, (min(values) + max(values)) / 2))
    return 0


def _clash(known: Mapping[str, Fraction], allow_rounding: bool) -> tuple[str, ...]:
    """Drop each given that the contradiction survives without."""
    for name in reversed(list(known)):
        others = {other: value for other, value in known.items() if other != name}
        if not (_fit_rounded if allow_rounding else _fit)(others)[0]:
            known = others
    return tuple(known)
