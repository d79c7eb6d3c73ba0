"""Formulas, and the symbols that run through them."""

import re
from dataclasses import dataclass, field

from ..book.config import Symbol, config_fault
from ..diagnostics import suggest
from ..kit import Html
from ..markup import MathError, without_comments
from .computed import with_values
from .page import Page
from .python import Reported
from .records import Explanation


@dataclass
class Used:
    """The symbols that the page has to explain."""

    names: list[str] = field(default_factory=list)


def known_symbols(page: Page) -> dict[str, Symbol]:
    """The book's symbols, as this page words them."""
    return page.book.config.symbols | page.source.front.symbols


def use_symbol(page: Page, name: str, line: int) -> bool:
    """Note that the page shows a symbol. An unknown one is a fault."""
    if name not in (known := known_symbols(page)):
        hint = suggest(name, known, f"define it in site.toml, under [symbols.{name}]")
        page.fault(line, f"unknown symbol {name!r}", hint)
        return False
    if name not in (used := page.state(Used).names):
        used.append(name)
    return True


def formula(page: Page, tex: str, line: int, *, display: bool = False) -> Html:
    r"""LaTeX as MathML, in which each symbol can be opened and `\eval{…}` is computed."""

    def symbol(name: str) -> str:
        is_known = use_symbol(page, name, line)
        return f'data-symbol="{name}" class="c-{name}" tabindex="0"' if is_known else ""

    def value(field: str) -> str:
        return page.python.field(field, line) if page.admits(line) else "0"

    try:
        filled = with_values(without_comments(tex), value, page.maths)
        return Html(page.maths.render(filled, display, symbol))
    except Reported:
        return Html()
    except MathError as error:
        hint = r"for a plain dollar sign, write \$"
        if re.search(r"\\(?:label|tag)\b", tex):
            hint = "to number an equation, use :::{math} with :label: or :enumerator:"
        elif display:
            hint = "check its commands and braces, or define a macro in site.toml"
        page.fault(line, f"bad LaTeX: {error}", hint)
        return Html()


def explain(page: Page, key: str) -> Explanation:
    """A symbol's name, formula and meaning."""
    symbol, before = known_symbols(page)[key], len(page.faults)
    math = formula(page, symbol.tex, 1) if symbol.tex else ""
    meaning = page.inline(symbol.meaning, 1)
    if key not in page.source.front.symbols:
        page.faults[before:] = [
            config_fault(page.book.root, ("symbols", key), fault.message, fault.hint)
            for fault in page.faults[before:]
        ]
    return Explanation(key, symbol.name or key.replace("_", " "), math, meaning)


def explanations(page: Page) -> tuple[Explanation, ...]:
    """Those of every symbol that the page shows. One explanation may bring in another."""
    return tuple(explain(page, key) for key in page.state(Used).names)
