"""Gives equations their numbers and anchors."""

import re
from collections.abc import Hashable
from html import escape, unescape

from ..markup import Number, Typeset
from .page import Page


def claim(page: Page, number: Number, line: int, place: Hashable) -> str:
    """An equation's number in plain words, such as (3.2), which its labels now stand for."""
    words = unescape(re.sub("<[^>]*>", "", number.tag)).replace("\xa0", " ")
    words = words or f"({page.dotted_number('equation', place)})"
    for label in number.labels:
        page.anchor(label, line, words)
    return words


def in_formula(page: Page, number: Number, line: int, place: Hashable) -> str:
    """An equation's number as MathML, with an element for each of its labels."""
    words = claim(page, number, line, place)
    html = number.tag or f"<mtext>{escape(words)}</mtext>"
    for label in number.labels:
        html = f'<mrow id="{escape(label)}">{html}</mrow>'
    return f'<mrow class="number">{html}</mrow>'


def row_numbers(page: Page, formula: Typeset, line: int, tex: str) -> list[str]:
    """The number of each row that has one."""
    labels = [label for row in formula.rows for label in row.labels]
    for label in {label for label in labels if labels.count(label) > 1}:
        page.fault(line, f"the id {label!r} is used twice", "give each row a label of its own")
    return [in_formula(page, row, line, (line, tex, at)) for at, row in enumerate(formula.rows)]
