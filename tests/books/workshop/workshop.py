"""Demos whose sentences spell out their state, for tests to hold against their controls."""

from tinkerbook.kit import Box, Each, Slider, Switch, Text, Widget, action, tag, value


class Plank(Widget):
    width = Slider("Width", 2.5, max=30, symbol="width")
    height = Slider("Height", 3, max=30)
    painted = Switch("Painted")

    @value("Area", ".1f", symbol="area")
    def area(self):
        return self.width * self.height

    @action("Halve", enabled=lambda self: self.height > 3)
    def halve(self):
        return self.but(height=self.height // 2)

    def view(self):
        return tag("div", style="height:30rem")

    def describe(self):
        return f"{float(self.width):g} by {float(self.height):g}, {str(self.painted).lower()}"


class Bill(Widget):
    names = Each(Text("Part", limit=12), "nails, glue, wood")
    costs = Each(Box("Cost (£)"), "1, 2, 4")

    @value("Total")
    def total(self):
        return sum(cost or 0 for cost in self.costs)

    @action(destructive=True)
    def remove(self, index):
        def without(row):
            return row[: int(index)] + row[int(index) + 1 :]

        return self.but(names=without(self.names), costs=without(self.costs))

    def panel(self):
        return [
            [self.control(f"names[{at}]"), self.control(f"costs[{at}]"), self.remover(at)]
            for at in range(len(self.names))
        ]

    def remover(self, at):
        return self.button("remove", "×", argument=at, aria_label=f"Remove {self.names[at]}")

    def describe(self):
        return ", ".join(self.names)
