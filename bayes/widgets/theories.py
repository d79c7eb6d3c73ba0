"""Two theories facing one experiment."""

import math
from fractions import Fraction

from bayes import Clue, Screening, decibels
from bayes.widgets._ruler import Move, ruler, signed
from bayes.widgets._screened import posterior_of
from tinkerbook.kit import Node, Option, Percent, Widget, bars, percent, tint, value

LEAST, MOST = "0.0001%", "99.9999%"


def weight_of(result: Clue) -> float | None:
    """A result's decibels, or None if both theories forbid it."""
    return result.decibels if any(result) else None


class Theories(Widget):
    """Each theory gives a chance that the experiment succeeds. The arrows show what a success
    would gain, the most that it could gain, and what a failure would cost."""

    theory = Option("your theory")
    rival = Option("the rival")
    success = Option("success")
    failure = Option("failure")
    prior = Percent("Prior for {theory}", "50%", symbol="prior")
    claim = Percent(
        "Chance of {success}, says {theory}",
        MOST,
        min=LEAST,
        max=MOST,
        scale="odds",
        symbol="likelihood",
    )
    rival_claim = Percent(
        "Chance of {success}, says {rival}",
        "99%",
        min=LEAST,
        max=MOST,
        scale="odds",
        color="orange",
    )

    @value(format=signed)
    def on_success(self) -> float | None:
        return weight_of(Clue(self.claim, self.rival_claim))

    @value(format=signed)
    def on_failure(self) -> float | None:
        return weight_of(Clue(self.claim, self.rival_claim).negative)

    @value(format=signed)
    def ceiling(self) -> float:
        """What a success would be worth to a theory that was certain of it."""
        return decibels(1 / self.rival_claim) if self.rival_claim else math.inf

    @value(format=percent, symbol="posterior")
    def after_success(self) -> Fraction | None:
        return posterior_of(Screening(self.prior, self.claim, self.rival_claim))

    @value()
    def after_failure(self) -> Fraction | None:
        return posterior_of(Screening(self.prior, self.claim, self.rival_claim).negative)

    def view(self) -> Node:
        rows = [
            (self.success.capitalize(), self.on_success, "likelihood", ""),
            ("Its ceiling", self.ceiling, "orange", "dashed"),
            (self.failure.capitalize(), self.on_failure, "likelihood", ""),
        ]
        moves = [Move(f"{name}: {signed(w)}", 0, w or 0, *look) for name, w, *look in rows]
        beliefs = {
            "Before": self.prior,
            f"After {self.success}": self.after_success,
            f"After {self.failure}": self.after_failure,
        }
        colors = ("prior", "posterior", "posterior")
        return [ruler(moves), bars(beliefs, f"Belief in {self.theory}", colors)]

    def describe(self) -> Node:
        for result, after in (self.success, self.after_success), (self.failure, self.after_failure):
            if after is None:
                return (
                    f"No theory that you believe in allows {result}, so no posterior follows it."
                    " The other result is certain, and changes nothing."
                )
        if self.claim == self.rival_claim:
            return "The theories predict alike, so neither result can tell them apart."
        return [
            f"For {self.theory}, {self.success} is worth ",
            tint("likelihood", signed(self.on_success)),
            f" and {self.failure} ",
            tint("likelihood", signed(self.on_failure)),
            f". Against {self.rival}, the ceiling for {self.success} is {signed(self.ceiling)}.",
        ]
