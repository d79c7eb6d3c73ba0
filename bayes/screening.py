"""One cause and one yes-or-no test: the problem that three numbers fix."""

from fractions import Fraction
from typing import NamedTuple, Self

from bayes.distribution import ImpossibleEvidence
from bayes.events import PROBABILITIES, read_off
from bayes.given import Given, Number, nearest, probability, whole
from bayes.odds import ratio
from bayes.slips import Slip, classic_slips


class Joints(NamedTuple):
    """The four groups, as shares of everyone."""

    true_positive: Fraction
    false_negative: Fraction
    false_positive: Fraction
    true_negative: Fraction


class Counts(NamedTuple):
    """The four groups, as whole people."""

    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int

    @property
    def with_cause(self) -> int:
        return self.true_positive + self.false_negative

    @property
    def without_cause(self) -> int:
        return self.false_positive + self.true_negative

    @property
    def positive(self) -> int:
        return self.true_positive + self.false_positive

    @property
    def negative(self) -> int:
        return self.false_negative + self.true_negative


class _Givens(NamedTuple):
    prior: Fraction
    hit_rate: Fraction
    false_alarm: Fraction


class Screening(_Givens):
    """How common a cause is, and how often a test is positive with it and without it.

    >>> mammogram = Screening(prior="1%", hit_rate="80%", false_alarm="9.6%")
    >>> mammogram.posterior
    Fraction(25, 322)
    >>> mammogram.counts(10_000)
    Counts(true_positive=80, false_negative=20, false_positive=950, true_negative=8950)
    """

    __slots__ = ()

    def __new__(cls, prior: Given, hit_rate: Given, false_alarm: Given) -> Self:
        return super().__new__(
            cls,
            probability(prior, "prior"),
            probability(hit_rate, "hit_rate"),
            probability(false_alarm, "false_alarm"),
        )

    @property
    def joints(self) -> Joints:
        """The probability of each pairing of cause and result."""
        prior, hit_rate, false_alarm = self
        return Joints(
            true_positive=prior * hit_rate,
            false_negative=prior * (1 - hit_rate),
            false_positive=(1 - prior) * false_alarm,
            true_negative=(1 - prior) * (1 - false_alarm),
        )

    @property
    def evidence(self) -> Fraction:
        """The probability of a positive result, true or false."""
        return self.prior * self.hit_rate + (1 - self.prior) * self.false_alarm

    @property
    def posterior(self) -> Fraction:
        """The probability of the cause, given a positive result."""
        if not (evidence := self.evidence):
            raise ImpossibleEvidence("this result never happens, so no posterior exists")
        return self.prior * self.hit_rate / evidence

    @property
    def likelihood_ratio(self) -> Number:
        """What a positive result multiplies the odds by; infinite with no false alarms."""
        return ratio(self.hit_rate, self.false_alarm)

    @property
    def negative(self) -> "Screening":
        """The same problem, for a negative result.

        >>> Screening("40%", "30%", "10%").negative.posterior
        Fraction(14, 41)
        """
        return Screening(self.prior, 1 - self.hit_rate, 1 - self.false_alarm)

    def counts(self, n: int) -> Counts:
        """Split n people as a frequency tree does, rounding at each fork so that they add up."""
        n = whole(n, "the number of people")
        ill = nearest(n * self.prior)
        hits, alarms = nearest(ill * self.hit_rate), nearest((n - ill) * self.false_alarm)
        return Counts(hits, ill - hits, alarms, n - ill - alarms)

    @property
    def probabilities(self) -> dict[str, Fraction | None]:
        """All 16, for cause x and positive result y; None where the condition is impossible.

        >>> Screening("40%", "30%", "10%").probabilities["x|y"]
        Fraction(2, 3)
        """
        joints = self.joints
        return {name: read_off(name, joints) for name in PROBABILITIES}

    def slips(self, cause: str = "ill", observation: str = "test positive") -> list[Slip]:
        """The classic wrong answers for the posterior, each with a message that explains it."""
        return classic_slips(*self, cause=cause, observation=observation)
