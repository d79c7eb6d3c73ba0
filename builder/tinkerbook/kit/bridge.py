"""What the page can ask of Python. Each function takes JSON and returns JSON."""

import json
from functools import cache
from importlib import import_module

from . import words
from .numbers import number, short_percent
from .play import Event, frame, play, restore, state
from .questions.kind import load
from .reading import Unreadable, read
from .widget import Widget


def use_words(request: str) -> str:
    """Load the book's wording of the kit's messages."""
    words.use(json.loads(request))
    return "null"


def update(request: str) -> str:
    """Apply a reader's events to a demo, and draw the result."""
    asked = json.loads(request)
    demo = asked["demo"]
    widget = first_state(demo["module"], demo["name"], demo["id"], tuple(demo["options"].items()))
    if asked["state"] is not None:
        widget = restore(widget, asked["state"])
    widget = play(widget, [Event(**event) for event in asked["events"]])
    return json.dumps({"state": state(widget), **frame(widget, demo["lives"], demo["goals"])})


def mark(request: str) -> str:
    """Mark each (key, entry) pair of a question."""
    return json.dumps([load(key).mark(entry)._asdict() for key, entry in json.loads(request)])


def calculate(request: str) -> str:
    """Work out a reader's sum, or say why it cannot be."""
    try:
        result = read(json.loads(request)).value
    except Unreadable as problem:
        return json.dumps(str(problem))
    share = f" = {short_percent(result, 4)}" if 0 < result < 1 else ""
    return json.dumps(f"= {number(result, 6)}{share}")


@cache
def first_state(module: str, name: str, id: str, options: tuple[tuple[str, str], ...]) -> Widget:
    """The widget as its directive set it up."""
    widget: Widget = getattr(import_module(module), name)(id, **dict(options))
    return widget
