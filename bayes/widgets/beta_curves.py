"""Prior, likelihood and posterior as curves, with a credible interval."""

from fractions import Fraction

from bayes import Beta
from bayes.widgets._curves import name, outline, peak, peak_labels, rate_chart
from tinkerbook.kit import (
    Node,
    Option,
    Real,
    Slider,
    Widget,
    number,
    shapes,
    short_percent,
    tag,
    tint,
    value,
)


class BetaCurves(Widget):
    """A Beta prior meets counts of successes and failures. The credible interval is shaded."""

    layout = "stack"

    thing = Option("coin")
    success = Option("heads")
    mass = Option(Fraction("0.95"))
    a = Slider("Prior a", 10, min=1, max=100, color="prior")
    b = Slider("Prior b", 10, min=1, max=100, color="prior")
    successes = Slider("Heads seen", 17, max=250, whole=True, color="likelihood")
    failures = Slider("Tails seen", 3, max=250, whole=True, color="likelihood")

    def check(self) -> None:
        if not 0 < self.mass < 1:
            raise ValueError("the interval's mass lies between 0% and 100%")
        if min(self.a, self.b) < 1:
            raise ValueError("below 1, a or b gives a curve too tall to draw")

    @value(format=name, symbol="prior")
    def prior(self) -> Beta:
        return Beta(self.a, self.b)

    @value(format=name, symbol="posterior")
    def posterior(self) -> Beta:
        return self.prior.update(int(self.successes), int(self.failures))

    @value("Chance of {success} next", ".1%")
    def prediction(self) -> Real:
        return self.posterior.mean

    @value("Credible interval", lambda ends: " to ".join(map(show_rate, ends)))
    def interval(self) -> tuple[float, float]:
        return self.posterior.credible_interval(self.mass)

    @value()
    def width(self) -> float:
        return self.interval[1] - self.interval[0]

    def view(self) -> Node:
        # Scaled to an area of one, the likelihood is the posterior of a flat prior.
        scaled = Beta(1, 1).update(int(self.successes), int(self.failures))
        prior, likelihood, posterior = map(outline, (self.prior, scaled, self.posterior))
        curves = [
            (prior, "prior", "prior"),
            (likelihood, "likelihood", "likelihood"),
            (posterior, "posterior", "posterior"),
        ]
        tallest = max(peak(points)[1] for points, _, _ in curves)
        chart = rate_chart(f"The {self.thing}’s chance of {self.success}", tallest)
        low, high = self.interval
        ends = [(end, self.posterior.pdf(end)) for end in self.interval]
        inside = [point for point in posterior if low < point[0] < high]
        return chart.draw(
            chart.area([ends[0], *inside, ends[1]], "posterior"),
            shapes.rect(low, chart.height - 2, high - low, 5, "posterior"),
            chart.curve(posterior, "posterior"),
            chart.curve(likelihood, "likelihood", "thin"),
            chart.curve(prior, "prior", "dashed"),
            peak_labels(chart, curves),
        )

    def panel(self) -> Node:
        pairs = [("a", "b"), ("successes", "failures")]
        return [tag("div", map(self.control, pair), class_="row") for pair in pairs]

    def describe(self) -> Node:
        low, high = map(show_rate, self.interval)
        return [
            "The prior ",
            tint("prior", name(self.prior)),
            " becomes ",
            tint("posterior", name(self.posterior)),
            f". The shaded part, from {low} to {high}, holds {short_percent(self.mass)} of it.",
        ]


def show_rate(rate: float) -> str:
    """Two figures, counted from whichever end is nearer, so that 0.9996 does not become 1."""
    return number(rate, 2) if rate < 0.5 else number(1 - float(number(1 - rate, 2)), 12)
