"""Two waves, added with NumPy."""

import numpy as np

from tinkerbook.kit import Axis, Chart, Slider, Widget, fixed, value


class Beats(Widget):
    lag = Slider("Lag", 0, min=0, max=6, step=1, unit="h")

    def heights(self):
        sun, moon = np.loadtxt("data/amplitudes.txt")
        hours = np.linspace(0, 24, 97)
        return hours, moon * np.cos(hours * np.pi / 6) + sun * np.cos(
            (hours - float(self.lag)) * np.pi / 6
        )

    @value("Highest", lambda metres: f"{fixed(metres, 2)} m")
    def highest(self):
        return float(self.heights()[1].max())

    def view(self):
        chart = Chart(Axis(0, 24, "Hour"), Axis(-3, 3, "Height"))
        return chart.draw(chart.curve(zip(*self.heights(), strict=True), "blue"))

    def describe(self):
        return f"The water rises to {fixed(self.highest, 2)} metres."
