"""Text that comes from another file, and text that is for some formats alone."""

import ast
import re
from pathlib import Path
from typing import Any

from ...book.front_matter import split_front_matter
from ...diagnostics import Fault
from ...lesson.includes import adopt, read_named
from ...lesson.page import Page
from ...lesson.registry import directive
from ...markup import Directive, Line, split_lines
from ...markup.nodes import Html
from ..arguments import option, whole_number
from .code import LISTING, line_numbers, listing

_CHOICE = ("lines", "start-line", "end-line", "start-after", "start-at", "end-before", "end-at")


@directive(
    "include",
    options=(*_CHOICE, *LISTING, "literal", "code", "language", "relative-images", "relative-docs"),
    gives_way=True,
)
def include(block: Directive, page: Page) -> str:
    """Another file's Markdown, as if it were written here."""
    if dict(block.options).keys() & {"literal", "code", "language"}:
        return literal_include(block, page)
    path, text = read_named(page, block.argument, block.line)
    front, text = split_front_matter(path, text, {}, list[Fault]())
    if front.draft and not page.source.front.draft:
        page.fail(
            block.line, f"{block.argument!r} is a draft", "a page that is published cannot hold it"
        )
    return page.blocks(adopt(page, path, _chosen(block, page, text), block.line))


@directive(
    "literalinclude",
    options=(*_CHOICE, *LISTING, "language", "pyobject", "lineno-match"),
    gives_way=True,
)
def literal_include(block: Directive, page: Page) -> str:
    """Another file, as code."""
    path, text = read_named(page, block.argument, block.line)
    if name := option(block, "pyobject"):
        text = _definition(block, page, text, name)
    source = "\n".join(line.text for line in _chosen(block, page, text)).strip("\n")
    language = option(block, "language", option(block, "code", Path(path).suffix[1:]))
    return listing(block, page, source, language)


def _chosen(block: Directive, page: Page, text: str) -> list[Line]:
    lines = [*split_lines(text)]
    first = whole_number(block, page, "start-line", 0, range(10**6))
    lines = lines[first : whole_number(block, page, "end-line", len(lines), range(10**6))]
    for name in (name for name in _CHOICE[3:] if name in block.options):
        mark = option(block, name).strip("\"'")
        found = (at for at, line in enumerate(lines) if mark and mark in line.text)
        if (at := next(found, None)) is None:
            page.fail(block.options[name].line, f"{block.argument} does not hold {mark!r}")
        at += name in ("start-after", "end-at")
        lines = lines[at:] if name.startswith("start") else lines[:at]
    return [lines[n - 1] for n in line_numbers(block, page, "lines", len(lines))] or lines


def _definition(block: Directive, page: Page, text: str, name: str) -> str:
    found: Any = ast.parse(text)
    for part in name.split("."):
        named = {getattr(node, "name", ""): node for node in ast.iter_child_nodes(found)}
        if part not in named:
            page.fail(block.options["pyobject"].line, f"{block.argument} does not define {name}")
        found = named[part]
    first = min(node.lineno for node in (found, *getattr(found, "decorator_list", ())))
    return "\n".join(text.split("\n")[first - 1 : getattr(found, "end_lineno", None)])


@directive("raw", gives_way=True)
def raw(block: Directive, page: Page) -> str:
    """HTML as it stands. That for other formats is left out."""
    text = "\n".join(line.text for line in block.body)
    is_ours = "html" in block.argument.lower().split()
    return page.scanned([Html(text, block.line + 1)]) if is_ours else ""


@directive("todo", "comment", gives_way=True)
def todo(block: Directive, page: Page) -> str:
    """The author's note to self."""
    _ = block.argument, block.body
    return ""


@directive("only", gives_way=True)
def only(block: Directive, page: Page) -> str:
    """Text that is shown if an expression such as `html and not latex` holds for a web page."""
    tokens, body = re.findall(r"[()]|[^\s()]+", block.argument), block.body
    words = [t if t in ("and", "or", "not", "(", ")") else str(t.endswith("html")) for t in tokens]
    try:
        holds = eval(" ".join(words))  # Only those five words, True and False are in it.
    except (SyntaxError, TypeError):
        page.fail(block.line, f"cannot read {block.argument!r}", "write one such as: html")
    return page.blocks(body) if holds else ""
