"""The kinds of question: what each marks as correct, and what it reveals."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tinkerbook.kit import read
from tinkerbook.kit.questions import Given, Number, Probability, Words


def key(written, kind=Number, slips=(), is_guess=False, **options):
    value = eval(written, {**vars(math), "Fraction": Fraction, "Decimal": Decimal})
    made = kind(Given(value, written, options, slips, is_guess))
    made.check()
    return made


def chance(written, **options):
    return key(written, Probability, **options)


TABLE = {
    "1/4": (
        [".25", "0.250", "25%", "25 %", "1/4", "1 in 4", "25 out of 100", "0,25", "¼", "２５％"],
        ["0.75", "4%"],
        ["a quarter", "", "25", "1/0", "1:3", "-0.25", "250%"],
    ),
    "9/13": (["0.69", "0.6923", "18/26", "9/(9+4)", "69 per cent", "≈ 69%"], ["0.6"], ["0.7"]),
    "10/109": (["9.2%", "9 of 98", "9,2 %"], ["9.8%", "90%"], ["9%"]),
    "1/10001": (["0.0001", "1e-4", "1 in 10,000", "10^-4", "1 × 10⁻⁴"], ["0"], []),
    "800000/800099": (["99.99%"], ["99%", "100%"], []),
    "994/1000": (["99.4%"], ["98%"], ["99%"]),
    "6/1000": (["0.6%"], ["2%"], ["1%"]),
}
CASES = [
    (key, entry, result)
    for key, columns in TABLE.items()
    for result, entries in zip(("correct", "wrong", "unread"), columns, strict=True)
    for entry in entries
]


@pytest.mark.parametrize(("answer", "entry", "result"), CASES)
def test_a_probability_is_marked_as_a_fair_teacher_would(answer, entry, result):
    assert chance(answer).mark(entry).result == result


@pytest.mark.parametrize(
    ("made", "correct", "wrong", "hinted"),
    [
        (key("19.99", unit="$"), "19.99; $19.99; 19,99 $; 19.990", "21", "20; 20.15; (19.99)"),
        (key("17.95 * 1.07", unit="$"), "19.21; $19.2065; 19.207", "17.95", "19.2; 19.20; 19"),
        (key("-1200", unit="£"), "-£1,200; £-1200; -(1200)", "1200", "(1,200); £(1,200)"),
        (key("2000 * 0.95"), "1900; 1,900.0; 1.9e3", "1881; 1901", "1899.9"),
        (key("sqrt(40 / 9.81)", unit="s"), "sqrt(40/9.81); t = 2.02 s; 2.02 seconds", "3", "s2.02"),
        (key("4.5", unit="m/s²"), "4.5 m/s/s; 4.5 metres per second^2", "9 m/s2", "4.5 m"),
        (key("0.125", unit="mol/L"), "0.125 mol/l; 0.125 moles per litre", "1", "0.125 mol/mL"),
        (key("12345.67 * 1.18", unit="Rs"), "Rs 14,567.89; 14.567,89", "16000", "14600"),
        (key("123456 / 1000", unit="$/unit"), "$123.46; $123.46/unit; 123.46 $/unit", "99", "123"),
        (key("250000"), "2,50,000; 250 000,0", "25000", "250.000"),
        (key("0.5 * 4.25"), "2.125; 2,13", "2125", "2,125"),
        (key("'150%'"), "150%; 1.5", "15%", "150"),
        (chance("'8.25%'", decimals="2"), "8.25%; 0.0825", "9%", "8%; 8.3%"),
        (key("'CO'", Words, exact=""), "CO; C O", "Co", ""),
        (key("'a mangé'", Words, exact=""), "a mangé", "mangé", "a mange"),
        (key("'mW'", Words), "mW", "W", "MW"),
        (key("['profit and loss', 'Cl-']", Words), "Profit & Loss; Cl⁻", "Cl", ""),
        (key("450.0"), "450", "452; 500", "450.2"),
        (key("463704"), "463 704", "463705", "4.64e5"),
        (key("49.02"), "49.02", "50", "49.5; 49"),
        (key("0.0496"), "0.0496; 4.96%; 496e-4", "0.06", "0.05; 0.050"),
        (key("0.85"), "0.85; 17/20", "0.58", "85; 0.9"),
        (key("2.50"), "2.5; 2.500", "2.6", "2.503"),
        (key("1/3", tolerance="0"), "1/3; 2/6", "0.34", "0.333"),
        (key("0.9", tolerance="5%"), "0.89; 0.945; 0.855", "0.85", ""),
        (chance("0.9", tolerance="5%"), "0.89", "0.85", ""),
        (key("1.380649e-23"), "1.380649 × 10⁻²³", "1.5e-23; 0", "1.38*10^-23; 1.38e-23"),
        (
            key("1.380649e-23", figures="3"),
            "1.38*10^-23; 1.38e-23; 1.381e-23",
            "1.5e-23",
            "1.4e-23",
        ),
        (key("6.022e23"), "6.022e23; 6.022x10^23", "6.022e26", "6,022e23; 6.02214e23"),
        (key("5", unit="mW"), "5 mW; 5mW; 5", "6 mW", "5 MW; 5 mw; 5 W; 500%"),
        (key("9.81", unit="m/s²"), "9.81 m/s^2; 9.81m/s2; 9.81 m s^-2", "9", "9.81 m/s"),
        (key("4.2", unit="J/(g·K)"), "4.2 J/g/K; 4.2 J/(g*K); 4.2 J g⁻¹ K⁻¹", "5", "4.2 J/g"),
        (key("47", unit="µΩ"), "47 μΩ; 47 uohm", "74", "47 mΩ"),
        (key("21", unit="1/s"), "21/s; 21 1/s; 21 s^-1", "2 1/s", "21 s"),
        (key("20", unit="°C"), "20ºC; 20 ℃; 20 deg C", "21", "20 °F"),
        (key("25", unit="%"), "25; 25%; 10% + 15%; 1/4 * 100", "4", "1/4; 0.25"),
        (key("12.5"), "12.5", "0.125", "12.5%"),
        (key("4 / sqrt(10)"), "4/sqrt(10); 4/√10; 1.26; 1.265", "1.4", "1.3; 1.264; 1.27"),
        (key("49"), "49; 49:1", "48", "1:49; 1 to 49"),
        (key("10 * log10(8000)", decimals="0"), "39; 39.03", "40; 38", "39.1"),
        (key("1 / 8", decimals="2"), "0.13; 0.125", "0.2", "0.12; 0.1"),
        (key("Decimal('1234.50')"), "1,234.5", "1300", "1234; 1235"),
        (key("98", is_guess=True), "98; 98.5", "90", "lots"),
        (key("98", is_guess=True, tolerance="10"), "88; 100", "110", ""),
        (key("'P(A|B)'", Words), "P(A|B); p( a ∣ b )", "B); P(A; P(B|A)", ""),
        (key('"Bayes\' rule"', Words), "Bayes’ rule; “Bayes´ Rule”", "Bayes", "Bayes rule"),
        (key("'half-life'", Words), "half life; the half‑life.; HALF–LIFE", "half", ""),
        (key("'Schrödinger'", Words), "Schro\u0308dinger", "Bohr", "Schrodinger; Schroedinger"),
        (key("['a-b', 'x²']", Words), "a − b; x^2", "ab; b-a", "x2"),
        (key("['New Delhi', 'Delhi']", Words), " new  delhi.; DELHI", "Mumbai", " "),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_an_entry_is_marked_as_a_fair_teacher_would(made, correct, wrong, hinted):
    columns = {"correct": correct, "wrong": wrong, "unread": hinted}
    wanted = {entry: result for result, row in columns.items() for entry in row.split("; ") if row}
    assert {entry: made.mark(entry).result for entry in wanted} == wanted


@pytest.mark.parametrize(
    ("made", "shown"),
    [
        (key("19.99", unit="$"), "$19.99"),
        (key("19.5", unit="$"), "$19.50"),
        (key("-30", unit="£"), "−£30"),
        (key("17.95 * 1.07", unit="$"), "about $19.21"),
        (key("100.4"), "100.4"),
        (key("1969"), "1969"),
        (key("'150%'"), "150%"),
        (key("-1.645"), "−1.645"),
        (key("2.50"), "2.50"),
        (key("0.85"), "0.85"),
        (key("6.626e-34"), "6.626e-34"),
        (key("0.1 + 0.2"), "0.3"),
        (key("9.81 * 2.5"), "24.525"),
        (key("pi"), "about 3.14"),
        (key("pi * 1e4"), "about 31,416"),
        (key("pi * 1e4", figures="2"), "about 31,000"),
        (key("2**64"), "18,446,744,073,709,551,616"),
        (key("1/3", tolerance="0"), "1/3"),
        (chance("1/8"), "12.5%"),
        (chance("0.12345"), "12.345%"),
        (chance("10/109"), "about 9.17%"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_answer_is_revealed_as_written_or_says_that_it_is_rounded(made, shown):
    assert made.reveal() == shown


@pytest.mark.parametrize(
    ("made", "entry", "message"),
    [
        (chance("1/4"), "25", "Did you mean 25%? If so, add the % sign."),
        (chance("9/13"), "0.7", "You are close. Give one more digit."),
        (key("pi"), "3.1", "You are close. Give it to 3 significant figures."),
        (key("19.99"), "20", "You are close. Give it to 2 decimal places."),
        (key("9.81"), "9.807", "You are close. Round it to 2 decimal places."),
        (key("0.78", unit="m/s"), "78 cm/s", "Give a number, in m/s."),
    ],
)
def test_a_hint_says_what_to_do(made, entry, message):
    assert made.mark(entry).message == message


def test_a_mark_shows_how_the_entry_was_read():
    assert chance("1/4").mark("1 in 8").read_as == "12.5%"
    assert key("5", unit="$").mark("1234567.8").read_as == "$1,234,567.80"


def test_a_slip_is_named_even_when_it_is_rounded():
    made = chance("10/109", slips=[(0.9, "reversed"), (0.0981, "evidence")])
    assert [made.mark(e).message for e in ("90%", "9.8%", "50%")] == ["reversed", "evidence", ""]
    assert key("pi", slips=[(2 * math.pi, "twice")]).mark("6.3").message == "twice"


def test_a_wide_tolerance_does_not_widen_the_slips():
    made = chance("4/5", tolerance="0.1", slips=[(0.45, "reversed")])
    assert [made.mark(entry).message for entry in ("45%", "50%")] == ["reversed", ""]


# The properties take their rounding from `decimal`, so that the marker does not check itself.
DECIMALS = st.builds(
    lambda digits, power: Decimal(digits).scaleb(power),
    st.integers(-(10**7), 10**7).filter(bool),
    st.integers(-9, 1) | st.integers(-40, 25),
)
OPTIONS = st.sampled_from([{}, {}, {"figures": "2"}, {"figures": "5"}, {"decimals": "2"}])
UNITS = st.sampled_from(["", "$", "m/s²"])
NUMBERS = st.builds(
    lambda value, shape, options, unit: key(shape.format(value), unit=unit, **options),
    DECIMALS,
    st.sampled_from(["{}", "{:e}", "{} * 1.0", "{} / 7", "{} * pi", "Fraction('{}') / 3"]),
    OPTIONS,
    UNITS,
)
CHANCES = st.fractions(0, 1, max_denominator=10**12).map(lambda p: chance(repr(p)))


def to_figures(value, figures):
    return Context(figures, ROUND_HALF_UP).divide(value.numerator, value.denominator)


@settings(max_examples=400)
@given(NUMBERS | CHANCES)
def test_a_reveal_agrees_with_its_key_to_the_digits_shown(made):
    shown = made.reveal()
    written = re.search(r"[\d,.]+(e-?\d+)?", shown)[0].replace(",", "")
    step = Fraction(10) ** (Decimal(written).as_tuple().exponent - 2 * ("%" in shown))
    if made.precision.source == "figures":  # Zeros may only hold the places.
        step = max(step, Fraction(10) ** -made.precision.places)
    error = abs(read(shown, made.unit).value - made.key)
    assert error <= step / 2
    assert shown.startswith("about") == bool(error)
    assert made.mark(shown).result == "correct"


@settings(max_examples=400)
@given(NUMBERS | CHANCES, st.integers(1, 8), st.integers(-2, 2))
def test_every_spelling_of_a_value_gets_one_verdict(made, figures, off):
    near = to_figures(made.key, figures)
    value = near + off * Decimal(1).scaleb(near.as_tuple().exponent)
    mantissa, _, power = f"{value:e}".partition("e")
    top, bottom = value.as_integer_ratio()
    spellings = [
        f"{value:f}",
        f"{value:,f}",
        f"{value:f}" + ("00" if "." in f"{value:f}" else ".0"),
        f"{value:E}",
        f"{mantissa} × 10^{power}".replace("-", "−"),
        f"{top}/{bottom}",
        f"({3 * top}) ÷ {3 * bottom}",
        f"{value:f} {made.unit}" if made.unit else f"{value.scaleb(2):f}%",
    ]
    assert len({made.mark(entry).result for entry in spellings}) == 1


@settings(max_examples=400)
@given(NUMBERS, st.integers(1, 10), st.sampled_from([-2, -1, 1, 2]))
def test_a_wrongly_rounded_value_never_passes(made, figures, off):
    right = to_figures(made.key, figures)
    value = right + off * Decimal(1).scaleb(right.adjusted() + 1 - figures)
    roundings = {to_figures(made.key, count) for count in range(1, 60)}
    if value not in roundings and not ("decimals" in made.rounding and abs(made.key) < 0.01):
        assert made.mark(f"{value:f}").result != "correct"


@given(DECIMALS, st.integers(1, 9))
def test_a_computed_key_passes_at_three_figures_or_more_and_gets_a_hint_at_two(value, figures):
    made = key(f"{value} * pi")
    entry = to_figures(made.key, figures)
    is_enough = figures >= 3 or entry == to_figures(made.key, 3)
    if figures > 1 and made.key.denominator > 1:
        assert made.mark(f"{entry:e}").result == ("correct" if is_enough else "unread")


@given(st.fractions(Fraction(1, 10**6), Fraction(999, 1000), max_denominator=10**9))
def test_certainty_is_never_accepted_for_what_is_uncertain(answer):
    assert {chance(repr(answer)).mark(entry).result for entry in ("0", "100%")} == {"wrong"}
