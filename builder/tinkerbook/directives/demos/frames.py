"""What each first move of a demo shows, drawn ahead so that it is answered before Python is up."""

import json
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from ...book.urls import Url, outward_urls
from ...kit import Slider, Widget
from ...kit.play import Event, Frame, controls, frame, has_chance, play, restore, state

MOST_STOPS = 201  # of one slider. Of a finer one, every so many are drawn.

_BUTTON = re.compile(r'<button [^>]*?data-action="(\w+)"(?: data-argument="([^"]*)")?')


class Drawn(NamedTuple):
    """A demo's first frame, a sample of the others, and the files that hold them all."""

    first: Frame
    sample: list[str]
    files: dict[str, bytes]  # deflated JSON for each slider, and under "" for all taps
    urls: set[Url]  # the addresses in any of them


@lru_cache(maxsize=64)  # A preview need not draw them again for each change of the prose.
def draw_ahead(kind: type[Widget], demo: str) -> Drawn:
    """The frames of the demo that the browser will be told of as `demo`."""
    spec = json.loads(demo)
    widget = kind(spec["id"], **spec["options"])
    goals = [challenge["goal"] for challenge in spec["challenges"]]

    def after(event: Event) -> Frame:
        moved = play(widget, [event])
        restore(moved, state(moved))  # as the browser will, at the next move
        return frame(moved, spec["lives"], goals)

    first = frame(widget, spec["lives"], goals)
    files, sample = {}, [first["html"]]
    urls = outward_urls(sample)
    for name, labels, events in _first_moves(widget, first["html"]):
        frames = {f"{e.kind} {e.name} {e.value or ''}": after(e) for e in events}
        if frames:
            files[name] = zlib.compress(json.dumps({"labels": labels, "frames": frames}).encode())
        drawings = [each["html"] for each in frames.values()]
        urls |= outward_urls(drawings)
        sample += drawings[:: len(drawings) // 10 + 1] + drawings[-1:] if name else drawings
    return Drawn(first, sample, files, urls)


def _first_moves(widget: Widget, html: str) -> Iterator[tuple[str, list[str], list[Event]]]:
    """Each slider with the words of its stops, then each tap whose result is sure."""
    taps = []
    for name, control, current in controls(widget):
        taps += [Event("enter", name, entry) for entry in control.alternatives()]
        if isinstance(control, Slider):
            count, here = len(control.stops), control.position(current)
            stops = {*range(0, count, -(-count // MOST_STOPS)), count - 1}
            stops |= {*range(max(here - 10, 0), min(here + 11, count))}
            slides = [Event("slide", name, str(stop)) for stop in sorted(stops)]
            yield name, [*map(control.show, control.stops)], slides
    for button in () if has_chance(widget) else _BUTTON.finditer(html):
        taps.append(Event("press", button[1], button[2] and unescape(button[2])))
    yield "", [], taps
