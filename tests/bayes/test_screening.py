"""Screening problems, their classic slips and their generator."""

from fractions import Fraction as F
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes import ImpossibleEvidence, Screening, random_screening

shares = st.fractions(0, 1, max_denominator=20)
problems = st.builds(Screening, shares, shares, shares)


@given(problems, st.integers(0, 10**6))
def test_counts_add_up_and_stay_within_a_person_of_the_truth(problem, n):
    counts = problem.counts(n)
    assert counts.positive + counts.negative == counts.with_cause + counts.without_cause == n
    for count, share in zip(counts, problem.joints, strict=True):
        assert count >= 0
        assert abs(count - n * share) <= 1


def test_a_result_that_never_happens_has_no_posterior():
    never = Screening("1%", 0, 0)
    assert never.probabilities["x|y"] is None
    with pytest.raises(ImpossibleEvidence):
        _ = never.posterior


def test_a_bad_given_is_named():
    with pytest.raises(ValueError, match="hit_rate cannot be above 1"):
        Screening("1%", 90, "9%")


def test_each_of_the_seven_slips_is_named_in_the_words_of_the_story():
    slips = Screening("40%", "30%", "10%").slips(cause="pearl", observation="blue")
    expected = {
        F(3, 10): "reversed",
        F(3, 4): "base rate",
        F(2, 5): "prior alone",
        F(3, 25): "40% × 30% is the chance of both “pearl” and “blue”",
        F(9, 50): "12% + 6%",
        F(1, 5): "30% − 10%",
        2: "other group",
    }
    assert [value for value, _ in slips] == list(expected)
    for value, message in slips:
        assert expected[value] in message
        assert "66" not in message


def test_slips_that_would_divide_by_zero_are_left_out():
    assert [len(Screening("1%", hit, 0).slips()) for hit in ("90%", 0)] == [6, 5]


def test_a_slip_never_rounds_to_certainty():
    assert (
        "0.0001% in the “ill” group, and the 5% to the other 99.9999%"
        in (Screening(1e-6, "90%", "5%").slips()[1][1])
    )


def test_random_problems_repeat_by_seed_vary_and_keep_their_slips_apart():
    drawn = [random_screening(Random(seed)) for seed in range(40)]
    assert drawn[7] == random_screening(Random(7))
    assert len(set(drawn)) > 30
    for problem in drawn:
        values = [problem.posterior, *(value for value, _ in problem.slips())]
        assert len(values) == 8
        assert all(abs(a - b) > max(a, b) / 10 for a, b in combinations(values, 2))


def test_givens_that_cannot_keep_the_slips_apart_are_refused():
    with pytest.raises(ValueError, match="more choices"):
        random_screening(Random(0), ["1%"], ["95%"], ["5%", 0])


def test_a_slip_rounds_a_half_up_as_the_page_does():
    assert "12.345% is the right place" in Screening("12.3445%", "80%", "10%").slips()[2][1]
