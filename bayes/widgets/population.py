"""A crowd of dots, grouped by cause and by test result."""

from bayes import Counts
from bayes.widgets._screened import Screened
from tinkerbook.kit import Group, Node, Option, dots, key, number, tag, tint, value


class Population(Screened):
    """A crowd, one dot each. A filled dot tests positive, and a ring negative."""

    size = Option(1000)
    people = Option("people")
    cause = Option("ill")
    other = Option("healthy")
    positive = Option("test positive")
    negative = Option("test negative")

    def check(self) -> None:
        if not 1 <= self.size <= 10_000:
            raise ValueError("the size must be from 1 to 10,000")

    @value()
    def counts(self) -> Counts:
        return self.problem.counts(self.size)

    def view(self) -> Node:
        hits, misses, alarms, clear = self.counts

        def label(count: int, group: str, result: str) -> Node:
            return [tag("b", f"{count:,}"), f" {group}, ", tag("br"), result]

        # In this order the teal dots stand together, and so do the filled ones.
        groups = [
            Group(misses, label(misses, self.cause, self.negative), "teal", "hollow"),
            Group(hits, label(hits, self.cause, self.positive), "teal"),
            Group(alarms, label(alarms, self.other, self.positive), "orange"),
            Group(clear, label(clear, self.other, self.negative), "grey", "hollow"),
        ]
        rows = max(1, round((self.size * 0.625) ** 0.5))
        return [dots(groups, rows), key(groups[index] for index in (1, 2, 0, 3))]

    def describe(self) -> Node:
        counts, crowd = self.counts, f"{self.size:,} {self.people}"
        if self.posterior is None:
            return (
                f"The evidence is zero: no {self.people} {self.positive}. So no posterior exists,"
                " as it would be a share of nobody."
            )
        if not counts.positive or (self.posterior and not counts.true_positive):
            positives = self.evidence * self.size
            return (
                f"This is too rare to show in {crowd}. On average {number(positives)} of them"
                f" {self.positive}, and {number(positives * self.posterior)} of those are"
                f" {self.cause}."
            )
        return [
            f"Of {crowd}, ",
            tint("evidence", f"{counts.positive:,} {self.positive}"),
            ": ",
            tint("teal", f"{counts.true_positive:,} {self.cause}"),
            " and ",
            tint("orange", f"{counts.false_positive:,} {self.other}"),
            "." + self.about_rounding(self.size),
        ]
