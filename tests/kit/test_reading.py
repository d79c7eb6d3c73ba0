"""Typed numbers and the calculator."""

import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tinkerbook.kit import Unreadable, bridge, read
from tinkerbook.kit.questions import Given, Number, Probability, Words

PIECES = [*"0123456789.,%+-*/^()e: ½²⁻×x٣", "**", " in ", " of ", "million", "999", "1e", "a "]
PIECES += ["√", "sqrt(", "pi", "ln", "exp(", "·", "$", "m/s"]
KEYS = [
    Probability(Given(0.25)),
    Words(Given("e")),
    *(Number(Given(-7.5, options={"unit": unit})) for unit in ("", "m/s", "$", "%")),
]
ENTRIES = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=12)


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("2 + 3 × 4", 14),
        ("(2 + 3) * 4", 20),
        ("2(3 + 4)", 14),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("80% × 1% ÷ (80% × 1% + 9.6% × 99%)", Fraction(25, 322)),
        ("10% of 50", 5),
        ("(1 + 1)%", Fraction(1, 50)),
        ("1,234,567.5", Fraction(2469135, 2)),
        ("one in a million", Fraction(1, 10**6)),
        ("1 1/2", Fraction(3, 2)),
        ("1½", Fraction(3, 2)),
        ("25:3", Fraction(25, 3)),
        ("9^0.5", 3),
        ("007", 7),
        ("1/2 of 12", 6),
        ("0.5 of 12", 6),
        ("3 of 12", Fraction(1, 4)),
        ("0·25", Fraction(1, 4)),
        ("6·10^3", 6000),
        ("1/½", 2),
        ("2√9", 6),
        ("√2 × √2", 2),
        ("sqrt(3^2 + 4^2)", 5),
        ("2pi / π", 2),
        ("ln(e^3)", 3),
        ("log10(1000) + log2(8)", 6),
        ("1.5 e3", 1500),
        ("\u200e–3\u202f000", -3000),
    ],
)
def test_arithmetic_follows_the_usual_rules(entry, value):
    assert read(entry).value == value


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("9^9^9^9", "too many digits"),
        ("1e999999999", "too many digits"),
        ("1" * 201, "longer than 200"),
        ("__import__('os')", "could not be read"),
        ("7 // 2", "could not be read"),
        ("1 2", "could not be read"),
        ("(1 + 2", "brackets"),
        ("0^-1", "divides by zero"),
        ("(-8)^0.5", "negative"),
        ("sqrt(-1)", "negative"),
        ("ln(0)", "above zero"),
        ("exp(exp(99))", "too many digits"),
        ("6,022e23", "comma"),
        ("6,022 × 10^23", "comma"),
        ("2·5", "decimal point or a times sign"),
        ("3 x 10-8", "power of ten"),
        ("log(100)", "which logarithm"),
        ("1/2π", "brackets"),
        ("6/2(1+2)", "brackets"),
        ("1/2 million", "brackets"),
    ],
)
def test_anything_else_is_refused_with_a_reason(entry, message):
    with pytest.raises(Unreadable, match=message):
        read(entry)


def check_entry(entry):
    with suppress(Unreadable):
        assert isinstance(read(entry).value, Fraction)
    assert json.loads(bridge.calculate(json.dumps(entry)))
    for key in KEYS:
        assert key.mark(entry).result in ("correct", "wrong", "unread")


@settings(max_examples=500)
@given(ENTRIES)
def test_no_entry_crashes_the_reader_the_calculator_or_the_marker(entry):
    check_entry(entry)
