"""Belief about a coin, updated one flip at a time."""

from fractions import Fraction
from itertools import accumulate
from typing import Self

from bayes import Distribution
from tinkerbook.kit import (
    Axis,
    Chart,
    Memory,
    Node,
    Option,
    Real,
    Widget,
    action,
    bars,
    number,
    percent,
    short_percent,
    table,
    tag,
    tint,
    value,
)

MOST_FLIPS = 60
COLORS = ("orange", "grey", "blue", "green", "rose")


def likelihood(flip: str, bias: Fraction) -> Fraction:
    return bias if flip == "H" else 1 - bias


class Sequence(Widget):
    """Belief about a coin, flip by flip. Each is named by its chance of heads."""

    coins = Option[tuple[Fraction, ...]]((Fraction("0.2"), Fraction("0.5"), Fraction("0.8")))
    thing = Option("coin")
    flips = Memory("", pattern="[HT]*", limit=MOST_FLIPS)

    def check(self) -> None:
        if not 2 <= len(set(self.coins)) == len(self.coins) <= len(COLORS):
            raise ValueError(f"list 2 to {len(COLORS)} different coins")
        if not all(0 <= bias <= 1 for bias in self.coins):
            raise ValueError("each coin's chance of heads lies from 0 to 1")
        self.at_once  # noqa: B018 (raises if no coin can give these flips)

    def can_land(self, flip: str) -> bool:
        is_possible = self.belief.evidence(lambda bias: likelihood(flip, bias)) > 0
        return is_possible and len(self.flips) < MOST_FLIPS

    @action("Heads", enabled=lambda self: self.can_land("H"))
    def heads(self) -> Self:
        return self.but(flips=self.flips + "H")

    @action("Tails", enabled=lambda self: self.can_land("T"))
    def tails(self) -> Self:
        return self.but(flips=self.flips + "T")

    @action("Undo", enabled=lambda self: self.flips)
    def undo(self) -> Self:
        return self.but(flips=self.flips[:-1])

    @action("Clear", enabled=lambda self: self.flips, destructive=True)
    def reset(self) -> Self:
        return self.but(flips="")

    @value()
    def history(self) -> list[Distribution[Fraction]]:
        def step(belief: Distribution[Fraction], flip: str) -> Distribution[Fraction]:
            return belief.update(lambda bias: likelihood(flip, bias))

        return list(accumulate(self.flips, step, initial=Distribution(self.coins)))

    @value()
    def belief(self) -> Distribution[Fraction]:
        return self.history[-1]

    @value()
    def at_once(self) -> Distribution[Fraction]:
        return Distribution(self.coins).update_all(self.flips, likelihood)

    @value(format=percent, symbol="posterior")
    def last_coin(self) -> Real:
        return self.belief[self.coins[-1]]

    def name(self, bias: Fraction) -> str:
        return f"{number(bias)} {self.thing}"

    def view(self) -> Node:
        seen = len(self.flips)
        end = max(seen + 1, 4)
        ticks = range(0, end + 1, -(-end // 6))
        chart = Chart(
            Axis(0, end, "Observations", ticks=ticks),
            Axis(0, 1, "Belief so far", short_percent, ticks=(0, 0.5, 1)),
            120,
        )
        ahead = self.heads().belief if self.can_land("H") else self.belief
        lines, labels = [], []
        for bias, color in zip(self.coins, COLORS, strict=False):
            points = [(n, belief[bias]) for n, belief in enumerate(self.history)]
            next_step = chart.curve([points[-1], (seen + 1, ahead[bias])], color, "dashed")
            lines.append([next_step, chart.curve(points, color), chart.dot(*points[-1], color)])
            labels.append((ahead[bias], number(bias), color))
        now = {self.name(bias): self.belief[bias] for bias in self.coins}
        return [
            bars(now, None, COLORS),
            chart.draw(lines, chart.end_labels(labels, seen + 1), right=36),
        ]

    def panel(self) -> Node:
        rows = [
            (self.name(c), percent(self.belief[c]), percent(self.at_once[c])) for c in self.coins
        ]
        return [
            tag(
                "div",
                self.button("heads", class_="primary"),
                self.button("tails", class_="primary"),
                class_="row",
            ),
            tag("div", self.button("undo"), self.button("reset"), class_="row"),
            table(("", "Step by step", "All at once"), rows),
        ]

    def describe(self) -> Node:
        if not self.flips:
            return f"Nothing has been seen yet, so each {self.thing} is as likely as the next."
        best = max(self.belief.values())
        leaders = " or the ".join(self.name(c) for c in self.coins if self.belief[c] == best)
        seen = " ".join(self.flips)
        return [
            f"After {seen}, the best guess is the {leaders}, at ",
            tint("posterior", percent(best)),
            ".",
        ]
