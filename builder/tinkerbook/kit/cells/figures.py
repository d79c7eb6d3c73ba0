"""The Matplotlib backend for cells: a figure is shown by `show()`, or else as its cell ends."""

import io
from typing import Any

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .. import words
from .display import display

SHARPNESS = 2  # picture pixels to a pixel of the page


class _Manager(FigureManagerBase):
    def show(self) -> None:
        display(self.canvas.figure)
        _close(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_open()


class FigureCanvas(FigureCanvasAgg):
    """Matplotlib looks for this name."""

    manager_class = _Manager


def show_open() -> None:
    """Show and close each figure that pyplot holds, unless it has just been shown."""
    from matplotlib import pyplot

    for figure in map(pyplot.figure, pyplot.get_fignums()):
        is_new = figure.stale or not getattr(figure, "was_shown", False)
        if is_new and figure.get_children()[1:]:  # The first is its background.
            display(figure)
    pyplot.close("all")


def forms_of_figure(figure: Figure) -> tuple[dict[str, Any], dict[str, Any]]:
    """A PNG, with its size in the page and its words."""
    file = io.BytesIO()
    dpi = figure.dpi * SHARPNESS
    figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight", metadata={"Software": None})
    vars(figure)["was_shown"], figure.stale, data = True, False, file.getvalue()
    width, height = (int.from_bytes(data[at : at + 4]) // SHARPNESS for at in (16, 20))
    return {"image/png": data}, {"width": width, "height": height, "alt": _described(figure)}


def _close(figure: Figure) -> None:
    from matplotlib import pyplot

    pyplot.close(figure)


def _described(figure: Figure) -> str:
    parts = [figure.get_suptitle()]
    for axes in figure.axes:
        x, y, legend = axes.get_xlabel(), axes.get_ylabel(), axes.get_legend()
        parts += [axes.get_title(), words.say("cell_against", x=x, y=y) if x and y else x or y]
        parts.append(", ".join(text.get_text() for text in legend.get_texts()) if legend else "")
    told = "; ".join(dict.fromkeys(filter(None, parts))).replace("$", "")
    return words.say("cell_chart", labels=told[:300]) if told else words.say("cell_picture")
