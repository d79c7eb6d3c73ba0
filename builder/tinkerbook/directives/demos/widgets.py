"""The `widget` directive: a demo's figure, drawn by the build."""

import json
import zlib
from functools import cache

from ...kit import Html, Widget, classes, tag
from ...kit.play import Event, Frame, first_moves, frame, play, restore, state
from ...lesson.host import code_block
from ...lesson.page import Page
from ...lesson.registry import directive
from ...markup import Directive
from ..arguments import one_of
from ..figures import WIDTHS
from .checks import mistakes, source_of
from .finding import Demo, Demos, make_demo

# The browser shows the nearest of these frames until Python is up.
FRAMES_PER_SLIDER = 20
BRIDGE = "tinkerbook.kit.bridge"


@directive("widget", options=None)
def widget(block: Directive, page: Page) -> str:
    """A demo, drawn in its first state. The body is its caption."""
    demos = page.state(Demos)
    name = page.required_id(block) if "id" in block.options else _default_id(block, page)
    demos.by_id.setdefault(name, None)
    caption = page.blocks(block.body)
    demo = demos.by_id[name] = make_demo(block, page, name)
    width = "wide" if "width" in demo.options else one_of(block, page, "width", "wide", WIDTHS)
    kind = type(demo.widget)
    page.modules.update((BRIDGE, kind.__module__))
    page.python.names.setdefault(name.replace("-", "_"), demo.widget)

    def finish() -> str:
        page.resolve("".join(demos.watchers))
        with page.python.blamed(block.line):
            first = frame(demo.widget, demo.lives, demo.goals)
            frames = _frames(demo)
        for mistake in mistakes(page, demo, [first["html"], *(f["html"] for _, f in frames)]):
            page.fault(block.line, *mistake)
        packed = json.dumps([{"event": event._asdict(), "frame": f} for event, f in frames])
        spec = {"module": kind.__module__, "name": kind.__name__, "id": name}
        spec_json = json.dumps(
            {**spec, "lives": demo.lives, "goals": demo.goals, "options": demo.options}
        )
        return tag(
            "figure",
            Html(first["html"]),
            _tools(page, kind),
            caption and tag("figcaption", caption),
            id=name,
            class_=classes("widget", width),
            data_widget=block.argument,
            data_status="static",
            data_demo=spec_json,
            data_symbols=json.dumps(first["symbols"]),
            data_frames=page.asset(f"{name}.bin", zlib.compress(packed.encode())),
        )

    return page.defer(finish)


def _default_id(block: Directive, page: Page) -> str:
    return page.anchor(block.argument.rpartition(".")[2].lower() or "demo", block.line)


def _frames(demo: Demo) -> list[tuple[Event, Frame]]:
    """What each first move would show, once the browser has stored its state and sent it back."""

    def after(event: Event) -> Frame:
        moved = play(demo.widget, [event])
        restore(moved, state(moved))
        return frame(moved, demo.lives, demo.goals)

    return [(event, after(event)) for event in first_moves(demo.widget, FRAMES_PER_SLIDER)]


def _tools(page: Page, kind: type[Widget]) -> Html:
    source = page.asset(f"{kind.__name__}.txt", _highlighted(kind.__module__).encode())
    buttons = [
        tag("button", page.text("reset_demo"), type="button", data_do="reset"),
        tag("button", page.text("share_demo"), type="button", data_do="share"),
        tag(
            "button",
            page.text("show_python"),
            type="button",
            data_do="source",
            data_source=source,
            aria_expanded="false",
        ),
    ]
    status = tag(
        "p",
        tag("span", page.text("needs_server"), class_="from-disk"),
        class_="status",
        role="status",
    )
    return tag(
        "div",
        status,
        tag("div", buttons, class_="needs-script"),
        class_="tools",
        data_pagefind_ignore=True,
    )


@cache
def _highlighted(module: str) -> str:
    return code_block(source_of(module), "python")
