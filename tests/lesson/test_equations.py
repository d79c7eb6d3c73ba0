"""Equations get numbers, and pages get macros of their own."""

import re

from tests.drafting import LESSON, article, faults


def numbers(html):
    return re.findall(r'class="number">(?:<[^>]*>)*(\(.*?\))<', html)


def test_one_label_numbers_every_row_that_does_not_decline(tmp_path):
    text = r"""
        \begin{align}
        a &= 1 \\ b &= 2 \nonumber \\ c &= 3 \label{third} \\ d &= 4 \tag{D}
        \end{align}

        $$ e \overset{\eqref{third}}{=} 5 $$ (5:e)
    """
    html = article(tmp_path, text)
    assert numbers(html) == ["(1.1)", "(1.2)", "(D)", "(1.3)"]
    assert '<mrow id="third"><mtext>(1.2)' in html
    assert html.count("(1.2)") == 2
    assert '<div class="equation" id="5:e">' in html


def test_a_starred_environment_numbers_only_its_labelled_rows(tmp_path):
    text = r"\begin{gather*} a \\ b \label{b} \end{gather*}"
    assert numbers(article(tmp_path, text)) == ["(1.1)"]


def test_every_option_of_the_directive_is_read(tmp_path):
    text = ":::{math}\n:name: a\n:class: big\n:nowrap:\n:enumerated: true\nx\n:::"
    html = article(tmp_path, text)
    assert '<div class="equation big" id="a">' in html
    assert numbers(html) == ["(1.1)"]


def test_a_definition_does_not_reach_another_page(tmp_path):
    files = {LESSON: r"$\def\mine{x}$ and $\mine$", "content/02-two.md": "# Two\n$\\mine$"}
    found = str(faults(tmp_path, files))
    assert found.count("unknown command") == 1
    assert "dollar" not in found
