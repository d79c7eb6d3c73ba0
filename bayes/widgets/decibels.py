"""A ruler on which evidence adds."""

from fractions import Fraction
from itertools import accumulate

from bayes import decibels, from_odds, to_odds, update_odds
from bayes.widgets._ruler import Move, ruler, signed
from tinkerbook.kit import (
    Each,
    Node,
    Option,
    Percent,
    Slider,
    Widget,
    number,
    percent,
    short_percent,
    tint,
    value,
)


class Decibels(Widget):
    """Each result is an arrow whose length depends only on its likelihood ratio. Laid end to
    end, the arrows lead from the prior to the posterior."""

    names = Option[tuple[str, ...]](("Test 1", "Test 2", "Test 3"))
    prior = Percent("Prior", "1%", min="0.01%", max="99.99%", scale="odds", symbol="prior")
    ratios = Each(
        Slider("ratio", 1, min="0.01", max=100, scale="log", symbol="likelihood"), "25/3, 18, 7/2"
    )

    def check(self) -> None:
        if len(self.names) != len(self.ratios):
            raise ValueError("give each result a name and a ratio")

    @value()
    def weights(self) -> list[float]:
        return [decibels(ratio) for ratio in self.ratios]

    @value()
    def levels(self) -> list[float]:
        return list(accumulate(self.weights, initial=decibels(to_odds(self.prior))))

    @value()
    def odds(self) -> Fraction | float:
        return update_odds(to_odds(self.prior), *self.ratios)

    # The symbols' cards are in decibels, as the formulas are that they open from.
    @value(format=signed, symbol="prior")
    def start(self) -> float:
        return self.levels[0]

    @value(format=signed, symbol="likelihood")
    def weight(self) -> float:
        return decibels(update_odds(1, *self.ratios))

    @value("Final level", signed, symbol="posterior")
    def level(self) -> float:
        return decibels(self.odds)

    @value("As a probability", percent)
    def posterior(self) -> Fraction | float:
        return from_odds(self.odds)

    def view(self) -> Node:
        results = zip(self.names, self.weights, self.levels, self.levels[1:], strict=False)
        moves = [
            Move(f"Prior: {signed(self.start)}", self.start, self.start, "prior"),
            *(Move(f"{name}: {signed(w)}", a, b, "likelihood") for name, w, a, b in results),
            Move(f"Posterior: {signed(self.level)}", self.level, self.level, "posterior"),
        ]
        return ruler(moves, chances=True)

    def panel(self) -> Node:
        ratio = self.label("ratios")
        rows = [self.control(f"ratios[{i}]", f"{n}: {ratio}") for i, n in enumerate(self.names)]
        return [self.control("prior"), rows]

    def describe(self) -> Node:
        if self.prior in (0, 1):
            return (
                f"A prior of {short_percent(self.prior)} lies infinitely far along the ruler."
                " No finite evidence can bring it back."
            )
        product = update_odds(1, *self.ratios)
        return [
            "Belief starts at ",
            tint("prior", signed(self.start)),
            f". The results multiply the odds by {number(product)}, which adds ",
            tint("likelihood", signed(self.weight)),
            ". It ends at ",
            tint("posterior", signed(self.level)),
            ".",
        ]
