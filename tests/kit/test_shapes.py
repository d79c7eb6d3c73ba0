"""Labels, axes, and charts that keep the shape of their data."""

import math
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinkerbook.kit import Axis, Chart, bars, shapes, tag
from tinkerbook.kit.nodes import join

SQUARE = Chart(Axis(0, 10), Axis(0, 10), 1000)


@given(st.lists(st.floats(-50, 150), min_size=1, max_size=10))
def test_spread_labels_neither_overlap_nor_leave_the_range(wanted):
    centres = sorted(shapes.spread(wanted, [10] * len(wanted), 0, 100))
    assert all(b - a >= 10 - 1e-9 for a, b in pairwise([-5, *centres, 105]))


def test_an_axis_picks_round_ticks():
    assert Axis(0, 1).marks() == [0, 0.2, 0.4, 0.6, 0.8, 1]
    assert Axis(-7, 33).marks() == [0, 10, 20, 30]
    assert Axis(0.001, 1, log=True).marks() == [0.001, 0.01, 0.1, 1]


def drawn(html):
    """The data points of each line or shape on the square chart."""
    return [
        [(float(x) / 100, 10 - float(y) / 100) for x, y in re.findall(r"(\S+),(\S+)", points)]
        for points in re.findall(r'points="(.*?)"', html)
    ]


def test_a_line_is_cut_at_the_frame_and_keeps_its_slope():
    assert drawn(SQUARE.curve([(0, 0), (10, 40)])) == [[(0, 0), (2.5, 10)]]
    assert (5, 10) in drawn(SQUARE.area([(0, 0), (10, 20)]))[0]


@given(st.lists(st.integers(-30, 40), min_size=2, max_size=8))
def test_all_of_a_drawn_line_lies_on_the_data_and_in_the_frame(heights):
    data = [(2 * at - 2, y) for at, y in enumerate(heights)]
    for line in drawn(SQUARE.curve(data)):
        middles = [((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in pairwise(line)]
        for x, y in [*line, *middles]:
            (left, low), (_, high) = data[(at := min(int(x / 2) + 1, len(data) - 2)) : at + 2]
            assert 0 <= min(x, y) <= max(x, y) <= 10
            assert y == pytest.approx(low + (high - low) * (x - left) / 2, abs=0.03)


def test_a_line_breaks_where_it_is_undefined():
    for gap in (None, math.nan):
        assert len(drawn(SQUARE.curve([(0, 1), (1, 1), (2, gap), (3, 1), (4, 1)]))) == 2


def test_a_point_outside_the_frame_is_not_drawn_as_data():
    assert "<circle" in SQUARE.dot(6, 10)
    assert "<circle" not in join([SQUARE.dot(6, 18), SQUARE.marker(-1, 5), SQUARE.dot(1, math.nan)])


def test_an_axis_may_run_backwards_and_labels_only_what_is_on_it():
    assert Axis(10, 0).place(2) == 0.8
    assert Axis(0, 10, ticks=(5, 20)).labels() == [(0.5, "5")]
    assert [words for _, words in Axis(100.1, 100.2).labels()][:2] == ["100.1", "100.12"]


def test_bars_keep_their_proportions_and_never_show_a_count_as_a_percentage():
    html = bars({"a": 12, "b": 24, "c": -6}, top=10)
    assert re.findall(r"width:([\d.]+)%.*?<b>(.*?)<", html) == [
        ("40.00", "12"),
        ("80.00", "24"),
        ("20.00", "−6"),
    ]
    with pytest.raises(ValueError, match="give it top="):
        bars({"a": 12})


def test_markup_added_to_markup_is_markup():
    assert join(tag("b", "<") + tag("i", "x")) == "<b>&lt;</b><i>x</i>"


def test_a_point_between_gaps_is_drawn_and_a_name_off_the_scale_says_so():
    chart = Chart(Axis(2015, 2025), Axis(0, 10))
    assert "<circle" in chart.curve([(2016, 1), (2017, None), (2018, 2), (2019, 3)])
    assert "high ↑" in chart.draw(chart.end_labels([(40, "high", None)]))
    assert chart.x.labels()[0][1] == "2016"
