"""Boxes that set text apart."""

import re

from ..kit import Html, tag
from ..lesson.page import Page
from ..lesson.registry import directive
from ..markup import Directive


def kicker(page: Page, kind: str, *more: Html) -> Html:
    """The small heading that names a kind of box."""
    return tag("p", tag("span", page.text(kind)), [[" ", part] for part in more], class_="kicker")


@directive("note", "tip", "warning", "history", "takeaways")
def box(block: Directive, page: Page) -> str:
    """A box whose argument is its title."""
    title = block.argument and tag("p", page.inline(block.argument, block.line), class_="title")
    parts = kicker(page, block.name), title, page.blocks(block.body)
    return tag("div", parts, class_=f"box {block.name}", role="note")


@directive("aside")
def aside(block: Directive, page: Page) -> str:
    """A question that a reader might ask, and its answer."""
    title = block.argument and tag("p", page.inline(block.argument, block.line), class_="title")
    return tag("div", title, page.blocks(block.body), class_="box aside", role="note")


@directive("deeper")
def deeper(block: Directive, page: Page) -> str:
    """Optional detail, folded away."""
    label = tag("span", page.text("deeper"), class_="kicker")
    summary = tag("summary", label, " ", page.inline(block.argument, block.line))
    return tag("details", summary, page.blocks(block.body), class_="box deeper")


@directive("added")
def added(block: Directive, page: Page) -> str:
    """A margin mark for what the book's source does not contain."""
    # The mark is one paragraph, so those of its body are run together.
    body = re.sub(r"</?p>", "", page.blocks(block.body))
    if re.search(r"<(?:[uod]l|div|blockquote|figure|form|details|hr)\b", body):
        page.fail(block.line, "{added} can hold only sentences", "use {note} for anything more")
    words = " ".join(filter(None, [page.inline(block.argument, block.line), body]))
    parts = tag("b", page.text("added")), " ", Html(words.replace("\n", " "))
    return tag("p", parts, class_="margin-note added", role="note")


@directive("steps")
def steps(block: Directive, page: Page) -> str:
    """A numbered list, shown one item at a time."""
    title = block.argument and tag("p", page.inline(block.argument, block.line), class_="title")
    body = page.blocks(block.body)
    if "<li" not in body:
        page.fail(block.line, "{steps} holds no list", "write each step as an item: 1. First …")
    buttons = [
        tag("button", page.text(k), type="button", data_do=k) for k in ("next_step", "all_steps")
    ]
    parts = kicker(page, "steps"), title, body, tag("div", buttons, class_="buttons needs-script")
    return tag("div", parts, class_="box steps")
