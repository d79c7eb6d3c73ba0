"""Python that readers can edit and run."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from ..book.addresses import fingerprint
from ..bundle.imports import import_faults
from ..kit import Html, Node, tag
from ..lesson.page import Page
from ..lesson.registry import directive
from ..markup import Directive, Line, highlight
from .arguments import flag
from .trials import Program, try_later

PYTHON = ("", "python", "python3", "py", "ipython", "ipython3")

_TOKEN = re.compile(r"(<span[^>]*>)[^<]*")


class Repeats(Counter[str]):
    """How often the page has had each piece of code."""


@directive("code-cell", options=("id", "raises"))
def code_cell(block: Directive, page: Page) -> str:
    """Code that readers can change, with the output that it gave the build."""
    if block.argument.lower() not in PYTHON:
        message = f"a cell runs Python, not {block.argument!r}"
        page.fail(block.line, message, "start the code on the next line")
    program, raises = read_program(block, page, block.body), flag(block, page, "raises")
    name = page.anchor(*block.options["id"]) if "id" in block.options else None
    mark = fingerprint(program.code.encode())
    page.state(Repeats)[mark] += 1
    draft = name or f"#{mark}-{page.state(Repeats)[mark]}"  # No author's id starts with #.
    if not raises:
        check_imports(page, program)
    trial = try_later(page, "this cell", program)

    def finish() -> str:
        printed, outcome = trial()
        if outcome.result != "ok" and not raises:
            hint = "a cell sees no names from the lesson; if the error is the point, add :raises:"
            page.fail(program.line_of(outcome), outcome.error, hint)
        if outcome.result == "ok" and raises:
            page.fail(block.options["raises"].line, "this cell raises nothing", "remove :raises:")
        error = outcome.traceback or outcome.message
        output = [printed, error and tag("span", error, class_="error")]
        parts = workspace(page, program.code, "run", output)
        return tag("div", parts, id=name, class_="cell", data_cell=draft)

    return page.defer(finish)


def read_program(block: Directive, page: Page, lines: Sequence[Line]) -> Program:
    """The code in `lines`, without the margin and the blank lines around it."""
    first = next((line.number for line in lines if line.text.strip()), None)
    if first is None:
        page.fail(block.line, f"this {{{block.name}}} holds no code")
    code = textwrap.dedent("\n".join(line.text.rstrip() for line in lines))
    return Program(code.strip("\n"), first)


def check_imports(page: Page, program: Program) -> None:
    """Refuse code that is not Python, or that imports what the browser will not have."""
    source = ("\n" * (program.line - 1) + program.code).encode()
    for fault in import_faults(page.source.path, source, "", page.book.config.packages):
        page.fail(fault.line, fault.message, fault.hint)


def workspace(page: Page, code: str, verb: str, output: Node) -> list[Html]:
    """The code, its buttons and its output."""
    # A token that runs over several lines is closed at the end of each.
    html = _TOKEN.sub(lambda m: m[0].replace("\n", f"</span>\n{m[1]}"), highlight(code, "python"))
    lines = [tag("span", Html(line), "\n", class_="line") for line in html.split("\n")]
    buttons = [
        tag("button", page.text(verb), type="button", class_="primary", data_do="run"),
        tag("button", page.text("stop"), type="button", data_do="stop", aria_disabled="true"),
        tag("span", class_="activity", role="status"),
        [tag("button", type="button", data_do=do, hidden=True) for do in ("earlier", "original")],
    ]
    return [
        tag("div", tag("pre", tag("code", lines), tabindex=0), class_="editor", dir="ltr"),
        tag("div", buttons, class_="buttons needs-script", data_pagefind_ignore=True),
        tag("pre", tag("samp", output), class_="output", tabindex=0, dir="ltr"),
        tag("div", class_="verdict", role="status"),
    ]
