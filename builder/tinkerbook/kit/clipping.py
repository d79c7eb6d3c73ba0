"""Cutting lines and shapes at a chart's frame, which is the square from 0 to 1."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

Place = tuple[float, float]

_SLACK = 1e-9  # Float arithmetic can leave a point on the frame a hair outside it.
_SIDES = ((0, 0.0, 1), (0, 1.0, -1), (1, 0.0, 1), (1, 1.0, -1))  # (axis, edge, inwards)


def is_inside(place: Place) -> bool:
    """Whether a point lies within the frame."""
    return -_SLACK <= place[0] <= 1 + _SLACK and -_SLACK <= place[1] <= 1 + _SLACK


def runs(places: Iterable[Place | None]) -> Iterator[list[Place]]:
    """The unbroken stretches of a line, in which `None` is a gap."""
    run: list[Place] = []
    for place in (*places, None):
        if place is not None:
            run.append(place)
        elif run:
            yield run
            run = []


def visible(line: Sequence[Place]) -> Iterator[list[Place]]:
    """The stretches of a line that lie within the frame.

    >>> list(visible([(0, 0), (1, 2), (1, 0)]))
    [[(0, 0), (0.5, 1.0)], [(1.0, 1.0), (1, 0)]]
    """
    if all(map(is_inside, line)):
        return iter([list(line)])
    kept: list[Place | None] = []
    for start, end in pairwise(line):
        piece = [start, end]
        for side in _SIDES:
            piece = _within(piece, side)
        if piece and kept[-1:] != piece[:1]:
            kept += [None, piece[0]]
        kept += piece[1:]
    return runs(kept)


def clipped(polygon: Sequence[Place]) -> list[Place]:
    """The part of a shape that lies within the frame."""
    corners = list(polygon)
    for side in () if all(map(is_inside, corners)) else _SIDES:
        corners = _within(corners + corners[:1], side)
    return corners


def _within(line: Sequence[Place], side: tuple[int, float, int]) -> list[Place]:
    """The points of a line on the inner side of one edge, and those at which it crosses."""
    axis, edge, inwards = side
    inner = [(place[axis] - edge) * inwards >= -_SLACK for place in line]
    kept = list(line[:1]) if inner[:1] == [True] else []
    for (a, b), (was_in, is_in) in zip(pairwise(line), pairwise(inner), strict=True):
        if was_in != is_in:
            near, far = (a, b) if was_in else (b, a)  # From the nearer end, less is lost.
            share = (edge - near[axis]) / (far[axis] - near[axis])
            other = near[1 - axis] + share * (far[1 - axis] - near[1 - axis])
            kept.append((other, edge) if axis else (edge, other))
        if is_in:
            kept.append(b)
    return kept
