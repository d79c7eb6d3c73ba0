"""Many games of three doors, closing in on the exact answer."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from random import Random
from typing import NamedTuple, Self

from bayes.widgets._hosts import DOORS, HOSTS, RULES, belief_after, may_open
from tinkerbook.kit import (
    Axis,
    Chart,
    Choice,
    Memory,
    Node,
    Option,
    Seed,
    Widget,
    action,
    percent,
    short_percent,
    table,
    tag,
    value,
)

PICK, OTHER, OPENED = DOORS
SIZES = (10, 30, 100, 300, 1000, 3000, 10_000)
PLOTTED = sorted({*SIZES, *(round(10 ** (step / 25)) for step in range(25, 100))})


class Run(NamedTuple):
    """Games counted by the prize's door, and the share of kept ones that a switch has won."""

    games: Counter[int]
    kept: Counter[int]
    shares: list[tuple[int, float]]


@lru_cache(maxsize=8)
def simulate(host: str, size: int, seed: int) -> Run:
    """Play from the seed, so that a longer run starts with the games of a shorter one."""
    # The prize's door and the host's coin fall in six equally likely ways.
    ways = [(prize, may_open(host, prize, PICK)[coin]) for prize in DOORS for coin in (0, -1)]
    games = Random(seed).choices(ways, k=size)
    kept = [prize if opened == OPENED != prize else None for prize, opened in games]
    wins = losses = 0
    shares = []
    for start, end in pairwise([0, *(n for n in PLOTTED if n <= size)]):
        wins += kept[start:end].count(OTHER)
        losses += kept[start:end].count(PICK)
        if wins or losses:
            shares.append((end, wins / (wins + losses)))
    return Run(Counter(map(itemgetter(0), games)), Counter(filter(None, kept)), shares)


class MontyTrials(Widget):
    """The player always picks door 1. Only games in which the host shows door 3 to be empty are
    kept, and the share that a switch wins is set against Bayes' rule."""

    prize = Option("prize")
    choose_host = Option(True)
    host = Choice("Host", HOSTS)
    size = Memory(300, pattern="|".join(map(str, SIZES)))
    run_seed = Memory(0, pattern=r"\d{1,10}")
    seed = Seed()

    @action("Play more", enabled=lambda self: self.size < SIZES[-1])
    def more(self) -> Self:
        return self.but(size=SIZES[SIZES.index(self.size) + 1])

    @action("New run")
    def restart(self) -> Self:
        return self.but(size=SIZES[0], run_seed=self.seed)

    @value()
    def run(self) -> Run:
        return simulate(self.host, self.size, self.run_seed)

    @value("Switching wins", percent)
    def share(self) -> float | None:
        return self.run.shares[-1][1] if self.run.shares else None

    @value(format=str, symbol="prior")
    def prior(self) -> Fraction:
        return Fraction(1, len(DOORS))

    @value(format=str, symbol="likelihood")
    def likelihood(self) -> Fraction:
        """How often this host opens door 3 when a switch would win."""
        doors = may_open(self.host, OTHER, PICK)
        return Fraction(OPENED in doors, len(doors))

    @value(format=percent, symbol="posterior")
    def exact(self) -> Fraction | float:
        return belief_after(self.host, PICK, OPENED)[OTHER]

    def view(self) -> Node:
        chart = Chart(
            Axis(SIZES[0], SIZES[-1], "Games played (log scale)", log=True),
            Axis(0, 1, "Kept games that a switch wins", short_percent, ticks=(0, 0.5, 1)),
            150,
        )
        words = f"exact: {short_percent(self.exact)}"
        gap = 14 if self.exact == 1 else -14
        picture = chart.draw(
            chart.curve([(SIZES[0], self.exact), (SIZES[-1], self.exact)], "posterior", "dashed"),
            chart.curve(self.run.shares, "teal"),
            [chart.dot(*last, "teal") for last in self.run.shares[-1:]],
            chart.label(SIZES[-1], self.exact, words, "posterior", dy=gap),
            right=20,
        )
        return [self.choose_host and self.control("host"), picture]

    def panel(self) -> Node:
        head = (f"{self.prize.capitalize()} at", *DOORS)
        counts = {"Games": self.run.games, "Kept": self.run.kept}
        rows = [(name, *(f"{count[door]:,}" for door in DOORS)) for name, count in counts.items()]
        return [
            tag("div", self.button("more", class_="primary"), self.button("restart"), class_="row"),
            table(head, rows),
        ]

    def describe(self) -> Node:
        kept = self.run.kept
        return [
            self.choose_host and f"This host {RULES[self.host]}. ",
            f"Door 3 was shown empty in {kept.total():,} of {self.size:,} games",
            f", and a switch won {kept[OTHER]:,} of those." if kept else ", so play more.",
            f" The exact chance is {short_percent(self.exact)}.",
        ]
