r"""Turns LaTeX into MathML, with `\sym{name}{tex}` marking the parts that are symbols."""

import re
from collections.abc import Callable, Mapping
from graphlib import CycleError, TopologicalSorter

from math_core import LatexError, LatexToMathML

from .latex import MathError, check, check_length, prepare, spacing_class, tidy
from .macros import expand, with_own_brackets

# math-core has no \class, so a symbol travels as a reserved colour that holds its number.
_COLOURED = r"{\color[RGB]{1,#1,#2}#3}"
_MARKERS = {"symord": _COLOURED} | {
    f"sym{kind}": rf"\math{kind}{_COLOURED}" for kind in ("bin", "rel", "op", "inner")
}
_MARKED = re.compile(r'<mrow style="color:#01([0-9A-F]{4});">')
# math-core omits the thin space of "log P" when a group or a macro follows the function.
_TIGHT_FUNCTION = re.compile(
    r"<mo>(?=&ApplyFunction;</mo>(?:<m(?:row|sub|sup|subsup)\b[^>]*>)*<m(?:i|n|text|frac)\b)"
)
# math-core sets \overline with a low line, which a browser clips away. The theme rules it instead.
_OVERLINE = ('<mo stretchy="true">\u0332</mo></mover>', '<mo class="overline">‾</mo></mover>')
_SYM = re.compile(
    r"\\sym\s*\{(?P<name>[^{}#]+)\}(?=(?:\s*\{\s*(?P<first>\\[A-Za-z]+|[^{}])(?P<alone>\s*\})?)?)"
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_PLACE = re.compile(r"(?:macro(\d+):)?\d+: ")


class Maths:
    r"""Renders formulas with a book's macros, such as `{"R": r"\mathbb{R}"}`."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self._symbols: list[str] = []
        _check_macros(macros)
        self._macros = {name: tidy(tex) for name, tex in macros.items()}
        marked = {name: self._mark(tex) for name, tex in self._macros.items()}
        try:
            self._converter = LatexToMathML(
                macros=marked | _MARKERS, fancy_error=False, allow_unreliable_rendering=True
            )
        except LatexError as error:
            place = _PLACE.match(str(error))
            name = list(macros)[int(place[1])] if place and place[1] else "?"
            raise MathError(f'macro "{name}": {_cause(error)}') from None

    def expanded(self, tex: str) -> str:
        """`tex` with the book's macros written out."""
        check_length(tex)
        return expand(tex, self._macros)

    def render(self, tex: str, display: bool, symbol: Callable[[str], str]) -> str:
        """One `<math>` element. `symbol(name)` gives the attributes of each symbol's element."""
        marked = self._mark(
            prepare(tex, display, lambda tex: with_own_brackets(self.expanded(tex)))
        )
        try:
            html = self._converter.convert_with_local_state(marked, displaystyle=display)
        except LatexError as error:
            raise MathError(_cause(error)) from None

        def relabel(match: re.Match[str]) -> str:
            number = int(match[1], 16)
            if number >= len(self._symbols):
                return match[0]
            return f"<mrow {symbol(self._symbols[number])}>"

        html = html.replace(*_OVERLINE)
        return _MARKED.sub(relabel, _TIGHT_FUNCTION.sub('<mo lspace="0.1667em">', html))

    def _mark(self, tex: str) -> str:
        return _SYM.sub(self._marker, tex)

    def _marker(self, match: re.Match[str]) -> str:
        name = match["name"].strip()
        if name not in self._symbols:
            self._symbols.append(name)
        # A group is spaced like a letter, so an operator must be told what it is.
        kind = spacing_class(match["first"] or "x")
        if not match["alone"]:
            kind = "inner" if kind == "op" else "ord"
        high, low = divmod(self._symbols.index(name), 256)
        return rf"\sym{kind}{{{high}}}{{{low}}}"


def _check_macros(macros: Mapping[str, str]) -> None:
    for name, tex in macros.items():
        try:
            check_length(tex)
            check(tex, display=False)
            unescaped = _COMMAND.sub("", tex)
            if unescaped.count("{") != unescaped.count("}"):
                raise MathError("its braces do not balance")
        except MathError as error:
            raise MathError(f'macro "{name}": {error}') from None
    try:
        TopologicalSorter({name: _COMMAND.findall(tex) for name, tex in macros.items()}).prepare()
    except CycleError as error:
        raise MathError(f'macro "{error.args[1][0]}": it is defined in terms of itself') from None


def _cause(error: LatexError) -> str:
    if r'"\sym"' in str(error):
        return r"a symbol is written \sym{name}{tex}"
    cause = " ".join(_PLACE.sub("", str(error), count=1).split()).removesuffix(".")
    return cause[:1].lower() + cause[1:]
