"""Numbered equations, and symbols in sentences."""

from ..kit import Html, Node, tag
from ..lesson.page import Page
from ..lesson.registry import directive, role
from ..lesson.symbols import explain, formula, known_symbols, use_symbol
from ..markup import Directive
from .arguments import option, words_and_target


@directive("math", options=("label", "enumerator"))
def equation(block: Directive, page: Page) -> str:
    """A displayed formula. One with a label gets a number."""
    tex = "\n".join([block.argument, *(line.text for line in block.body)])
    line = next((line.number for line in block.body if line.text.strip()), block.line)
    math = tag("span", formula(page, tex, line, display=True), class_="formula")
    number, label = option(block, "enumerator"), option(block, "label")
    if label and not number:
        number = page.dotted_number("equation", block.line)
    if label:
        page.anchor(label, block.options["label"].line, f"({number})")
    mark = number and tag("span", f"({number})", class_="number")
    return tag("div", math, mark, class_="equation", id=label or None)


@role("math")
def inline_math(text: str, line: int, page: Page) -> str:
    """The same as `$…$`."""
    return formula(page, text, line)


@role("sym")
def symbol(text: str, line: int, page: Page) -> str:
    """A symbol's name, or other words for it, that opens its explanation."""
    words, name = words_and_target(text)
    if not use_symbol(page, name, line):
        return ""
    shown = page.inline(words, line) if words else explain(page, name).name
    return _opener(name, shown)


@directive("legend")
def legend(block: Directive, page: Page) -> str:
    """The symbols named in the argument, or all of them, with their meanings."""
    entries = []
    for name in block.argument.replace(",", " ").split() or known_symbols(page):
        if use_symbol(page, name, block.line):
            symbol = explain(page, name)
            tex = symbol.formula and tag("span", Html(symbol.formula), class_="tex")
            term = _opener(name, [tex, " ", tag("span", symbol.name, class_="name")])
            entries.append(tag("div", tag("dt", term), tag("dd", Html(symbol.meaning))))
    return tag("dl", entries, class_="legend")


def _opener(name: str, shown: Node) -> Html:
    # A real button cannot break across lines.
    return tag("span", shown, class_=f"c-{name}", data_symbol=name, role="button", tabindex=0)
