"""A grid of hypotheses about a rate, which refines into the Beta curve."""

from fractions import Fraction

from bayes import Beta, Distribution, update_rate
from bayes.widgets._curves import name, outline, peak, rate_chart
from tinkerbook.kit import Node, Option, Real, Slider, Widget, number, percent, shapes, tint, value


class RateGrid(Widget):
    """The rates from 0 to 1 are cut into equal slices, with a hypothesis in the middle of each.
    The finer the slices, the closer the posterior's bars come to the Beta curve."""

    thing = Option("coin")
    success = Option("heads")
    slices = Slider("Coins in the bag", 5, min=2, max=40, whole=True, color="cause")
    successes = Slider("Heads seen", 7, max=60, whole=True, color="observation")
    failures = Slider("Tails seen", 3, max=60, whole=True, color="observation")

    @value()
    def belief(self) -> Distribution[Fraction]:
        count = int(self.slices)
        rates = [Fraction(2 * index + 1, 2 * count) for index in range(count)]
        return update_rate(Distribution(rates), int(self.successes), int(self.failures))

    @value()
    def curve(self) -> Beta:
        return Beta(1, 1).update(int(self.successes), int(self.failures))

    @value("Bars: {success} next", ".1%")
    def by_grid(self) -> Real:
        return self.belief.mean

    @value("Curve: {success} next", ".1%")
    def by_curve(self) -> Real:
        return self.curve.mean

    @value()
    def best(self) -> Fraction:
        return self.belief.mode

    @value(format=percent, symbol="posterior")
    def leading(self) -> Real:
        return self.belief[self.best]

    def view(self) -> Node:
        count, points = int(self.slices), outline(self.curve)
        # Belief is a bar's area, so thinner bars stand taller for the same belief.
        tops = [(float(rate), float(share) * count) for rate, share in self.belief.items()]
        tallest = max(peak(points)[1], peak(tops)[1])
        chart = rate_chart(f"The {self.thing}’s chance of {self.success}", tallest, 190)
        bars = [
            shapes.rect(x - 0.45 / count, y, 0.9 / count, chart.height - y, "posterior")
            for x, y in (chart.at(*top) for top in tops)
            if y < chart.height - 0.1
        ]
        words = f"{number(self.best)}: {percent(self.leading)}"
        return chart.draw(
            bars,
            chart.curve(points, "grey"),
            chart.label(self.best, tallest, words, "posterior", dy=-11),
            shapes.label_row(-4, [(self.best < 0.5, f"curve: {name(self.curve)}", "grey")]),
        )

    def describe(self) -> Node:
        return [
            f"Of {self.slices} hypotheses, none beats the {number(self.best)} {self.thing}, at ",
            tint("posterior", percent(self.leading)),
            f". As the slices get thinner, the bars approach the curve {name(self.curve)}.",
        ]
