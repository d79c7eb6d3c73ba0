"""Each action's expected loss against belief, and the threshold at which they cross."""

from bayes import Decision
from bayes.widgets._precaution import Precaution, chances, precaution
from tinkerbook.kit import Axis, Chart, Node, Percent, Real, Slider, percent, shapes, tint, value


class ExpectedLoss(Precaution):
    """Pay for a precaution, or risk the damage. The best action is the lower of two lines."""

    belief = Percent("Belief in {danger}", "30%", symbol="posterior")
    cost = Slider("Cost to {guard} ({currency})", 200, max=1000, step=10, color="teal")
    damage = Slider("Damage ({currency})", 1000, max=2000, step=50, color="orange")

    @value()
    def decision(self) -> Decision[bool]:
        return precaution(self.cost, self.damage)

    @value()
    def losses(self) -> dict[str, Real]:
        return {**self.decision.expected_losses(chances(self.belief))}

    @value()
    def least_loss(self) -> str:
        return self.money(min(self.losses.values()))

    @value("Best action", str)
    def best(self) -> str:
        if self.losses["risk"] == self.losses["guard"]:
            return "either"
        return self.risk if self.losses["risk"] < self.losses["guard"] else self.guard

    @value("Threshold", ".1%")
    def threshold(self) -> Real | None:
        return next((found.belief for found in self.decision.thresholds(True, False)), None)

    def view(self) -> Node:
        cost, damage = float(self.cost), float(self.damage)
        chart = Chart(
            self.belief_axis(), Axis(0, max(cost, damage, 1), "Expected loss", self.money), 170
        )
        corner = [] if self.threshold is None else [(self.threshold, cost)]
        x = chart.x.place(self.belief)
        return chart.draw(
            chart.area([(0, 0), *corner, (1, min(cost, damage))], "grey"),
            [
                [
                    chart.curve([(at, 0), (at, chart.y.high)], "grey", "dashed"),
                    chart.label(at, chart.y.high, "threshold", "grey", dy=-8),
                ]
                for at, _ in corner
            ],
            chart.curve([(0, 0), (1, damage)], "orange"),
            chart.curve([(0, cost), (1, cost)], "teal"),
            shapes.line((x, 0), (x, chart.height), "posterior", "thin"),
            chart.dot(self.belief, self.losses["risk"], "orange"),
            chart.dot(self.belief, cost, "teal"),
            chart.end_labels([(damage, self.risk, "orange"), (cost, self.guard, "teal")]),
            handles=self.handle("belief", (x, chart.height)),
            right=12 + 7 * max(len(self.risk), len(self.guard)),
        )

    def describe(self) -> Node:
        if self.threshold is not None:
            rule = f"It pays to {self.guard} at any belief above {percent(self.threshold)}."
        elif self.cost:
            rule = "The precaution costs at least as much as the damage, so it never pays."
        else:
            rule = "The precaution is free, so it is never the worse choice."
        return [
            "Expected losses: ",
            tint("orange", f"{self.risk} {self.money(self.losses['risk'])}"),
            ", ",
            tint("teal", f"{self.guard} {self.money(self.cost)}"),
            f". {rule}",
        ]
