"""Two tests of one cause, side by side, with both results of each."""

from fractions import Fraction

from bayes import Screening
from bayes.widgets._screened import posterior_of
from tinkerbook.kit import (
    Each,
    Node,
    Option,
    Percent,
    Widget,
    number,
    percent,
    shapes,
    tag,
    value,
)
from tinkerbook.kit.gauges import gauge

HEIGHT = 84


def read_alike(beliefs: list[Fraction | None]) -> bool:
    """Whether the screen shows them as one number."""
    return len(set(map(percent, beliefs))) == 1


class TwoTests(Widget):
    """Each result has its own likelihood ratio, so two tests can agree on just one of them."""

    layout = "stack"

    names = Option[tuple[str, ...]](("First barrel", "Second barrel"))
    cause = Option("pearl")
    other = Option("empty")
    positive = Option("blue")
    negative = Option("red")
    prior = Percent("Prior, for both", "40%", symbol="prior")
    hit_rates = Each(Percent("Hit rate", 0, symbol="likelihood"), "30%, 90%")
    false_alarms = Each(Percent("False alarms", 0, color="orange"), "10%, 30%")

    def check(self) -> None:
        if not len(self.names) == len(self.hit_rates) == len(self.false_alarms) == 2:
            raise ValueError("give two names, two hit rates and two false-alarm rates")

    @value()
    def tests(self) -> list[Screening]:
        rates = zip(self.hit_rates, self.false_alarms, strict=True)
        return [Screening(self.prior, *pair) for pair in rates]

    @value()
    def after_positive(self) -> list[Fraction | None]:
        return [posterior_of(test) for test in self.tests]

    @value()
    def after_negative(self) -> list[Fraction | None]:
        return [posterior_of(test.negative) for test in self.tests]

    @value()
    def agree_on_positive(self) -> bool:
        return read_alike(self.after_positive)

    @value()
    def agree_on_negative(self) -> bool:
        return read_alike(self.after_negative)

    def mosaic(self, test: Screening) -> Node:
        """Everyone as a rectangle: split across by cause, and then upwards by result."""
        prior, hit, alarm = map(float, test)
        return shapes.canvas(
            HEIGHT,
            shapes.rect(0, 0, prior, HEIGHT, "teal", "soft"),
            shapes.rect(prior, 0, 1 - prior, HEIGHT, "orange", "soft"),
            shapes.rect(0, HEIGHT * (1 - hit), prior, HEIGHT * hit, "teal"),
            shapes.rect(prior, HEIGHT * (1 - alarm), 1 - prior, HEIGHT * alarm, "orange"),
            shapes.line((prior, 0), (prior, HEIGHT), "prior"),
            shapes.text((0, HEIGHT + 10), self.cause, "teal", "start"),
            shapes.text((1, HEIGHT + 10), self.other, "orange", "end"),
            margin=(0, 0, 14, 0),
        )

    def outcome(self, result: str, test: Screening) -> Node:
        after = posterior_of(test)
        ratio = "never seen" if after is None else f"ratio {number(test.likelihood_ratio)}"
        span = None if after is None else (0, after)
        return [
            tag("p", f"{result.capitalize()}: {ratio}", class_="title c-likelihood"),
            gauge(self.cause, percent(after), span, "posterior", tick=self.prior),
        ]

    def view(self) -> Node:
        def pair(parts: list[Node]) -> Node:
            return tag("div", [tag("div", part) for part in parts], class_="row")

        titled = zip(self.names, self.tests, strict=True)
        return [
            pair([[tag("p", tag("b", name)), self.mosaic(test)] for name, test in titled]),
            tag(
                "p",
                f"Solid areas are “{self.positive}”, and faint ones “{self.negative}”.",
                class_="small",
            ),
            pair([self.outcome(self.positive, test) for test in self.tests]),
            pair([self.outcome(self.negative, test.negative) for test in self.tests]),
        ]

    def panel(self) -> Node:
        rows = [
            [self.control(f"{rates}[{i}]", f"{self.label(rates)}\xa0{i + 1}") for i in (0, 1)]
            for rates in ("hit_rates", "false_alarms")
        ]
        return [[tag("div", row, class_="row") for row in rows], self.control("prior")]

    def describe(self) -> Node:
        def compared(result: str, after: list[Fraction | None]) -> str:
            first, second = ("undefined" if p is None else percent(p) for p in after)
            verdict = "for both" if read_alike(after) else f"against {second}"
            return f"P({self.cause} | {result}) is {first} {verdict}. "

        return [
            compared(self.positive, self.after_positive),
            compared(self.negative, self.after_negative),
            None in (*self.after_positive, *self.after_negative)
            and "A result that is never seen has no posterior.",
        ]
