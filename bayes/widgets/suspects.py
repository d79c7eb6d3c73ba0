"""The prosecutor's fallacy: a rare match, and everyone who might have made it."""

from fractions import Fraction

from bayes import Screening
from bayes.given import nearest
from tinkerbook.kit import Node, Option, Slider, Widget, bars, number, percent, shapes, tint, value

ACROSS, DOWN = 17, 3


class Suspects(Widget):
    """One person in the pool left the trace, and is sure to match it. Others match by chance."""

    source = Option("the culprit")
    other = Option("innocent")
    pool = Slider(
        "Possible culprits", 100_000, min=10, max=10**6, scale="log", whole=True, color="prior"
    )
    rarity = Slider(
        "Chance match: one in", 10_000, min=10, max=10**6, scale="log", whole=True, color="orange"
    )

    def check(self) -> None:
        if min(self.pool, self.rarity) < 1:
            raise ValueError("the pool and the rarity are each at least 1")

    @value()
    def by_chance(self) -> Fraction:
        """How many of the others match, on average."""
        return (self.pool - 1) / self.rarity

    @value(format=percent, symbol="prior")
    def prior(self) -> Fraction:
        return 1 / self.pool

    @value("It is {source}", percent, symbol="posterior")
    def posterior(self) -> Fraction:
        return Screening(self.prior, 1, 1 / self.rarity).posterior

    def view(self) -> Node:
        others = nearest(self.by_chance)
        shown = min(others, ACROSS * DOWN)
        places = [((n % ACROSS + 2.5) / (ACROSS + 2), 32 + n // ACROSS * 18) for n in range(shown)]
        rows = -(-shown // ACROSS)
        by_chance = f"{number(self.by_chance)} {self.other}"
        by_chance += f" ({shown} shown)" if others > shown else ", on average"
        matches = shapes.canvas(
            96,
            shapes.dot((0.5 / (ACROSS + 2), 32), "teal", 7),
            shapes.text((0, 8), self.source, "teal", "start"),
            shapes.text((2.2 / (ACROSS + 2), 32 + 18 * rows), by_chance, "orange", "start"),
            [shapes.dot(place, "orange", 5.5, "hollow") for place in places],
        )
        chances = {
            f"Match, given {self.other}": 1 / self.rarity,
            f"{self.other.capitalize()}, given match": 1 - self.posterior,
        }
        return [matches, bars(chances, None, ("orange", "posterior"))]

    def describe(self) -> Node:
        return [
            f"Test all {number(self.pool)}. The matches are ",
            tint("teal", self.source),
            " and, on average, ",
            tint("orange", f"{number(self.by_chance)} {self.other}"),
            f". If a person tested at random matches, the chance of being {self.other} is ",
            tint("posterior", percent(1 - self.posterior)),
            ".",
        ]
