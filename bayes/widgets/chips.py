"""Chips drawn from a hidden bag, by fair chance."""

from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Self

from bayes import decibels, from_odds, to_odds
from bayes.widgets._ruler import chance_at, scale, signed
from tinkerbook.kit import (
    Axis,
    Chart,
    Memory,
    Node,
    Option,
    Seed,
    Widget,
    action,
    percent,
    shapes,
    tag,
    tint,
    value,
)

MOST_DRAWS = 80


class Chips(Widget):
    """One bag is mostly red and the other as much blue. Each chip is put back after it is drawn,
    and moves belief one step up or down."""

    share = Option(Fraction("0.7"))
    red = Option("red")
    blue = Option("blue")
    draws = Memory("RRBRBRRRBRBR", pattern="[RB]*", limit=MOST_DRAWS)
    bag = Memory("", pattern="[RB]?")
    looked = Memory(0, pattern="[01]")
    seed = Seed()

    def check(self) -> None:
        if not 0.5 < self.share < 1:
            raise ValueError("the share must lie between 50% and 100%")
        if self.looked and not self.bag:
            raise ValueError("there is no bag to look in")

    def held(self, rng: Random) -> str:
        """The hidden bag, chosen when first needed, and fairly given any chips already shown."""
        return self.bag or ("R" if rng.random() < self.posterior else "B")

    @action("Draw a chip", enabled=lambda self: not self.looked and len(self.draws) < MOST_DRAWS)
    def draw(self) -> Self:
        rng = Random(self.seed)
        bag = self.held(rng)
        reds = self.share if bag == "R" else 1 - self.share
        return self.but(bag=bag, draws=self.draws + ("R" if rng.random() < reds else "B"))

    @action("Look inside", enabled=lambda self: not self.looked)
    def look(self) -> Self:
        return self.but(bag=self.held(Random(self.seed)), looked=1)

    @action("New bag", destructive=True)
    def new_bag(self) -> Self:
        return self.but(bag="", draws="", looked=0)

    @value()
    def lead(self) -> int:
        return self.draws.count("R") - self.draws.count("B")

    @value("It is the {red} bag", percent)
    def posterior(self) -> Fraction | float:
        return from_odds(to_odds(self.share) ** self.lead)

    @value(format=signed, symbol="prior")
    def start(self) -> float:
        """A fair coin picks the bag."""
        return 0

    @value(format=signed, symbol="likelihood")
    def step(self) -> float:
        return decibels(to_odds(self.share))

    @value("In decibels", signed, symbol="posterior")
    def level(self) -> float:
        return self.start + self.lead * self.step

    def tally(self) -> Node:
        """A row of each colour. Chips that cancel are shaded."""
        reds, blues = self.draws.count("R"), self.draws.count("B")
        gap = 1 / max(reds, blues, 12)
        radius, pairs = min(7, 95 * gap), min(reds, blues)
        return shapes.canvas(
            44,
            shapes.rect(0, 0, pairs * gap, 44, "grey", "soft"),
            shapes.text((0, 11), f"{reds} {self.red}", "red", "end", dx=-6),
            shapes.text((0, 33), f"{blues} {self.blue}", "blue", "end", dx=-6),
            [shapes.dot(((n + 0.5) * gap, 11), "red", radius) for n in range(reds)],
            [shapes.dot(((n + 0.5) * gap, 33), "blue", radius - 1, "hollow") for n in range(blues)],
            margin=(0, 0, 0, 56),
        )

    def view(self) -> Node:
        leads = accumulate((1 if chip == "R" else -1 for chip in self.draws), initial=0)
        walk = [(n, lead * self.step) for n, lead in enumerate(leads)]
        height = scale([level for _, level in walk], 20)._replace(title="Decibels")
        chart = Chart(Axis(0, max(len(self.draws), 15), "Chips drawn"), height, 160)
        chances = [(tick, chance_at(tick), None) for tick in height.marks()]
        line = chart.curve(walk, "posterior"), chart.dot(*walk[-1], "posterior")
        return [self.tally(), chart.draw(line, chart.end_labels(chances), right=54)]

    def panel(self) -> Node:
        others = tag("div", self.button("look"), self.button("new_bag"), class_="row")
        return [self.button("draw", class_="primary"), others]

    def describe(self) -> Node:
        names = {"R": self.red, "B": self.blue}
        ahead = names["R" if self.lead > 0 else "B"]
        standing = f"{ahead.capitalize()} leads by {abs(self.lead)}" if self.lead else "No lead"
        return [
            self.looked == 1 and tag("b", f"It was the mostly {names[self.bag]} bag. "),
            f"Drawn: {self.draws.count('R')} {self.red} and {self.draws.count('B')} {self.blue}.",
            f" {standing}, so belief in the mostly {self.red} bag stands at ",
            tint("posterior", percent(self.posterior)),
            ".",
            " That is the last draw from this bag." * (len(self.draws) == MOST_DRAWS),
        ]
