"""Numbered equations, and symbols in sentences."""

from html import escape

from ..kit import Html, Node, tag
from ..lesson.equations import claim, row_numbers
from ..lesson.page import Page
from ..lesson.registry import directive, role
from ..lesson.symbols import explain, formula, known_symbols, typeset, use_symbol
from ..markup import Directive, Number
from .arguments import flag, option, words_and_target


@directive(
    "math", options=("label", "name", "class", "nowrap", "enumerator", "enumerated", "numbered")
)
def equation(block: Directive, page: Page) -> str:
    """A displayed formula. One with a label gets a number."""
    options = dict(block.options)  # :nowrap: needs no more, as any environment is taken as it is.
    tex = "\n".join([block.argument, *(line.text for line in block.body)])
    line = next((line.number for line in block.body if line.text.strip()), block.line)
    done = typeset(page, tex, line, display=True)
    math = Html(done.numbered(row_numbers(page, done, line, tex)))
    named = [options[key] for key in ("label", "name") if option(block, key)]
    own = done.whole or Number()
    labels = list(dict.fromkeys([*(name.value for name in named), *own.labels]))
    given = option(block, "enumerator")
    number = Number(labels, f"<mtext>({escape(given)})</mtext>" if given else own.tag)
    asked = [flag(block, page, key) for key in ("enumerated", "numbered") if key in options]
    line, mark = named[0].line if named else line, None
    if all(asked) and (labels or number.tag or (asked and not done.rows)):
        words, labels = claim(page, number, line, block.line)
        is_plain = number.tag.count("<") <= 2
        mark = tag(
            "span", words if is_plain else Html(f"<math>{number.tag}</math>"), class_="number"
        )
    else:
        for label in labels:
            page.anchor(label, line, f"({label})")
    if not (math or labels):
        return ""
    return tag(
        "div",
        [tag("span", id=label) for label in labels[1:]],
        tag("span", math, class_="formula"),
        mark,
        class_=" ".join(["equation", *option(block, "class").split()]),
        id=labels[0] if labels else None,
    )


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
