"""Two people who disagree watch the same data, until it outweighs their priors."""

from fractions import Fraction

from bayes import Beta
from bayes.given import nearest
from bayes.widgets._curves import outline, peak, peak_labels, rate_chart
from tinkerbook.kit import (
    Node,
    Option,
    Percent,
    Real,
    Slider,
    Widget,
    fixed,
    number,
    percent,
    tint,
    value,
)

COLORS = ("orange", "blue")


class TwoPriors(Widget):
    """Two Beta priors of equal weight, dashed, and the posteriors that the same data give them."""

    thing = Option("coin")
    success = Option("heads")
    names = Option[tuple[str, ...]](("Doubter", "Believer"))
    guesses = Option[tuple[Fraction, ...]]((Fraction("0.2"), Fraction("0.8")))
    trials = Slider("Flips seen", 30, max=1000, step=10, whole=True, color="observation")
    share = Percent("Share of {success}", "60%", color="likelihood")
    worth = Slider("Each prior’s worth", 20, min=10, max=200, step=10, color="prior")

    def check(self) -> None:
        if not len(self.names) == len(self.guesses) == 2:
            raise ValueError("give two names and two guesses")
        if not all(Fraction("0.1") <= guess <= Fraction("0.9") for guess in self.guesses):
            raise ValueError("each guess lies from 0.1 to 0.9")
        if self.worth < 10:
            raise ValueError("a prior worth under 10 trials may be too tall to draw")

    @value()
    def successes(self) -> int:
        return nearest(self.trials * self.share)

    @value()
    def priors(self) -> list[Beta]:
        return [Beta(guess * self.worth, (1 - guess) * self.worth) for guess in self.guesses]

    @value()
    def posteriors(self) -> list[Beta]:
        failures = int(self.trials) - self.successes
        return [prior.update(self.successes, failures) for prior in self.priors]

    @value("Gap", lambda gap: f"{fixed(gap * 100, 1)} points")
    def gap(self) -> Real:
        low, high = sorted(belief.mean for belief in self.posteriors)
        return high - low

    def view(self) -> Node:
        before, after = [*map(outline, self.priors)], [*map(outline, self.posteriors)]
        tallest = max(peak(points)[1] for points in before + after)
        chart = rate_chart(f"The {self.thing}’s chance of {self.success}", tallest, 190)
        return chart.draw(
            [chart.curve(p, color, "dashed") for p, color in zip(before, COLORS, strict=True)],
            [
                [chart.area(points, color), chart.curve(points, color)]
                for points, color in zip(after, COLORS, strict=True)
            ],
            peak_labels(chart, [*zip(after, self.names, COLORS, strict=True)]),
        )

    def describe(self) -> Node:
        first, second = (
            tint(color, f"{name} {percent(belief.mean)}")
            for name, belief, color in zip(self.names, self.posteriors, COLORS, strict=True)
        )
        seen = f"After {self.successes} {self.success} in {number(self.trials)}"
        return [f"{seen}, their chances of {self.success} next are: ", first, ", ", second, "."]
