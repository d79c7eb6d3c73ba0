"""Several tests in a row, as bars and as odds."""

from fractions import Fraction
from typing import Self

import bayes
from tinkerbook.kit import (
    Memory,
    Node,
    Option,
    Percent,
    Widget,
    action,
    number,
    percent,
    tag,
    tint,
    value,
)
from tinkerbook.kit.gauges import gauge

LETTERS = "ABCDE"
Rates = Option[tuple[Fraction, ...]]


def written(top: int, bottom: int) -> str:
    """Odds in whole numbers, uncancelled so that the multiplying shows, unless they are long."""
    if max(top, bottom) < 10**8 or not (top and bottom):
        return f"{top}:{bottom}"
    size = number(Fraction(max(top, bottom), min(top, bottom)))
    return f"{size}:1" if top > bottom else f"1:{size}"


class Chain(Widget):
    """Add, flip and reorder independent tests. In `results`, Ab is the first test positive and
    then the second negative."""

    names = Option[tuple[str, ...]](("Mammogram", "Blood test", "Scan"))
    hit_rates = Rates((Fraction("0.8"), Fraction("0.9"), Fraction("0.7")))
    false_alarms = Rates((Fraction("0.096"), Fraction("0.05"), Fraction("0.2")))
    cause = Option("cancer")
    prior = Percent("Prior", "1%", min="0.01%", max="99.99%", scale="odds", symbol="prior")
    results = Memory("AB", pattern="[A-Ea-e]*", limit=len(LETTERS))

    def check(self) -> None:
        if not 0 < len(self.names) == len(self.hit_rates) == len(self.false_alarms) <= len(LETTERS):
            raise ValueError("give 1 to 5 tests, each with a name and two rates")
        if not all(0 < rate < 1 for rate in self.hit_rates + self.false_alarms):
            raise ValueError("each rate lies between 0% and 100%, and is neither")
        if len(self.results) + len(self.unused) != len(self.names):
            raise ValueError("the results name each test at most once, by its letter")

    @action()
    def take(self, test: str) -> Self:
        return self.but(results=self.results + test) if test in self.unused else self

    @action()
    def drop(self, test: str) -> Self:
        return self.but(results=self.results.replace(test, "").replace(test.lower(), ""))

    @action()
    def flip(self, test: str) -> Self:
        return self.but(
            results="".join(r.swapcase() if r.upper() == test else r for r in self.results)
        )

    @action()
    def earlier(self, test: str) -> Self:
        order = list(self.results)
        if (at := self.results.upper().find(test)) > 0:
            order[at - 1], order[at] = order[at], order[at - 1]
        return self.but(results="".join(order))

    @value()
    def unused(self) -> list[str]:
        return [test for test in LETTERS[: len(self.names)] if test not in self.results.upper()]

    @value("Chance of {cause}", ".1%", symbol="posterior")
    def posterior(self) -> Fraction | float:
        return self.steps[-1][2]

    @value()
    def steps(self) -> list[tuple[str, str, Fraction | float]]:
        """The prior, then each result: its factor, and the odds and the belief after it."""
        odds = bayes.to_odds(self.prior)
        top, bottom = self.prior.numerator, self.prior.denominator - self.prior.numerator
        steps: list[tuple[str, str, Fraction | float]] = [("", written(top, bottom), self.prior)]
        for result in self.results:
            at = LETTERS.index(result.upper())
            clue = bayes.Clue(self.hit_rates[at], self.false_alarms[at])
            ratio = (clue if result.isupper() else clue.negative).likelihood_ratio
            odds, (up, down) = bayes.update_odds(odds, ratio), ratio.as_integer_ratio()
            top, bottom = top * up, bottom * down
            steps.append((written(up, down), written(top, bottom), bayes.from_odds(odds)))
        return steps

    def name(self, result: str) -> str:
        return self.names[LETTERS.index(result.upper())]

    def view(self) -> Node:
        def row(title: Node, bar: Node) -> Node:
            return tag("div", tag("p", title, class_="title"), bar)

        start = gauge(f"odds {self.steps[0][1]}", percent(self.prior), (0, self.prior), "prior")
        rows, before = [row("Before any test", start)], self.steps[0][2]
        for result, (factor, odds, belief) in zip(self.results, self.steps[1:], strict=True):
            sign = "positive" if result.isupper() else "negative"
            title = [f"{self.name(result)} {sign} ", tint("likelihood", f"× {factor}")]
            bar = gauge(f"odds {odds}", percent(belief), (0, belief), "posterior", tick=before)
            rows.append(row(title, bar))
            before = belief
        return [rows, [row(self.name(t), gauge("not taken", "", None)) for t in self.unused]]

    def panel(self) -> Node:
        def button(name: str, words: str, test: str, is_on: bool = True) -> Node:
            label, off = f"{words}: {self.name(test)}", None if is_on else "true"
            return self.button(name, words, argument=test, aria_label=label, aria_disabled=off)

        rows = []
        for at, test in enumerate([*self.results.upper(), *self.unused]):
            is_taken = test not in self.unused
            buttons = [
                button("drop", "Drop", test) if is_taken else button("take", "Add", test),
                button("flip", "Flip", test, is_taken),
                button("earlier", "Up", test, is_taken and at > 0),
            ]
            title = tag("p", self.name(test), class_="title")
            rows.append(tag("div", title, tag("div", buttons, class_="row", style="gap:.4rem")))
        return [rows, self.control("prior")]

    def describe(self) -> Node:
        if self.prior in (0, 1):
            return f"A prior of {percent(self.prior, 0)} is certainty, which no result can move."
        if not self.results:
            return f"With no tests, the odds of {self.cause} stay at {self.steps[0][1]}."
        product = " × ".join([self.steps[0][1], *(factor for factor, _, _ in self.steps[1:])])
        chance = tint("posterior", percent(self.posterior))
        return [f"{product} gives odds of {self.steps[-1][1]}, a chance of ", chance, "."]
