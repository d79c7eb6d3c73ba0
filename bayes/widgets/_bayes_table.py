"""One step of the workbench: its Bayes table, and the working written out."""

from collections.abc import Callable
from fractions import Fraction
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

from bayes import Distribution
from tinkerbook.kit import Node, Real, short_percent, table, tag, tint
from tinkerbook.kit.numbers import exact, fixed
from tinkerbook.kit.rounding import magnitude, rounded

TINY = Fraction(1, 10_000)  # Nearer than this to 0% or 100%, the digits outgrow a phone's column.


class Step(NamedTuple):
    """One observation's update. Hypotheses are numbered from 0."""

    prior: Distribution[int]
    likelihood: dict[int, Fraction]
    posterior: Distribution[int]


def compact(chance: Real | None, usual: Callable[[Real | None], str] = short_percent) -> str:
    """A percentage that stays short, however near it is to 0% or 100%.

    >>> [compact(Fraction(p)) for p in ("0.0123", "1.25e-9", "0.999999", "1")]
    ['1.23%', '1.3e-7%', '>99.99%', '100%']
    """
    if chance is None or not 0 < min(chance, 1 - chance) < TINY:
        return usual(chance)
    if chance > TINY:
        return f">{short_percent(1 - TINY)}"
    size = 100 * exact(chance)
    power = magnitude(rounded(size, 1 - magnitude(size)))
    return f"{fixed(size / Fraction(10) ** power, 1)}e{power}%"


def bayes_table(step: Step, caption: Node) -> Node:
    prior, likelihood, posterior = step
    evidence = tint("evidence", compact(prior.evidence(likelihood)))
    head = [
        "",
        tint("prior", "Prior"),
        tint("likelihood", "Likelihood"),
        "Product",
        tint("posterior", "Posterior"),
    ]
    rows: list[list[Node]] = []
    products, divisions = [], []
    for h, letter in zip(prior, LETTERS, strict=False):
        before = tint("prior", compact(prior[h]))
        fit = tint("likelihood", compact(likelihood[h]))
        product = compact(prior[h] * likelihood[h])
        after = tint("posterior", compact(posterior[h]))
        rows.append([letter, before, fit, product, after])
        products.append([" + " if h else "", before, "\xa0×\xa0", fit])
        exactly = (
            f", or exactly {posterior[h]}" if 1 < Fraction(posterior[h]).denominator < 10**6 else ""
        )
        divisions.append(tag("p", f"{letter}: {product} ÷ ", evidence, " = ", after, exactly))
    rows.append(["Sum", "100%", "", evidence, "100%"])
    total = tag("p", tint("evidence", "Evidence"), ": ", products, " = ", evidence)
    return [table(head, rows, caption), tag("div", total, divisions, class_="small")]
