"""What two positives are worth when the second may be a copy of the first."""

from fractions import Fraction

from bayes import Screening
from tinkerbook.kit import Node, Option, Percent, Widget, number, shapes, tag, tint, value

GAP = 0.005  # so that colour is not all that parts the two groups


class SecondOpinion(Widget):
    """Two equally good judges, but the second sometimes just repeats the first. Multiplying their
    likelihood ratios then counts some of the evidence twice."""

    prior = Option(Fraction("0.01"))
    hit_rate = Option(Fraction("0.8"))
    false_alarm = Option(Fraction("0.096"))
    size = Option(10_000)
    people = Option("women")
    cause = Option("with cancer")
    other = Option("healthy")
    copying = Percent("Verdicts copied", "50%", color="orange")

    def check(self) -> None:
        if not all(0 < p < 1 for p in (self.prior, self.hit_rate, self.false_alarm)):
            raise ValueError("the prior and both rates lie between 0% and 100%, and are neither")
        if self.size < 1:
            raise ValueError("the size must be 1 or more")

    def both_positive(self, copying: Fraction) -> Screening:
        """Two positives as one test. A copy always agrees; a fresh look agrees at its own rate."""
        rates = (self.hit_rate, self.false_alarm)
        return Screening(self.prior, *(r * (copying + (1 - copying) * r) for r in rates))

    @value()
    def independent(self) -> Screening:
        return self.both_positive(Fraction(0))

    @value()
    def actual(self) -> Screening:
        return self.both_positive(self.copying)

    @value("Two positives, in fact", ".1%", symbol="posterior")
    def posterior(self) -> Fraction:
        return self.actual.posterior

    @value("If you just multiply", ".1%")
    def claimed(self) -> Fraction:
        return self.independent.posterior

    def view(self) -> Node:
        once = Screening(self.prior, self.hit_rate, self.false_alarm)
        widest = float(once.evidence) / (1 - GAP)

        def flagged(title: str, test: Screening) -> Node:
            hits, _, alarms, _ = map(float, test.joints)
            bar = shapes.canvas(
                24,
                shapes.rect(0, 0, hits / widest, 24, "teal"),
                shapes.rect(hits / widest + GAP, 0, alarms / widest, 24, "orange"),
            )
            counts = [
                tint("teal", f"{number(hits * self.size)} {self.cause}"),
                " and ",
                tint("orange", f"{number(alarms * self.size)} {self.other}"),
            ]
            return tag(
                "div", tag("p", title, class_="title"), bar, tag("p", counts, class_="small")
            )

        return [
            flagged(f"Of {self.size:,} {self.people}, flagged by the first", once),
            flagged("Flagged by both, if independent", self.independent),
            flagged("Flagged by both, in fact", self.actual),
        ]

    def describe(self) -> Node:
        if not self.copying:
            return "Nothing is copied, so the verdicts are independent and multiplying is right."
        if self.copying == 1:
            return "Every verdict is copied, so two positives are worth just what one was."
        worth = self.actual.likelihood_ratio / (self.hit_rate / self.false_alarm)
        return (
            f"The second positive multiplies the odds by {number(worth)}, where a fresh look"
            f" would multiply them by {number(self.hit_rate / self.false_alarm)}."
        )
