"""What the demos of a decision have in common: pay for a precaution, or risk the damage."""

from fractions import Fraction

from bayes import Decision
from tinkerbook.kit import Axis, Option, Real, Widget, fixed, short_percent


def precaution(cost: Fraction, damage: Fraction) -> Decision[bool]:
    """The hypothesis is whether the danger comes."""
    return Decision({"risk": {True: damage, False: 0}, "guard": {True: cost, False: cost}})


def chances(belief: Real) -> dict[bool, Real]:
    return {True: belief, False: 1 - belief}


class Precaution(Widget):
    """The words of the story."""

    danger = Option("frost")
    risk = Option("leave")
    guard = Option("cover")
    currency = Option("£")

    def money(self, amount: Real) -> str:
        """Whole pounds, or pounds and pence. A little is never shown as nothing."""
        if 0 < amount < 0.005:
            return f"<{self.currency}0.01"
        return self.currency + fixed(amount, 2).removesuffix(".00")

    def belief_axis(self) -> Axis:
        return Axis(0, 1, f"Belief in {self.danger}", short_percent, ticks=(0, 0.25, 0.5, 0.75, 1))
