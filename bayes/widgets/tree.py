"""A frequency tree: a crowd splits by cause, and then by test result."""

from fractions import Fraction

from bayes import Counts
from bayes.widgets._screened import Screened
from tinkerbook.kit import Node, Option, Percent, percent, shapes, short_percent, tint, value
from tinkerbook.kit.shapes import Point

LARGEST = 10**8  # A longer count would not fit its leaf on a phone.
ROOT, FORK, LEAF, TOTAL = 0, 88, 176, 242  # the top of each row, in pixels
TALL = 44


class Tree(Screened):
    """A crowd splits by cause and then by result. It grows tenfold until whole people can
    show the posterior."""

    size = Option(10_000)
    people = Option("women")
    cause = Option("with cancer")
    other = Option("without")
    positive = Option("positive")
    negative = Option("negative")

    prior = Percent("Base rate", "1%", min="0.0001%", scale="odds", symbol="prior")
    hit_rate = Percent("Hit rate", "80%", symbol="likelihood")
    false_alarm = Percent("False-alarm rate", "9.6%", min="0.0001%", scale="log", color="orange")

    def check(self) -> None:
        if not 1 <= self.size <= LARGEST:
            raise ValueError(f"the size must be from 1 to {LARGEST:,}")

    @value()
    def crowd(self) -> int:
        crowd = self.size
        while crowd * 10 <= LARGEST and not self.is_enough(crowd):
            crowd *= 10
        return crowd

    def is_enough(self, crowd: int) -> bool:
        """Whether rounding this crowd to whole people leaves the posterior all but unmoved."""
        if self.posterior is None:
            return True
        n = self.problem.counts(crowd)
        slack = min(Fraction(1, 1000), self.posterior / 20, (1 - self.posterior) / 20)
        return (
            n.positive > 0 and abs(Fraction(n.true_positive, n.positive) - self.posterior) <= slack
        )

    @value()
    def counts(self) -> Counts:
        return self.problem.counts(self.crowd)

    def view(self) -> Node:
        n, (prior, hit_rate, false_alarm) = self.counts, self.problem
        # The positives stand together in the middle, so that they can be gathered up.
        return shapes.canvas(
            TOTAL + TALL,
            branch((0.5, ROOT), (0.25, FORK), short_percent(prior), "prior"),
            branch((0.5, ROOT), (0.75, FORK)),
            branch((0.25, FORK), (0.12, LEAF)),
            branch((0.25, FORK), (0.373, LEAF), short_percent(hit_rate), "likelihood"),
            branch((0.75, FORK), (0.627, LEAF), short_percent(false_alarm), "orange"),
            branch((0.75, FORK), (0.88, LEAF)),
            [branch((x, LEAF), (0.5, TOTAL), color="evidence") for x in (0.373, 0.627)],
            box((0.5, ROOT), 0.36, self.crowd, self.people, "grey"),
            box((0.25, FORK), 0.36, n.with_cause, self.cause, "teal"),
            box((0.75, FORK), 0.36, n.without_cause, self.other, "grey"),
            box((0.12, LEAF), 0.24, n.false_negative, self.negative, "teal"),
            box((0.373, LEAF), 0.24, n.true_positive, self.positive, "teal", kept=True),
            box((0.627, LEAF), 0.24, n.false_positive, self.positive, "orange", kept=True),
            box((0.88, LEAF), 0.24, n.true_negative, self.negative, "grey"),
            box((0.5, TOTAL), 0.36, n.positive, f"{self.positive} in all", "evidence", kept=True),
        )

    def describe(self) -> Node:
        n, crowd = self.counts, f"{self.crowd:,} {self.people}"
        if self.posterior is None:
            return (
                f"The evidence is zero: no {self.people} are {self.positive}. So no posterior"
                " exists, as it would be a share of nobody."
            )
        hits, _, alarms, _ = self.problem.joints
        if (hits and not n.true_positive) or (alarms and not n.false_positive):
            return (
                f"One group is too rare to show, even among {crowd}. The exact share of positives"
                f" that are real is {percent(self.posterior)}."
            )
        return [
            f"Of {crowd}, ",
            tint("evidence", f"{n.positive:,} are {self.positive}"),
            ": ",
            tint("teal", f"{n.true_positive:,} {self.cause}"),
            " and ",
            tint("orange", f"{n.false_positive:,} {self.other}"),
            "." + self.about_rounding(self.crowd),
        ]


def branch(parent: Point, child: Point, rate: str = "", color: str = "grey") -> Node:
    start = parent[0], parent[1] + TALL
    middle = (start[0] + child[0]) / 2, (start[1] + child[1]) / 2 - 4
    stroke = shapes.line(start, child, color, "thin")
    side = -1 if child[0] < parent[0] else 1
    label = shapes.text(middle, rate, color, "end" if side < 0 else "start", dx=10 * side)
    return [stroke, rate and label]


def box(top: Point, width: float, count: int, words: str, color: str, kept: bool = False) -> Node:
    x, y = top
    return [
        shapes.rect(x - width / 2, y, width, TALL, color, "hollow"),
        kept and shapes.rect(x - width / 2, y + TALL - 5, width, 5, color),
        shapes.text((x, y + 13), f"{count:,}", color, strong=True),
        shapes.text((x, y + 28), words),
    ]
