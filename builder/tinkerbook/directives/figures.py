"""Still pictures: images with captions, and trees."""

from ..kit import classes, tag
from ..lesson import linking
from ..lesson.page import Page
from ..lesson.registry import directive
from ..markup import Directive
from .arguments import one_of, option

WIDTHS = ("text", "wide", "full")


@directive("figure", options=("alt", "label", "width"))
def figure(block: Directive, page: Page) -> str:
    """An image, with the body as its caption. One with a label gets a number."""
    if "alt" not in block.options:
        hint = "add :alt: and a description, for readers who cannot see it"
        page.fault(block.line, "this figure has no :alt: text", hint)
    source = linking.file(page, block.argument, block.line)
    image = tag("img", src=source, alt=option(block, "alt"))
    name = ""
    if label := option(block, "label"):
        name = page.text("figure", number=page.dotted_number("figure", block.line))
        page.anchor(label, block.options["label"].line, name)
    caption = [name and tag("b", name, class_="number"), page.blocks(block.body)]
    width = one_of(block, page, "width", "text", WIDTHS)
    parts = image, any(caption) and tag("figcaption", caption)
    return tag("figure", parts, id=label or None, class_=classes("image", width))


@directive("tree")
def tree(block: Directive, page: Page) -> str:
    """A nested list, drawn as a branching tree."""
    return tag("div", page.blocks(block.body), class_="tree")
