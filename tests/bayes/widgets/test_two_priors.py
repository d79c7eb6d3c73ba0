"""Data outweighing two priors."""

from fractions import Fraction

import pytest

from bayes.widgets import TwoPriors


@pytest.mark.parametrize("share", ["0%", "60%", "100%"])
def test_nine_times_the_priors_worth_leaves_a_tenth_of_the_gap(share):
    assert TwoPriors(trials="0").gap == Fraction("0.6")
    assert TwoPriors(trials="180", share=share).gap == Fraction("0.06")


def test_a_guess_too_near_the_edge_to_draw_is_refused():
    with pytest.raises(ValueError, match="each guess"):
        TwoPriors(guesses="0, 0.5")


def test_half_a_head_rounds_up():
    assert TwoPriors(trials="10", share="25%").successes == 3
