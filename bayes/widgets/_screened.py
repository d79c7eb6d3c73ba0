"""What the demos of one cause and one test have in common."""

from fractions import Fraction

from bayes import Screening
from tinkerbook.kit import Percent, Widget, number, percent, short_percent, value


def posterior_of(problem: Screening) -> Fraction | None:
    """The posterior, or None if the result can never happen."""
    return problem.posterior if problem.evidence else None


class Screened(Widget):
    """Three sliders, and the posterior that they fix."""

    prior = Percent("Base rate", "1%", symbol="prior")
    hit_rate = Percent("Hit rate", "90%", symbol="likelihood")
    false_alarm = Percent("False-alarm rate", "9%", color="orange")

    @value()
    def problem(self) -> Screening:
        return Screening(self.prior, self.hit_rate, self.false_alarm)

    @value("Positives that are real", ".1%", symbol="posterior")
    def posterior(self) -> Fraction | None:
        return posterior_of(self.problem)

    @value(format=short_percent, symbol="evidence")
    def evidence(self) -> Fraction:
        return self.problem.evidence

    def about_rounding(self, crowd: int) -> str:
        """A sentence on any gap between a crowd's whole counts and the posterior beside them."""
        if all((share * crowd).denominator == 1 for share in self.problem.joints):
            return ""
        counts = self.problem.counts(crowd)
        if percent(Fraction(counts.true_positive, counts.positive)) == percent(self.posterior):
            return " Counts are rounded to whole numbers."
        hits, positives = self.problem.joints.true_positive * crowd, self.evidence * crowd
        return (
            f" Counts are rounded: on average it is {number(hits, 5)} of {number(positives, 5)},"
            f" which is {percent(self.posterior)}."
        )
